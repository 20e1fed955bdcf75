//! What each quality costs.

use warpweft_runtime::Quality;

/// What a `Quality` means in 3D. The ramp, rims and outlines are the same in all.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tier {
    /// Which it is.
    pub quality: Quality,
    /// The share of blades that grow.
    pub grass_density: f32,
    /// How many shadow maps share the distance.
    pub shadow_cascades: u32,
    /// The texels along a side of each. It is less where the GPU has no texture for the atlas.
    pub shadow_side: u32,
    /// The samples of a god ray. With 0 there are none.
    pub god_ray_steps: u32,
    /// The most pixels of the 3D picture along a logical pixel.
    pub max_pixel_ratio: f32,
    /// Whether bright things bloom.
    pub bloom: bool,
    /// Whether creases are darkened.
    pub occlusion: bool,
}

impl From<Quality> for Tier {
    fn from(quality: Quality) -> Self {
        let (grass_density, shadow_cascades, shadow_side, god_ray_steps, max_pixel_ratio) =
            match quality {
                Quality::Low => (0.3, 2, 1024, 0, 1.0),
                Quality::Medium => (0.6, 3, 1024, 30, 1.5),
                _ => (1.0, 4, 2048, 60, 2.0),
            };
        let (bloom, occlusion) = (quality > Quality::Low, quality > Quality::Low);
        Self {
            quality,
            grass_density,
            shadow_cascades,
            shadow_side,
            god_ray_steps,
            max_pixel_ratio,
            bloom,
            occlusion,
        }
    }
}

impl Default for Tier {
    fn default() -> Self {
        Quality::default().into()
    }
}
