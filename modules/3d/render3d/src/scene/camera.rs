//! The component that a world is seen through.

use glam::{DVec3, Quat};
use serde::{Deserialize, Serialize};
use warpweft_ecs::Component;
use warpweft_options::options;
use warpweft_runtime::OutOfRange;
use warpweft_transform::Transform3d;

/// A perspective camera, which looks along its entity's -z. A world with none draws nothing in 3D.
#[options]
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(cosmetic, requires(Transform3d))]
pub struct Camera3d {
    /// The angle from the bottom of the picture to its top, in radians.
    #[default(0.9)]
    pub field_of_view: f32,
    /// Nothing nearer is drawn.
    #[default(0.2)]
    pub near: f32,
    /// Nothing farther is drawn.
    #[default(12_000.0)]
    pub far: f32,
    /// Of several cameras, the highest is used.
    #[default(0)]
    pub priority: i32,
    /// Where the eye is, in the entity's own space. It is read after `When::Camera`, so a system there can
    /// follow what has just been interpolated.
    #[default(DVec3::ZERO)]
    pub offset: DVec3,
    /// How the eye is turned, in the entity's own space. It is read with the offset.
    #[default(Quat::IDENTITY)]
    pub turn: Quat,
}

impl Camera3d {
    pub(crate) fn check(&self) -> Result<(), OutOfRange> {
        OutOfRange::check("camera's field of view in radians", self.field_of_view, 0.001..=3.0)?;
        OutOfRange::check("camera's near plane", self.near, 1e-6..=1e9)?;
        OutOfRange::check("camera's far plane", self.far, self.near * 1.001..=1e12)
    }
}
