//! The buttons that pause and step, and the track that scrubs.

use warpweft_runtime::Clock;

use super::{Count, Layout};
use crate::hands::Keys;
use crate::history::{History, Request};
use crate::ui::theme::*;
use crate::ui::{Space, Ui};

const KNOB: f32 = 6.0;

pub(crate) fn timeline(
    ui: &mut Ui<'_>,
    layout: &Layout,
    keys: &Keys,
    history: &History,
    step: u64,
    clock: &Clock,
) {
    ui.panel(layout.timeline, |ui, space| {
        let (mut row, is_frozen) = (space.top(CONTROL), clock.is_frozen());
        let pause = if is_frozen { "Resume" } else { "Pause" };
        for (caption, key, is_on, request) in [
            ((pause, 6), keys.pause, is_frozen, Request::PauseOrResume),
            (("Back", 4), keys.back, false, Request::Back),
            (("Step", 4), keys.step, false, Request::Step),
        ] {
            if ui.button(&mut row, caption, Some(key.name()), is_on) {
                ui.hands.request = Some(request);
            }
        }
        ui.right(&mut row, BRIGHT, format_args!("step {}", Count(step)));
        space.top(GAP);
        match &history.refusal {
            Some(refusal) => ui.paragraph(space, 1, WARM, format_args!("No going back: {refusal}")),
            None => track(ui, space.row(), history),
        }
    });
}

fn track(ui: &mut Ui<'_>, mut row: Space, history: &History) {
    let last = history.len().saturating_sub(1);
    let place = format_args!("{}/{}", history.len().min(history.cursor() + 1), history.len());
    ui.right(&mut row.right(ui.width(9)), DIM, place);

    let mut rail = row.inset(KNOB, (ROW - 4.0) / 2.0);
    let share = if last == 0 { 1.0 } else { history.cursor() as f32 / last as f32 };
    ui.fill(rail, HOVERED);
    let past = rail.left(rail.size().x * share);
    ui.fill(past, ACCENT);
    ui.pen().circle(past.0.center().with_x(past.0.max.x), KNOB, BRIGHT);

    if let Some(dragged) = ui.dragged(row.0) {
        let share = (dragged.x * row.size().x - KNOB) / (row.size().x - 2.0 * KNOB);
        ui.hands.request = Some(Request::Seek(((share * last as f32).round() as usize).min(last)));
    }
}
