//! What lies between the eye and a surface: air, or a liquid.

use glam::{Vec3, vec3};
use warpweft_options::options;

/// Exponential height fog, in the colour of the sky at the horizon. The sky itself gets none.
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    /// Without it there is no mist and no murk either.
    #[default(true)]
    pub enabled: bool,
    /// The share of light that is lost in a metre, at the [`base`](Self::base).
    #[default(0.000_48)]
    pub density: f32,
    /// A height in the world.
    #[default(0.0)]
    pub base: f32,
    /// The metres of climb over which the density falls to `1 / e`.
    #[default(600.0)]
    pub height: f32,
    /// How fast each channel of the haze comes. With more for blue, land turns blue before it turns pale.
    #[default(vec3(0.68, 0.92, 1.25))]
    pub spectrum: Vec3,
    /// The metres at which land has become the sky behind it, whatever the density. That starts at 75% of
    /// the way.
    #[default(8_000.0)]
    pub end: f32,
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
