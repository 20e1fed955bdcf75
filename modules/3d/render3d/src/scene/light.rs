//! Colours and lights. A colour is linear red, green and blue, and a light's may pass 1.

use glam::{DVec2, Vec3, vec3};
use serde::{Deserialize, Serialize};
use warpweft_ecs::{Component, Resource};
use warpweft_options::options;
use warpweft_runtime::math::powf;
use warpweft_transform::Transform3d;

/// The linear colour for `0xRRGGBB`, by a gamma of 2.2, as shaders convert vertices and images.
pub fn srgb(hex: u32) -> Vec3 {
    let [_, channels @ ..] = hex.to_be_bytes();
    channels.map(|channel| powf(f32::from(channel) / 255.0, 2.2)).into()
}

/// The light that every material reads. The default is a clear afternoon. A colour that is not finite
/// counts as black.
#[options]
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[resource(cosmetic)]
pub struct Lighting {
    /// Towards the sun or the moon.
    #[default(vec3(0.48, 0.64, 0.6))]
    pub direction: Vec3,
    /// Its light. Black casts no shadows, and costs none.
    #[default(vec3(1.05, 0.8, 0.42))]
    pub color: Vec3,
    /// The light from above, which reaches into the shade.
    #[default(vec3(0.25, 0.36, 0.6))]
    pub sky: Vec3,
    /// The light from below.
    #[default(vec3(0.2, 0.23, 0.3))]
    pub ground: Vec3,
    /// The colour of the sky straight up.
    #[default(vec3(0.08, 0.26, 0.75))]
    pub zenith: Vec3,
    /// The colour of the sky where it meets the ground, and of the fog.
    #[default(vec3(0.5, 0.68, 0.88))]
    pub horizon: Vec3,
    /// The light that the sky and the fog gain around the sun, most of all near the horizon.
    #[default(Vec3::ZERO)]
    pub glow: Vec3,
    /// Towards the middle of that glow. At dusk it stays with the sun while the moon gives the light.
    #[default(Vec3::Y)]
    pub glow_direction: Vec3,
    /// About what share of the land is in the shadows of clouds.
    #[default(0.0)]
    pub cloud_shadows: f32,
    /// How far those have drifted, in x and z.
    #[default(DVec2::ZERO)]
    pub cloud_drift: DVec2,
}

impl Lighting {
    /// Every shader takes these, so one that the draw list refused would cost the whole picture.
    pub(crate) fn made_finite(mut self) -> Self {
        let Self { color, sky, ground, zenith, horizon, glow, .. } = &mut self;
        for color in [color, sky, ground, zenith, horizon, glow] {
            if !color.is_finite() {
                *color = Vec3::ZERO;
            }
        }
        self
    }

    /// Towards the light, if it casts shadows.
    pub(crate) fn shadow_direction(&self) -> Option<Vec3> {
        self.direction.try_normalize().filter(|_| self.color != Vec3::ZERO)
    }
}

/// A lamp, which casts no shadow. The eight whose light comes nearest to the eye shine.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(cosmetic, requires(Transform3d))]
#[non_exhaustive]
pub struct PointLight {
    /// Its light, close by.
    pub color: Vec3,
    /// The metres over which that fades to nothing.
    pub range: f32,
}

impl PointLight {
    /// One of this colour and range.
    pub fn new(color: Vec3, range: f32) -> Self {
        Self { color, range }
    }
}
