//! The small textures that every shader reads.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, ivec2};
use warpweft_backend_api::{
    DrawList, Filter, GpuError, TexelRect, TextureDesc, TextureFormat, TextureId, Wrap,
};
use warpweft_procgen::PositionHash;
use warpweft_runtime::math::{FloatExt, sin_cos, smoothstep};

const RAMP_TEXELS: usize = 64;
/// Where light meets shade, in `N·L / 2 + 1/2`, and how far the step is spread either way.
const STEP: f32 = 0.52;
const SOFTNESS: f32 = 0.025;
const NOISE_SIDE: i32 = 128;

#[derive(Clone, Copy)]
pub(crate) struct Lookups {
    pub(crate) noise: TextureId,
    pub(crate) ramp: TextureId,
    /// One white texel, for a slot that a pass has nothing for. It suits a data slot too.
    pub(crate) blank: TextureId,
}

impl Lookups {
    pub(super) fn new(list: &mut DrawList) -> Result<Self, GpuError> {
        let mut make = |desc: TextureDesc, bytes: &[u8]| {
            let (whole, texture) = (TexelRect::whole(desc.size), list.create_texture(desc)?);
            list.write_texture(texture, whole, bytes).map(|()| texture)
        };
        let smooth = |label, size| TextureDesc::new(label, size).with_filter(Filter::Linear);
        let noise_desc =
            smooth("noise", [NOISE_SIDE as u32; 2]).with_wrap(Wrap::Repeat).with_mipmaps(true);
        let lookups = Self {
            noise: make(noise_desc, noise().as_flattened())?,
            ramp: make(
                smooth("toon ramp", [RAMP_TEXELS as u32, 1]).with_format(TextureFormat::R8),
                &ramp(),
            )?,
            blank: make(TextureDesc::new("blank", [1, 1]), &[255; 4])?,
        };
        list.generate_mipmaps(lookups.noise).map(|()| lookups)
    }
}

/// Past the step the light goes on rising a little, so that a lit hill keeps its shape.
fn ramp() -> [u8; RAMP_TEXELS] {
    std::array::from_fn(|texel| {
        let at = (texel as f32 + 0.5) / RAMP_TEXELS as f32;
        let step = smoothstep(STEP - SOFTNESS, STEP + SOFTNESS, at);
        to_byte(step * 0.68.lerp(1.0, smoothstep(STEP, 0.95, at)))
    })
}

/// Red and green are clouds of four octaves, blue is one octave of 16 cells, and alpha is white noise.
fn noise() -> Vec<[u8; 4]> {
    let clouds = |seed: u64| [4, 8, 16, 32].map(|cells| Octave::new(seed + cells as u64, cells));
    let (red, green, blue, white) =
        (clouds(100), clouds(200), Octave::new(300, 16), PositionHash::new(400));
    let texel = |at: IVec2| {
        let sum = |octaves: &[Octave]| {
            octaves.iter().rev().fold(0.0, |finer, it| it.at(at) + finer / 2.0)
        };
        let [red, green, blue] =
            [sum(&red) * 0.6, sum(&green) * 0.6, blue.at(at) * 0.7].map(|it| to_byte(0.5 + it));
        [red, green, blue, white.bits_2d(at) as u8]
    };
    (0..NOISE_SIDE * NOISE_SIDE)
        .map(|index| texel(ivec2(index % NOISE_SIDE, index / NOISE_SIDE)))
        .collect()
}

/// Gradient noise that repeats, which simplex noise does not.
struct Octave {
    cells: i32,
    gradients: Vec<Vec2>,
}

impl Octave {
    fn new(seed: u64, cells: i32) -> Self {
        let turn =
            |index| PositionHash::new(seed).bits_2d(ivec2(index, 0)) as f32 / u32::MAX as f32;
        Self {
            cells,
            gradients: (0..cells * cells).map(|index| sin_cos(turn(index) * TAU).into()).collect(),
        }
    }

    fn at(&self, texel: IVec2) -> f32 {
        let span = NOISE_SIDE / self.cells;
        let (column, row) = (texel.x / span, texel.y / span);
        let [x, y] = [texel.x, texel.y].map(|at| ((at % span) as f32 + 0.5) / span as f32);
        let corner = |right: i32, down: i32| {
            let index = (row + down) % self.cells * self.cells + (column + right) % self.cells;
            let gradient = self.gradients[index as usize];
            gradient.x * (x - right as f32) + gradient.y * (y - down as f32)
        };
        let along = |down| corner(0, down).lerp(corner(1, down), smoothstep(0.0, 1.0, x));
        along(0).lerp(along(1), smoothstep(0.0, 1.0, y))
    }
}

fn to_byte(share: f32) -> u8 {
    (share * 255.0).round() as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ramp_steps_softly_at_052_and_leaves_shade_no_sun() {
        let ramp = ramp();
        assert!(ramp[..32].iter().all(|&light| light == 0) && ramp.is_sorted() && ramp[63] == 255);
        // 0.52 lies between the middles of texels 32 and 33.
        assert!(
            0 < ramp[32]
                && ramp[32] < ramp[35] / 2
                && ramp[35] / 2 < ramp[33]
                && ramp[33] < ramp[35]
        );
    }

    #[test]
    fn the_noise_has_no_seam() {
        let (noise, side) = (noise(), NOISE_SIDE as usize);
        let jump = |a: usize, b: usize| {
            (0..side).map(|row| noise[row * side + a][0].abs_diff(noise[row * side + b][0])).max()
        };
        assert!(
            jump(0, side - 1) <= (1..side).map(|column| jump(column - 1, column)).max().unwrap()
        );
    }
}
