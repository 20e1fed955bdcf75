//! A bar for each of the latest frames, and the budget's line.

use std::time::Duration;

use warpweft_stage::{Color, Rect};

use super::Figures;
use crate::ui::theme::*;
use crate::ui::{Space, Ui};

/// From one bar to the next.
const PITCH: f32 = 3.0;

/// A display's frames come a little early and a little late, so the budget has some slack.
pub(super) fn color_of(time: Duration, budget: Duration) -> Color {
    match time.div_duration_f32(budget) {
        ..1.2 => GOOD,
        ..2.2 => WARM,
        _ => BAD,
    }
}

/// The latest frame is at the right. One that is off the scale fills the height.
pub(super) fn draw(ui: &mut Ui<'_>, well: Space, figures: &Figures<'_>) {
    ui.fill(well, WELL);
    let Rect { min, max } = well.inset(2.0, 2.0).0;
    let top =
        (figures.budget.as_secs_f32() * 2.0).max(figures.reading.frames.p95.as_secs_f32() * 1.25);
    let height = |time: Duration| ((time.as_secs_f32() / top).min(1.0) * (max.y - min.y)).round();

    let (mut pen, mut times) = (ui.pen(), figures.frames.iter().rev());
    for index in 1..=((max.x - min.x + 1.0) / PITCH) as usize {
        // Slots with no frame yet have a stub, so that the picture takes no more memory as it fills.
        let time = times.next();
        let color = time.map_or(EDGE, |time| color_of(time, figures.budget).faded(0.85));
        let (left, height) =
            (max.x + 1.0 - index as f32 * PITCH, time.map_or(0.0, height).max(1.0));
        pen.rect(Rect::new(left, max.y - height, PITCH - 1.0, height), color);
    }
    let line = Rect::new(min.x, max.y - height(figures.budget) - 1.0, max.x - min.x, 1.0);
    pen.rect(line, BRIGHT.faded(0.75));
}
