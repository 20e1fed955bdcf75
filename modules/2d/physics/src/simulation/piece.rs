//! One convex piece of a collider, which is what rapier calls a collider.
//!
//! rapier's compound shapes take memory in every step, and make it sort all contacts anew.

use glam::Vec2;
use rapier2d::prelude::*;
use warpweft_ecs::Entity;

use crate::shape::Hull;

/// The cosine of the steepest side of a one-way piece that stops anything, which is 60 degrees.
const ONE_WAY_SLOPE: f32 = 0.5;

#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    pub(crate) handle: ColliderHandle,
    pub(crate) collider: &'a Collider,
    pub(crate) body: Option<&'a RigidBody>,
}

/// What a piece or a body keeps as rapier's `user_data`.
pub(super) fn tag(entity: Entity, part: u32, one_way: bool) -> u128 {
    u128::from(entity.to_bits()) | u128::from(part) << 64 | u128::from(one_way) << 96
}

pub(super) fn tagged(tag: u128) -> Entity {
    Entity::from_bits(tag as u64).unwrap_or(Entity::DEAD)
}

impl<'a> Piece<'a> {
    pub(super) fn new(
        handle: ColliderHandle,
        colliders: &'a ColliderSet,
        bodies: &'a RigidBodySet,
    ) -> Self {
        let collider = &colliders[handle];
        Self { handle, collider, body: collider.parent().map(|body| &bodies[body]) }
    }

    pub(crate) fn entity(&self) -> Entity {
        tagged(self.collider.user_data)
    }

    pub(crate) fn body_entity(&self) -> Option<Entity> {
        self.body.map(|body| tagged(body.user_data))
    }

    pub(super) fn part(&self) -> u32 {
        (self.collider.user_data >> 64) as u32
    }

    pub(crate) fn is_one_way(&self) -> bool {
        self.collider.user_data >> 96 != 0
    }

    pub(crate) fn is_dynamic(&self) -> bool {
        self.body.is_some_and(RigidBody::is_dynamic)
    }

    pub(crate) fn is_asleep(&self) -> bool {
        self.body.is_some_and(RigidBody::is_sleeping)
    }

    /// The collider's own pose lags when its body has been placed.
    pub(crate) fn pose(&self) -> Pose {
        match (self.body, self.collider.position_wrt_parent()) {
            (Some(body), Some(local)) => body.position() * local,
            _ => *self.collider.position(),
        }
    }

    pub(crate) fn hull(&self) -> Hull {
        Hull::from_rapier(self.collider.shape()).placed(&self.pose())
    }

    pub(crate) fn velocity_at(&self, point: Vec2) -> Vec2 {
        self.body.map_or(Vec2::ZERO, |body| body.velocity_at_point(point))
    }

    /// Whether it is solid on the side that has this normal.
    pub(crate) fn is_solid_toward(&self, normal: Vec2) -> bool {
        !self.is_one_way() || normal.dot(self.pose().rotation * Vec2::NEG_Y) > ONE_WAY_SLOPE
    }

    /// Whether the two meet, and neither is a sensor.
    pub(crate) fn stops(&self, other: &Piece<'_>) -> bool {
        self.meets(other) && !self.collider.is_sensor() && !other.collider.is_sensor()
    }

    /// Whether the two are of different bodies, and their layers meet.
    pub(crate) fn meets(&self, other: &Piece<'_>) -> bool {
        self.collider.parent() != other.collider.parent()
            && self.collider.collision_groups().test(other.collider.collision_groups())
    }
}
