//! A still, unbounded surface at one level, and the view from under it.

#[cfg(feature = "draw")]
mod draw;

use glam::{DVec3, Vec3, vec3};
use serde::{Deserialize, Serialize};
use warpweft_ecs::Resource;
use warpweft_options::options;

#[cfg(feature = "draw")]
pub use draw::WaterModule;

/// Where the water is, and how it looks. Colours are linear, and lengths are metres.
///
/// No plant grows and no rain falls below it, whether or not it is drawn. A number of its look that is
/// out of range is clamped.
#[options]
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[resource(cosmetic)]
pub struct Water {
    /// The height of the surface. If it is not finite, there is no water.
    #[default(0.0)]
    pub level: f32,
    /// The colour by the shore.
    #[default(vec3(0.06, 0.56, 0.5))]
    pub shallows: Vec3,
    /// The colour from [`depth`](Self::depth) on.
    #[default(vec3(0.008, 0.15, 0.3))]
    pub deep: Vec3,
    /// Where the floor is lost from sight, from above.
    #[default(6.0)]
    pub depth: f32,
    /// How well it mirrors the sky, from 0 to 1.
    #[default(0.8)]
    pub reflection: f32,
    /// How much ripples bend what is mirrored and what shows through.
    #[default(1.0)]
    pub ripples: f32,
    /// The depth to which foam lines the shore.
    #[default(0.16)]
    pub foam: f32,
    /// The strength of the sun's glints.
    #[default(2.0)]
    pub glints: f32,
    /// The strength of the net of light on the floor.
    #[default(1.0)]
    pub caustics: f32,
    /// About how far an eye under the surface sees.
    #[default(60.0)]
    pub visibility: f32,
}

impl Water {
    /// Whether a place is under the surface.
    pub fn covers(&self, place: DVec3) -> bool {
        self.surface().is_some_and(|level| (place.y as f32) < level)
    }

    pub(crate) fn surface(&self) -> Option<f32> {
        Some(self.level).filter(|level| level.is_finite())
    }
}
