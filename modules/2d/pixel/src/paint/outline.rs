//! Outlines that follow the light.

use glam::{IVec2, Vec2};
use warpweft_assets::Image;
use warpweft_options::options;
use warpweft_stage::Color;

use super::{LIGHT, Shading};

/// A line of one pixel round everything opaque in an image. It is dark on the unlit side, and elsewhere
/// a shade of the fill beside it.
#[options]
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    /// The colour of the unlit side. The default is a very dark violet.
    pub dark: Color,
    /// Where the light comes from. The default is the top left. With no length, no side is lit.
    pub light: Vec2,
    /// How many tones darker than its fill the lit side is. The default is 2.
    pub steps: u8,
    ramps: Vec<Vec<Color>>,
}

impl Default for Outline {
    fn default() -> Self {
        Self { dark: Color::hex(0x1d1528), light: LIGHT, steps: 2, ramps: Vec::new() }
    }
}

impl Outline {
    /// Keeps to a palette. A fill's shade comes from the first of these ramps that has a darker tone for
    /// it, and is [`dark`](Self::dark) if none has. With no ramps, the default [`Shading`] makes it.
    #[must_use]
    pub fn with_ramp(mut self, tones: &[Color]) -> Self {
        self.ramps.push(tones.to_vec());
        self
    }

    /// Paints it on the pixels that touch an opaque one by a side, so leave a margin of one. What is
    /// translucent, such as a shadow, gets no outline.
    pub fn apply(&self, image: &mut Image) {
        let (before, [width, _]) = (image.clone(), image.size());
        let fill_at = |at: IVec2| before.pixel(at.x as u32, at.y as u32).filter(|it| it[3] == 255);
        for (index, pixel) in (0..).zip(image.pixels_mut()).filter(|(_, pixel)| pixel[3] < 255) {
            let at = IVec2::new((index % width) as i32, (index / width) as i32);
            let beside = [IVec2::Y, IVec2::X, IVec2::NEG_X, IVec2::NEG_Y]
                .map(|way| fill_at(at + way).map(|fill| (way, Color::from(fill))));
            if let Some(&(_, fill)) = beside.iter().flatten().next() {
                let outward: IVec2 = beside.iter().flatten().map(|&(way, _)| -way).sum();
                let is_lit = outward.as_vec2().dot(self.light) > 0.0;
                *pixel = if is_lit { self.shade_of(fill) } else { self.dark }.into();
            }
        }
    }

    fn shade_of(&self, fill: Color) -> Color {
        if self.ramps.is_empty() {
            return Shading::default().tone(fill, -i32::from(self.steps));
        }
        let darker = |ramp: &Vec<Color>| {
            let tone = ramp.iter().position(|&tone| tone == fill).filter(|&tone| tone > 0)?;
            Some(ramp[tone.saturating_sub(self.steps.into())])
        };
        self.ramps.iter().find_map(darker).unwrap_or(self.dark)
    }
}
