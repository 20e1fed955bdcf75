//! What lies between the eye and a surface: air, or a liquid.

use glam::{Vec3, vec3};

/// Exponential height fog, in the colour of the sky at the horizon. The sky itself gets none.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fog {
    /// Without it there is no mist and no murk either.
    pub enabled: bool,
    /// The share of light that is lost in a metre, at the [`base`](Self::base).
    pub density: f32,
    /// A height in the world.
    pub base: f32,
    /// The metres of climb over which the density falls to `1 / e`.
    pub height: f32,
    /// How fast each channel of the haze comes. With more for blue, land turns blue before it turns pale.
    pub spectrum: Vec3,
    /// The metres at which land has become the sky behind it, whatever the density. That starts at 75% of
    /// the way.
    pub end: f32,
}

impl Default for Fog {
    fn default() -> Self {
        Self {
            enabled: true,
            density: 0.000_48,
            base: 0.0,
            height: 600.0,
            spectrum: vec3(0.68, 0.92, 1.25),
            end: 8_000.0,
        }
    }
}

/// A liquid around the eye. Unlike [`Fog`], it hides the sky.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Murk {
    /// The light of the far distance, looking towards the surface.
    pub above: Vec3,
    /// The same, looking into the deep.
    pub below: Vec3,
    /// The share of each channel that is lost in a metre.
    pub density: Vec3,
}

impl Murk {
    /// One of these colours and this density.
    pub fn new(above: Vec3, below: Vec3, density: Vec3) -> Self {
        Self { above, below, density }
    }
}
