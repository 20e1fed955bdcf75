//! The panels of figures, and where every panel goes.

mod corner;
mod graph;
mod overview;
mod timeline;

use std::fmt::{self, Display};
use std::time::Duration;

use warpweft_diagnostics::{Diagnostics, FrameTimes};
use warpweft_runtime::math::{Vec2, vec2};
use warpweft_runtime::{Error, Failures, Services};
use warpweft_stage::Rect;

pub(crate) use corner::corner;
pub(crate) use overview::overview;
pub(crate) use timeline::timeline;

use crate::reading::{Cost, Reading};
use crate::ui::theme::*;
use crate::ui::{Space, Ui};

const OVERVIEW_WIDTH: f32 = 332.0;
const INSPECTOR_WIDTH: f32 = 380.0;
const TIMELINE_HEIGHT: f32 = CONTROL + GAP + ROW + 2.0 * MARGIN;

/// The room for each panel.
pub(crate) struct Layout {
    /// Whether the overview and the inspector fit side by side. If not, they take turns.
    pub(crate) is_wide: bool,
    overview: Rect,
    timeline: Rect,
    pub(crate) inspector: Rect,
}

impl Layout {
    pub(crate) fn new(size: Vec2) -> Self {
        let is_wide = size.x >= OVERVIEW_WIDTH + INSPECTOR_WIDTH + 3.0 * MARGIN;
        let (min, max) = (Vec2::splat(MARGIN), size.floor() - MARGIN);
        let left = if is_wide { OVERVIEW_WIDTH + 2.0 * MARGIN } else { MARGIN };
        let timeline = Rect { min: vec2(left, max.y - TIMELINE_HEIGHT), max };
        Self {
            is_wide,
            overview: Rect { min, max: max.with_x(max.x.min(min.x + OVERVIEW_WIDTH)) },
            timeline,
            inspector: Rect {
                min: min.with_x(min.x.max(max.x - INSPECTOR_WIDTH)),
                max: max.with_y(timeline.min.y - MARGIN),
            },
        }
    }
}

/// A line of the game's own.
pub(crate) struct Line {
    pub(crate) name: &'static str,
    pub(crate) value: String,
}

/// What the corner and the overview show.
pub(crate) struct Figures<'a> {
    reading: &'a Reading,
    lines: &'a [Line],
    budget: Duration,
    frames: &'a FrameTimes,
    failures: &'a Failures,
}

impl<'a> Figures<'a> {
    pub(crate) fn new(
        reading: &'a Reading,
        lines: &'a [Line],
        budget: Duration,
        services: &'a Services,
    ) -> Result<Self, Error> {
        let (frames, failures) = (&services.get::<Diagnostics>()?.frames, services.get()?);
        Ok(Self { reading, lines, budget, frames, failures })
    }

    /// The frame rate and the usual frame's time, over a graph of the latest.
    fn pulse(&self, ui: &mut Ui<'_>, space: &mut Space, height: f32) {
        let (frames, mut row) = (&self.reading.frames, space.row());
        let mean = Duration::try_from_secs_f32(frames.fps.recip()).unwrap_or_default();
        let color = graph::color_of(mean, self.budget);
        ui.left(&mut row, color, format_args!("{:.0} fps", frames.fps));
        ui.right(&mut row, BRIGHT, Milliseconds(frames.median, 1));
        ui.right(&mut row, DIM, "median");
        space.top(GAP / 2.0);
        graph::draw(ui, space.top(height), self);
        space.top(GAP);
    }

    /// Each with a bar, of its share of all the world's work.
    fn costs(&self, ui: &mut Ui<'_>, space: &mut Space, costs: &[Cost]) {
        for Cost { name, time } in costs {
            let (mut row, share) = (space.row(), time.div_duration_f32(self.reading.work));
            let bar_width = (row.size().x / 5.0).floor();
            ui.right(&mut row.right(ui.width(9)), BRIGHT, Milliseconds(*time, 2));
            let mut bar = row.right(bar_width).inset(0.0, (ROW - 5.0) / 2.0);
            ui.fill(bar, BUTTON);
            // With no work, the share is not a number, and that gives the least width.
            ui.fill(bar.left((share * bar_width).round().max(2.0).min(bar_width)), ACCENT);
            ui.left(&mut row, PLAIN, name);
        }
    }

    /// The game's lines, and the checksum.
    fn state(&self, ui: &mut Ui<'_>, space: &mut Space) {
        self.lines.iter().for_each(|line| ui.pair(space.row(), line.name, &line.value));
        ui.pair(space.row(), "checksum", format_args!("{:016x}", self.reading.checksum));
    }
}

/// A time, to so many decimals.
struct Milliseconds(Duration, usize);

impl Display for Milliseconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.*} ms", self.1, self.0.as_secs_f64() * 1000.0)
    }
}

/// A number, with its thousands set apart.
pub(crate) struct Count(pub(crate) u64);

impl Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 / 1000 {
            0 => write!(f, "{}", self.0),
            thousands => write!(f, "{},{:03}", Self(thousands), self.0 % 1000),
        }
    }
}
