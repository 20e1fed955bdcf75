//! The numbers of the effects that need nothing else.

use glam::{Vec3, vec3};

/// Ambient occlusion, worked out from the depth at half the resolution. It fades out by 120 m.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Occlusion {
    /// The tier must allow it too.
    pub enabled: bool,
    /// The metres within which one surface shades another.
    pub radius: f32,
    /// How soon a crease takes all of the tint.
    pub strength: f32,
    /// What multiplies the deepest crease.
    pub tint: Vec3,
}

impl Default for Occlusion {
    fn default() -> Self {
        Self { enabled: true, radius: 0.9, strength: 1.0, tint: vec3(0.34, 0.42, 0.6) }
    }
}

/// Shafts of light, marched through the shadow maps. They show towards the sun, and most when it is low.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GodRays {
    /// The tier must allow it too.
    pub enabled: bool,
    /// The most that they add, as a share of the sun's light.
    pub strength: f32,
    /// The metres of air that count.
    pub reach: f32,
}

impl Default for GodRays {
    fn default() -> Self {
        Self { enabled: true, strength: 0.11, reach: 80.0 }
    }
}

/// Spreads the light that is over a threshold. What is under it is left as it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bloom {
    /// The tier must allow it too.
    pub enabled: bool,
    /// For the brightest channel.
    pub threshold: f32,
    /// The share of the excess that is spread.
    pub strength: f32,
}

impl Default for Bloom {
    fn default() -> Self {
        Self { enabled: true, threshold: 1.0, strength: 0.35 }
    }
}

/// Leaves a colour as it is up to a knee, and rolls it off towards white beyond. It also dithers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ToneMap {
    /// Without it, light clips at 1.
    pub enabled: bool,
    /// What the light is multiplied by beforehand.
    pub exposure: f32,
    /// Where the shoulder starts, from 0 to 1.
    pub knee: f32,
    /// How far dim colours turn blue when the sky's light is that of night, from 0 to 1. Without it
    /// grass stays green under any moon.
    pub night_blue: f32,
}

impl Default for ToneMap {
    fn default() -> Self {
        Self { enabled: true, exposure: 1.0, knee: 0.7, night_blue: 0.5 }
    }
}
