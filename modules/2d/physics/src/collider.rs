//! What is solid, and to whom.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warpweft_ecs::Component;
use warpweft_transform::Transform2d;

use crate::ColliderShape;
use crate::error::{COORDINATE, Checked, check, check_xy};

/// A shape that takes part in physics.
///
/// It belongs to the [`Body`](crate::Body) of its entity, or else of the nearest ancestor that has
/// one. With none it is static. The transform's scale does not change its size.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(requires(Transform2d))]
#[non_exhaustive]
pub struct Collider {
    /// Its shape.
    pub shape: ColliderShape,
    /// Where the shape's origin is, from the entity's.
    pub offset: Vec2,
    /// 0.5 by default. A contact uses the lower of the two.
    pub friction: f32,
    /// The share of speed that a bounce keeps; 0 by default. A contact uses the higher of the two.
    pub bounce: f32,
    /// The mass of a square pixel; 1 by default. A sensor on a body's descendant weighs nothing.
    pub density: f32,
    /// The layers that it is in, a bit for each. The default is the lowest bit.
    pub layers: u32,
    /// The layers that it meets; all by default. Two meet if each is in the other's mask.
    pub mask: u32,
    /// Whether it only reports what overlaps it, and stops nothing.
    pub sensor: bool,
    /// Whether it stops only what comes from above it. That side turns with the entity.
    pub one_way: bool,
}

impl Collider {
    /// A solid collider of any shape.
    pub const fn new(shape: ColliderShape) -> Self {
        Self {
            shape,
            offset: Vec2::ZERO,
            friction: 0.5,
            bounce: 0.0,
            density: 1.0,
            layers: 1,
            mask: u32::MAX,
            sensor: false,
            one_way: false,
        }
    }

    /// A solid [circle](ColliderShape::circle).
    pub const fn circle(radius: f32) -> Self {
        Self::new(ColliderShape::circle(radius))
    }

    /// A solid [rectangle](ColliderShape::rect).
    pub const fn rect(width: f32, height: f32) -> Self {
        Self::new(ColliderShape::rect(width, height))
    }

    /// A solid [capsule](ColliderShape::capsule).
    pub const fn capsule(width: f32, height: f32) -> Self {
        Self::new(ColliderShape::capsule(width, height))
    }

    /// Moves the shape from the entity's origin.
    pub fn with_offset(self, offset: Vec2) -> Self {
        Self { offset, ..self }
    }

    /// Sets the friction.
    pub fn with_friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// Sets the share of speed that a bounce keeps.
    pub fn with_bounce(self, bounce: f32) -> Self {
        Self { bounce, ..self }
    }

    /// Sets the mass of a square pixel.
    pub fn with_density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// Sets the density so that the present shape has this mass.
    pub fn with_mass(self, mass: f32) -> Self {
        Self { density: mass / self.shape.area(), ..self }
    }

    /// Sets the layers that it is in.
    pub fn with_layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Sets the layers that it meets.
    pub fn with_mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Sets whether it is a sensor.
    pub fn with_sensor(self, sensor: bool) -> Self {
        Self { sensor, ..self }
    }

    /// Sets whether it is a one-way platform.
    pub fn with_one_way(self, one_way: bool) -> Self {
        Self { one_way, ..self }
    }

    pub(crate) fn check(&self) -> Checked {
        self.shape.check()?;
        check_xy("offset", self.offset, COORDINATE)?;
        check("friction", self.friction, 0.0..=1e3)?;
        check("bounce", self.bounce, 0.0..=1.0)?;
        check("density", self.density, 1e-9..=1e6)
    }
}
