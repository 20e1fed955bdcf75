//! The few figures that can stay while the overlay is closed.

use warpweft_stage::Rect;

use super::{Count, Figures};
use crate::ui::Ui;
use crate::ui::theme::*;

const WIDTH: f32 = 268.0;

pub(crate) fn corner(ui: &mut Ui<'_>, figures: &Figures<'_>) {
    ui.panel(Rect::new(MARGIN, MARGIN, WIDTH, 0.0), |ui, space| {
        figures.pulse(ui, space, 28.0);
        figures.costs(ui, space, &figures.reading.systems[..3]);
        space.top(GAP);
        ui.pair(space.row(), "entities", Count(figures.reading.world.entities as u64));
        figures.state(ui, space);
        if figures.failures.total() > 0 {
            let mut row = space.row();
            ui.left(&mut row, BAD, "errors");
            ui.right(&mut row, BAD, Count(figures.failures.total()));
        }
    });
}
