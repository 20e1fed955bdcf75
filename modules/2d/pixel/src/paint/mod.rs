//! Painting on an image. None of it needs an engine.

mod bayer;
mod brush;
mod frame;
mod material;
mod outline;
mod ramp;
mod round;
mod scatter;
mod shadow;
mod straight;

pub use bayer::Bayer;
pub use brush::Brush;
pub use frame::frame_from_corner;
pub use material::{Material, Materials};
pub use outline::Outline;
pub use ramp::{Ramp, Shading};
pub use shadow::GroundShadow;

use glam::{Vec2, vec2};
use warpweft_assets::Image;

/// Where light comes from by default: above, and to the left.
const LIGHT: Vec2 = vec2(-0.6, -0.8);

/// How many times wider than tall a circle on the ground looks by default.
const GROUND: f32 = 2.0;

/// A clear image of a size that is known to be allowed.
pub(crate) fn blank([width, height]: [u32; 2]) -> Image {
    let bytes = vec![0; width as usize * height as usize * 4];
    Image::from_bytes(width, height, bytes).expect("the caller has bounded the size")
}
