//! What holds for a whole world.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use warpweft_ecs::Resource;

use crate::error::{COORDINATE, Checked, SLOPE, check, check_xy};

/// 50 degrees, which takes in a tile's diagonal with room to spare.
pub(crate) const USUAL_SLOPE: f32 = 50_f32.to_radians();

/// The settings of a world's physics. A game can change them between steps.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PhysicsSettings {
    /// Pixels a second squared; 980 downward by default. "Up" is against it, and with none there
    /// is no ground.
    pub gravity: Vec2,
    /// The size of a usual moving thing in pixels, which scales the solver's tolerances. The
    /// default is 32. Nothing moves faster than 400 times this in a second.
    pub scale: f32,
    /// The solver's passes in each step; 4 by default. More make stacks and chains stiffer.
    pub substeps: u8,
    /// The steepest slope that [`Physics::ground`](crate::Physics::ground) counts, in radians. The
    /// default is 50 degrees.
    pub max_slope: f32,
}

impl Default for PhysicsSettings {
    fn default() -> Self {
        Self { gravity: vec2(0.0, 980.0), scale: 32.0, substeps: 4, max_slope: USUAL_SLOPE }
    }
}

impl PhysicsSettings {
    /// Sets the gravity.
    pub const fn with_gravity(self, gravity: Vec2) -> Self {
        Self { gravity, ..self }
    }

    /// Sets the size of a usual moving thing.
    pub const fn with_scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Sets the solver's passes in each step.
    pub const fn with_substeps(self, substeps: u8) -> Self {
        Self { substeps, ..self }
    }

    /// Sets the steepest slope that counts as ground.
    pub const fn with_max_slope(self, max_slope: f32) -> Self {
        Self { max_slope, ..self }
    }

    pub(crate) fn up(&self) -> Option<Vec2> {
        (Vec2::ZERO - self.gravity).try_normalize()
    }

    pub(crate) fn top_speed(&self) -> f32 {
        400.0 * self.scale
    }

    pub(crate) fn check(&self) -> Checked {
        check_xy("gravity", self.gravity, COORDINATE)?;
        check("scale", self.scale, 1.0..=1e4)?;
        check("number of substeps", self.substeps.into(), 1.0..=255.0)?;
        check("steepest slope", self.max_slope, SLOPE)
    }
}
