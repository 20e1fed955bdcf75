//! The colour grade, and the table that it is baked into.

use glam::{Vec3, vec3};
use warpweft_options::options;
use warpweft_runtime::math::clamp;

/// Changes the colours that the screen shows, through a table that is made again whenever a number changes.
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grade {
    /// Whether it is applied.
    #[default(true)]
    pub enabled: bool,
    /// 0 is grey, and 1 changes nothing.
    #[default(1.06)]
    pub saturation: f32,
    /// The slope at middle grey, from 0 to 2. Black and white stay as they are.
    #[default(1.06)]
    pub contrast: f32,
    /// What multiplies dark colours.
    #[default(vec3(0.96, 1.0, 1.08))]
    pub shadows: Vec3,
    /// What multiplies bright colours.
    #[default(vec3(1.02, 1.005, 0.98))]
    pub highlights: Vec3,
}

impl Grade {
    /// The entries along each axis of the table.
    pub(super) const SIDE: u32 = 32;

    /// Replaces `texels` with the table, as a strip of squares from left to right. Red goes across a
    /// square, green down it, and blue from one to the next.
    pub(super) fn bake(&self, texels: &mut Vec<[u8; 4]>) {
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
            [self.shadows, self.highlights].map(|tint| tint.map(|it| clamp(it, 0.0, 8.0)));
        let (saturation, contrast) =
            (clamp(self.saturation, 0.0, 8.0), clamp(self.contrast, 0.0, 2.0));
        Self { enabled: self.enabled, saturation, contrast, shadows, highlights }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_grade_is_a_strip_of_32_squares_that_a_neutral_one_leaves_unchanged() {
        let neutral = Grade::default()
            .with_saturation(1.0)
            .with_contrast(1.0)
            .with_shadows(Vec3::ONE)
            .with_highlights(Vec3::ONE);
        let entry = |change: fn(&mut Grade), [red, green, blue]: [usize; 3]| {
            let (mut grade, mut texels) = (neutral, vec![[9; 4]]);
            change(&mut grade);
            grade.bake(&mut texels);
            assert_eq!(texels.len(), 32 * 32 * 32);
            texels[green * 1024 + blue * 32 + red]
        };
        assert_eq!(entry(|_| (), [31, 10, 3]), [255, 82, 25, 255]);
        assert_eq!(entry(|it| it.saturation = 0.0, [31, 0, 0]), [76, 76, 76, 255]);
        let [dark, bright, ..] = entry(|it| it.contrast = 1.5, [8, 23, 0]);
        assert!(dark < 50 && bright > 205);
        let tinted = |it: &mut Grade| (it.shadows.z, it.highlights.x) = (1.2, 1.2);
        let [dark, bright] = [[6; 3], [25; 3]].map(|grey| entry(tinted, grey));
        assert!(dark[2] > dark[0] && bright[0] > bright[2]);
    }
}
