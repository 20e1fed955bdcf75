//! Suiting the picture to the shape and the size of the screen.

use warpweft::math::{atan2, tan};
use warpweft::prelude::*;
use warpweft::render3d::Camera3d;
use warpweft::runtime::Quality;

/// The radians from side to side that an upright screen is widened to.
const LEAST_ACROSS: f32 = 0.75;
/// More than this from bottom to top stretches what is at the ends.
const MOST_UP: f32 = 1.5;
/// A screen whose shorter side has fewer logical pixels is a phone's.
const PHONE: f32 = 500.0;

pub(crate) fn install(setup: &mut Setup<'_>) -> SystemResult {
    setup.add_system(When::Camera, widen);
    Ok(())
}

pub(crate) fn is_phone(window: &Window) -> bool {
    let [width, height] = window.size();
    width.min(height) as f32 / window.pixel_ratio() < PHONE
}

pub(crate) fn spare_a_phone(setup: &mut Setup<'_>) -> SystemResult {
    if is_phone(setup.services().get()?) {
        setup.services().get_mut::<Settings>()?.quality = Quality::Low;
    }
    Ok(())
}

fn widen(window: Outside<Window>, mut cameras: Query<&mut Camera3d>) {
    let [width, height] = window.size().map(|side| side as f32);
    let up = 2.0 * atan2(tan(LEAST_ACROSS / 2.0) * height, width);
    let usual = Camera3d::default().field_of_view;
    cameras.for_each(|camera| camera.field_of_view = up.clamp(usual, MOST_UP));
}
