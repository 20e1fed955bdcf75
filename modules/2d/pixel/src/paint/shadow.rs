//! The shadow that stands a thing on the ground.

use glam::{UVec2, Vec2};
use warpweft_assets::Image;
use warpweft_options::options;
use warpweft_runtime::OutOfRange;
use warpweft_runtime::math::{clamp, saturate};
use warpweft_stage::Color;

use super::{Brush, GROUND, blank};
use crate::PixelError;

/// An ellipse in two tones: a dark core within a lighter rim.
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroundShadow {
    /// The colour of the middle. The default is a translucent dark violet.
    pub core: Color,
    /// The colour round it. The default is the same, and half as opaque.
    pub rim: Color,
    /// The core's share of the radius, from 0 to 1. The default is 0.65.
    pub core_share: f32,
    /// How many times wider than tall it is, from 1 to 16. The default is 2.
    pub squash: f32,
}

impl Default for GroundShadow {
    fn default() -> Self {
        let [core, rim] = [112, 56].map(|alpha| Color::rgba(29, 21, 48, alpha));
        Self { core, rim, core_share: 0.65, squash: GROUND }
    }
}

impl GroundShadow {
    /// Paints it behind what is on the brush's image.
    pub fn paint(&self, brush: &mut Brush<'_>, center: Vec2, radius: f32) {
        let mut flat = brush.squashed(self.ratio());
        flat.behind().disc(center, radius * saturate(self.core_share), self.core);
        flat.behind().disc(center, radius, self.rim);
    }

    /// An image of it alone, for a sprite of its own.
    ///
    /// # Errors
    /// If the width is outside 1 to 4,096.
    pub fn image(&self, width: u32) -> Result<Image, PixelError> {
        OutOfRange::check("width of a shadow", width, 1..=4096)?;
        let across = width as f32;
        let size = [width, (across / self.ratio()).ceil() as u32];
        let mut image = blank(size);
        self.paint(&mut Brush::new(&mut image), UVec2::from(size).as_vec2() / 2.0, across / 2.0);
        Ok(image)
    }

    fn ratio(&self) -> f32 {
        clamp(self.squash, 1.0, 16.0)
    }
}
