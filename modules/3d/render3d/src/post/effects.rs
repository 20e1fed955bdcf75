//! The numbers of the effects that need nothing else.

use glam::{Vec3, vec3};
use warpweft_options::options;

/// Ambient occlusion, worked out from the depth at half the resolution. It fades out by 120 m.
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Occlusion {
    /// The tier must allow it too.
    #[default(true)]
    pub enabled: bool,
    /// The metres within which one surface shades another.
    #[default(0.9)]
    pub radius: f32,
    /// How soon a crease takes all of the tint.
    #[default(1.0)]
    pub strength: f32,
    /// What multiplies the deepest crease.
    #[default(vec3(0.34, 0.42, 0.6))]
    pub tint: Vec3,
}

/// Shafts of light, marched through the shadow maps. They show towards the sun, and most when it is low.
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GodRays {
    /// The tier must allow it too.
    #[default(true)]
    pub enabled: bool,
    /// The most that they add, as a share of the sun's light.
    #[default(0.11)]
    pub strength: f32,
    /// The metres of air that count.
    #[default(80.0)]
    pub reach: f32,
}

/// Spreads the light that is over a threshold. What is under it is left as it is.
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bloom {
    /// The tier must allow it too.
    #[default(true)]
    pub enabled: bool,
    /// For the brightest channel.
    #[default(1.0)]
    pub threshold: f32,
    /// The share of the excess that is spread.
    #[default(0.35)]
    pub strength: f32,
}

/// Leaves a colour as it is up to a knee, and rolls it off towards white beyond. It also dithers.
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ToneMap {
    /// Without it, light clips at 1.
    #[default(true)]
    pub enabled: bool,
    /// What the light is multiplied by beforehand.
    #[default(1.0)]
    pub exposure: f32,
    /// Where the shoulder starts, from 0 to 1.
    #[default(0.7)]
    pub knee: f32,
    /// How far dim colours turn blue when the sky's light is that of night, from 0 to 1. Without it
    /// grass stays green under any moon.
    #[default(0.5)]
    pub night_blue: f32,
}
