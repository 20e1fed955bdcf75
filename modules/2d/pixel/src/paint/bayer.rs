//! Ordered dithering.

use glam::IVec2;
use serde::{Deserialize, Serialize};

/// A square of thresholds that repeats over the plane, and turns an opacity into a pattern of pixels.
/// A higher opacity only adds to the pattern of a lower one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Bayer {
    /// 2 by 2, with 4 steps.
    Two = 1,
    /// 4 by 4, with 16 steps.
    #[default]
    Four = 2,
    /// 8 by 8, with 64 steps.
    Eight = 3,
}

impl Bayer {
    /// Thresholds are below this.
    pub(crate) const STEPS: u32 = 64;

    /// Whether a pixel is painted at this opacity. None is at 0 or NaN, and all are at 1.
    pub fn covers(self, pixel: IVec2, opacity: f32) -> bool {
        (self.threshold(pixel.x, pixel.y) as f32) < opacity * Self::STEPS as f32
    }

    /// The middle of the pixel's step. The lowest bits of its place matter most.
    pub(crate) fn threshold(self, x: i32, y: i32) -> u32 {
        let bits = self as u32;
        let rank =
            (0..bits).fold(0, |rank, bit| rank << 2 | ((x ^ y) >> bit & 1) << 1 | y >> bit & 1);
        ((2 * rank as u32 + 1) * Self::STEPS) >> (2 * bits + 1)
    }
}
