//! The colour grade, and the table that it is baked into.

use glam::{Vec3, vec3};

use super::tuning::within;

/// Changes the colours that the screen shows, through a table that is made again whenever a number changes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// Whether it is applied.
    pub enabled: bool,
    /// 0 is grey, and 1 changes nothing.
    pub saturation: f32,
    /// The slope at middle grey, from 0 to 2. Black and white stay as they are.
    pub contrast: f32,
    /// What multiplies dark colours.
    pub shadows: Vec3,
    /// What multiplies bright colours.
    pub highlights: Vec3,
}

impl Default for Grade {
    fn default() -> Self {
        Self {
            enabled: true,
            saturation: 1.06,
            contrast: 1.06,
            shadows: vec3(0.96, 1.0, 1.08),
            highlights: vec3(1.02, 1.005, 0.98),
        }
    }
}

impl Grade {
    /// The entries along each axis of the table.
    pub const SIDE: u32 = 32;

    /// Replaces `texels` with the table, as a strip of squares from left to right. Red goes across a
    /// square, green down it, and blue from one to the next.
    pub fn bake(&self, texels: &mut Vec<[u8; 4]>) {
        let Self { saturation, contrast, shadows, highlights, .. } = self.clamped();
        let (shadows, highlights) = (shadows.to_array(), highlights.to_array());
        let levels: [f32; Self::SIDE as usize] = std::array::from_fn(|index| {
            let level = index as f32 / (Self::SIDE - 1) as f32;
            level + (contrast - 1.0) * 4.0 * level * (1.0 - level) * (level - 0.5)
        });
        texels.clear();
        for green in levels {
            for blue in levels {
                texels.extend(levels.map(|red| {
                    let luma = 0.299 * red + 0.587 * green + 0.114 * blue;
                    let graded = |level: f32, channel: usize| {
                        let tint = shadows[channel] * (1.0 - luma) + highlights[channel] * luma;
                        ((luma + (level - luma) * saturation) * tint * 255.0 + 0.5) as u8
                    };
                    [graded(red, 0), graded(green, 1), graded(blue, 2), u8::MAX]
                }));
            }
        }
    }

    /// Having no NaN, it equals itself.
    pub(super) fn clamped(&self) -> Self {
        let [shadows, highlights] =
            [self.shadows, self.highlights].map(|tint| tint.map(|it| within(it, 0.0..=8.0)));
        let (saturation, contrast) =
            (within(self.saturation, 0.0..=8.0), within(self.contrast, 0.0..=2.0));
        Self { enabled: self.enabled, saturation, contrast, shadows, highlights }
    }
}
