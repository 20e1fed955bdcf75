//! The touch controls, while the player uses fingers.

use warpweft::prelude::*;

use super::lettering::Lettering;
use crate::client::touch::{self, Spot};
use crate::look::palette::{GOLD, INK, SNOW};

const STICK: f32 = 46.0;

pub(super) fn draw(
    (raw, camera, lettering): (Outside<RawInput>, Res<Camera>, Res<Lettering>),
    mut canvas: OutsideMut<Canvas>,
) {
    if !touch::is_in_use(&raw, &camera) {
        return;
    }
    let mut pen = canvas.pen(Layer::Screen);
    let dash = Spot::Dash.on(camera.screen_view().visible()).center();
    let color = if raw.held(Spot::Dash) { GOLD } else { SNOW };
    pen.circle(dash, 34.0, INK.faded(0.7));
    pen.ring(dash, 34.0, 2.0, color.faded(0.7));
    lettering.title(&mut pen, dash, 18.0, color, "DASH");
    for (finger, color) in [(raw.touch_stick(), SNOW), (raw.right_touch_stick(), GOLD)] {
        let Some([base, tip]) = finger.map(|finger| touch::ends(finger, &camera)) else { continue };
        pen.ring(base, STICK, 2.0, color.faded(0.4));
        pen.circle(base + (tip - base).clamp_length_max(STICK), 20.0, color.faded(0.45));
    }
}
