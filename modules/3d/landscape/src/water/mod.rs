//! A still, unbounded surface at one level, and the view from under it.

mod draw;

use glam::{DVec3, Vec3, vec3};
use serde::{Deserialize, Serialize};
use warpweft_ecs::{Codecs, Resource, SnapshotError, SystemResult};
use warpweft_render3d::Render3dModule;
use warpweft_runtime::{Module, Setup};

/// Draws a world's [`Water`], in one draw and a copy of the picture. It brings in the renderer.
///
/// In each frame it overwrites `Post::murk`, which stands in for the fog while the eye is under the
/// surface. `Post::fog` is never touched.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct WaterModule;

/// Where the water is, and how it looks. Colours are linear, and lengths are metres.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[resource(cosmetic)]
#[non_exhaustive]
pub struct Water {
    /// The height of the surface. If it is not finite, there is no water.
    pub level: f32,
    /// The colour by the shore.
    pub shallows: Vec3,
    /// The colour from [`depth`](Self::depth) on.
    pub deep: Vec3,
    /// Where the floor is lost from sight, from above. The default is 6.
    pub depth: f32,
    /// How well it mirrors the sky, from 0 to 1.
    pub reflection: f32,
    /// How much ripples bend what is mirrored and what shows through.
    pub ripples: f32,
    /// The depth to which foam lines the shore.
    pub foam: f32,
    /// The strength of the sun's glints.
    pub glints: f32,
    /// The strength of the net of light on the floor.
    pub caustics: f32,
    /// About how far an eye under the surface sees.
    pub visibility: f32,
}

impl Default for Water {
    fn default() -> Self {
        Self {
            level: 0.0,
            shallows: vec3(0.06, 0.56, 0.5),
            deep: vec3(0.008, 0.15, 0.3),
            depth: 6.0,
            reflection: 0.8,
            ripples: 1.0,
            foam: 0.16,
            glints: 2.0,
            caustics: 1.0,
            visibility: 60.0,
        }
    }
}

impl Water {
    /// Sets [`level`](Self::level).
    #[must_use]
    pub fn with_level(self, level: f32) -> Self {
        Self { level, ..self }
    }

    /// Whether a place is under the surface.
    pub fn covers(&self, place: DVec3) -> bool {
        self.surface().is_some_and(|level| (place.y as f32) < level)
    }

    pub(crate) fn surface(&self) -> Option<f32> {
        Some(self.level).filter(|level| level.is_finite())
    }
}

impl Module for WaterModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.require::<Render3dModule>()?;
        setup.world().init_resource::<Water>();
        draw::install(setup)
    }
}

/// Lets snapshots hold the [`Water`].
///
/// # Errors
/// If it has a codec already.
pub fn add_codecs(codecs: &mut Codecs) -> Result<(), SnapshotError> {
    codecs.resource::<Water>("warpweft.water", 1)?;
    Ok(())
}
