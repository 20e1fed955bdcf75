//! Asking what is where.

mod cast;
mod ground;
mod outline;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warpweft_ecs::{Entity, Inspect};

pub use self::outline::ColliderOutline;
use crate::simulation::Piece;

/// Which colliders a query sees. By default that is all but sensors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ColliderFilter {
    /// It sees those in any of these layers.
    pub mask: u32,
    /// It passes over this entity's collider, and all of its body's.
    pub except: Option<Entity>,
    /// Whether it sees sensors.
    pub sensors: bool,
    /// Whether it sees one-way platforms. If so, it sees them from every side.
    pub one_way: bool,
}

impl Default for ColliderFilter {
    fn default() -> Self {
        Self::SOLID
    }
}

impl ColliderFilter {
    /// Everything but sensors.
    pub const SOLID: Self = Self { mask: u32::MAX, except: None, sensors: false, one_way: true };

    /// Sets the layers that it sees.
    pub const fn with_mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Passes over an entity, such as the one that is looking.
    pub const fn with_except(self, entity: Entity) -> Self {
        Self { except: Some(entity), ..self }
    }

    /// Sets whether it sees sensors.
    pub const fn with_sensors(self, sensors: bool) -> Self {
        Self { sensors, ..self }
    }

    /// Sets whether it sees one-way platforms.
    pub const fn with_one_way(self, one_way: bool) -> Self {
        Self { one_way, ..self }
    }

    fn sees(&self, piece: &Piece<'_>) -> bool {
        piece.collider.collision_groups().memberships.bits() & self.mask != 0
            && (self.sensors || !piece.collider.is_sensor())
            && (self.one_way || !piece.is_one_way())
            && self.except.is_none_or(|it| piece.entity() != it && piece.body_entity() != Some(it))
    }
}

/// Where a ray or a moving shape meets a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// The collider's entity.
    pub entity: Entity,
    /// How far the ray or the shape went. It is 0 if that began inside the collider.
    pub distance: f32,
    /// Where they meet.
    pub point: Vec2,
    /// The direction out of the collider there.
    pub normal: Vec2,
}

/// Ground, a wall or a ceiling that something is against.
#[derive(Inspect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Surface {
    /// Its collider's entity.
    pub entity: Entity,
    /// A point at which they touch.
    pub point: Vec2,
    /// The direction out of it.
    pub normal: Vec2,
}
