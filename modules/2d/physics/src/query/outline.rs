//! Colliders as plain data, for a debug view.

use glam::Vec2;
use warpweft_ecs::Entity;

use crate::shape::Hull;
use crate::{BodyKind, Physics};

/// One convex piece of a collider, where the simulation has it: all that is within a radius of a
/// polygon. That is a circle if there is one corner, and a capsule if there are two.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderOutline {
    /// The collider's entity.
    pub entity: Entity,
    /// The kind of its body.
    pub kind: BodyKind,
    /// Whether it is a sensor.
    pub sensor: bool,
    /// Whether it is a one-way platform.
    pub one_way: bool,
    /// Whether its body is asleep.
    pub asleep: bool,
    hull: Hull,
}

impl ColliderOutline {
    /// The polygon's corners in the world, clockwise on screen.
    pub fn corners(&self) -> &[Vec2] {
        self.hull.corners()
    }

    /// The radius, which is 0 if there are over two corners.
    pub fn radius(&self) -> f32 {
        self.hull.radius
    }
}

impl Physics {
    /// Every piece of every collider, in order of entity.
    pub fn outlines(&self) -> impl Iterator<Item = ColliderOutline> {
        self.0.pieces().map(|piece| ColliderOutline {
            entity: piece.entity(),
            kind: match piece.body {
                Some(body) if body.is_dynamic() => BodyKind::Dynamic,
                Some(body) if body.is_kinematic() => BodyKind::Kinematic,
                _ => BodyKind::Static,
            },
            sensor: piece.collider.is_sensor(),
            one_way: piece.is_one_way(),
            asleep: piece.is_asleep(),
            hull: piece.hull(),
        })
    }
}
