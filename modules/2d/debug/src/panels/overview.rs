//! Frame times, where they go, counts and errors.

use std::fmt::Display;

use super::{Count, Figures, Layout, Milliseconds};
use crate::gizmos::Gizmo;
use crate::reading::Reading;
use crate::ui::theme::*;
use crate::ui::{Space, Ui};

const FAILURES_SHOWN: usize = 3;

pub(crate) fn overview(
    ui: &mut Ui<'_>,
    layout: &Layout,
    figures: &Figures<'_>,
    shows_inspector: &mut bool,
    gizmos: &mut [Gizmo],
) {
    ui.panel(layout.overview, |ui, space| {
        let mut buttons = space.top(CONTROL);
        ui.toggle(&mut buttons, "Entities", shows_inspector);
        gizmos.iter_mut().for_each(|gizmo| ui.toggle(&mut buttons, gizmo.name, &mut gizmo.is_on));
        space.top(GAP);
        times(ui, space, figures);
        counts(ui, space, figures);
        failures(ui, space, figures);
    });
}

fn times(ui: &mut Ui<'_>, space: &mut Space, figures: &Figures<'_>) {
    let Reading { frames, work, phases, systems, .. } = figures.reading;
    figures.pulse(ui, space, 64.0);
    let low = format_args!("{:.0} fps", frames.low_fps);
    two(ui, space, ("budget", &Milliseconds(figures.budget, 1)), ("1% low", &low));
    two(ui, space, ("p95", &Milliseconds(frames.p95, 1)), ("hitches", &frames.hitches));
    two(ui, space, ("worst", &Milliseconds(frames.worst, 1)), ("phases", &Milliseconds(*work, 1)));

    for (title, costs) in [("SLOWEST PHASES", &phases[..]), ("SLOWEST SYSTEMS", systems)] {
        ui.heading(space, title);
        figures.costs(ui, space, costs);
    }
}

fn counts(ui: &mut Ui<'_>, space: &mut Space, figures: &Figures<'_>) {
    let (Reading { world, gpu, .. }, count) = (figures.reading, |it: usize| Count(it as u64));
    ui.heading(space, "COUNTS");
    let memory = format_args!("{:.1} MiB", world.bytes as f32 / 1_048_576.0);
    two(ui, space, ("entities", &count(world.entities)), ("draws", &count(gpu.draws)));
    two(ui, space, ("tables", &count(world.tables)), ("instances", &Count(gpu.instances)));
    two(ui, space, ("storage", &memory), ("textures", &count(gpu.textures)));
    figures.state(ui, space);
}

/// The newest comes first.
fn failures(ui: &mut Ui<'_>, space: &mut Space, Figures { failures, .. }: &Figures<'_>) {
    let mut title = ui.heading(space, "ERRORS");
    ui.right(&mut title, if failures.total() == 0 { GOOD } else { BAD }, Count(failures.total()));
    for failure in failures.iter().rev().take(FAILURES_SHOWN) {
        let mut words = *space;
        ui.left(&mut words.left(ui.width(6)).row(), BAD, format_args!("x{}", failure.count()));
        ui.paragraph(&mut words, 3, PLAIN, failure);
        space.0.min.y = words.0.min.y;
    }
}

type Pair<'a> = (&'a str, &'a dyn Display);

fn two(ui: &mut Ui<'_>, space: &mut Space, left: Pair<'_>, right: Pair<'_>) {
    let mut row = space.row();
    let width = (row.size().x / 2.0 - MARGIN).floor();
    ui.pair(row.left(width), left.0, left.1);
    ui.pair(row.right(width), right.0, right.1);
}
