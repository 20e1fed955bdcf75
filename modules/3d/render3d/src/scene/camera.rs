//! The component that a world is seen through.

use glam::{DVec3, Quat};
use serde::{Deserialize, Serialize};
use warpweft_ecs::Component;
use warpweft_transform::Transform3d;

use crate::RenderError;

/// A perspective camera, which looks along its entity's -z. A world with none draws nothing in 3D.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(cosmetic, requires(Transform3d))]
#[non_exhaustive]
pub struct Camera3d {
    /// The angle from the bottom of the picture to its top, in radians. The default is 0.9.
    pub field_of_view: f32,
    /// Nothing nearer is drawn. The default is 0.2 m.
    pub near: f32,
    /// Nothing farther is drawn. The default is 12 km.
    pub far: f32,
    /// Of several cameras, the highest is used.
    pub priority: i32,
    /// Where the eye is, in the entity's own space. It is read after `When::Camera`, so a system there can
    /// follow what has just been interpolated.
    pub offset: DVec3,
    /// How the eye is turned, in the entity's own space. It is read with the offset.
    pub turn: Quat,
}

impl Default for Camera3d {
    fn default() -> Self {
        let (offset, turn) = (DVec3::ZERO, Quat::IDENTITY);
        Self { field_of_view: 0.9, near: 0.2, far: 12_000.0, priority: 0, offset, turn }
    }
}

impl Camera3d {
    /// Sets [`field_of_view`](Self::field_of_view).
    #[must_use]
    pub fn with_field_of_view(self, radians: f32) -> Self {
        Self { field_of_view: radians, ..self }
    }

    /// Sets [`near`](Self::near) and [`far`](Self::far).
    #[must_use]
    pub fn with_range(self, near: f32, far: f32) -> Self {
        Self { near, far, ..self }
    }

    /// Sets [`priority`](Self::priority).
    #[must_use]
    pub fn with_priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), RenderError> {
        if !(0.001..=3.0).contains(&self.field_of_view) {
            return Err(RenderError::Camera("field of view must be from 0.001 to 3 radians"));
        }
        if !(0.0 < self.near && self.near < self.far && self.far.is_finite()) {
            return Err(RenderError::Camera(
                "near must be above 0, and its far finite and greater",
            ));
        }
        Ok(())
    }
}
