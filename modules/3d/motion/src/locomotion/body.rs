//! The component that remembers how an entity moves.

use glam::{DVec3, Vec2, Vec3};
use serde::{Deserialize, Serialize};
use warpweft_ecs::prelude::*;
use warpweft_options::options;
use warpweft_transform::{Interpolated3d, Transform3d};

use crate::{BodyTuning, Contact, Gait, Intent, Stamina};

/// A capsule that moves as the [`Intent`] beside it asks. Its transform is at its feet, and the entity
/// should have no parent. Bodies pass through each other.
#[options]
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[component(requires(Intent, Stamina, BodyTuning, Transform3d, Interpolated3d))]
pub struct Body {
    /// Where it faces, in radians to the left of -z. It turns by itself as it moves.
    pub facing: f32,
    pub(super) gait: Gait,
    pub(super) time: f32,
    pub(super) velocity: Vec3,
    /// None until it has felt the place where it was put.
    pub(super) contact: Option<Contact>,
    /// How far above its feet is what it stands on. On an edge, that is not 0.
    pub(super) perch: f32,
    /// The normal of the wall that it last met.
    pub(super) wall: Vec3,
    /// The stick that took it onto the wall, which means up for as long as it is held.
    pub(super) approach: Vec2,
    /// The way of a climb-jump, to the right and up.
    pub(super) leap: Vec2,
    /// Seconds until it can steer in the air, and take hold of a wall.
    pub(super) reeling: f32,
    /// Where it returns after drowning.
    pub(super) refuge: Option<DVec3>,
    /// Whether it has had a refuge since it was put somewhere. Until then, any footing is one.
    pub(super) is_settled: bool,
    pub(super) destination: Option<DVec3>,
    pub(super) blow: Option<Vec3>,
}

impl Body {
    /// What it is doing.
    pub fn gait(&self) -> Gait {
        self.gait
    }

    /// For how many seconds it has done so.
    pub fn time_in_gait(&self) -> f32 {
        self.time
    }

    /// Metres a second. On foot it is level.
    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    /// What it felt in the last step.
    pub fn contact(&self) -> Contact {
        self.contact.unwrap_or_default()
    }

    /// The unit direction out of the wall that it is on.
    pub fn wall_normal(&self) -> Option<Vec3> {
        self.gait.is_on_wall().then_some(self.wall)
    }

    /// Has the next step put it at rest somewhere else, or on the ground if that is higher. Where it
    /// next stands becomes the place to which it returns after drowning.
    pub fn teleport(&mut self, feet: DVec3) {
        self.destination = Some(feet).filter(|feet| feet.is_finite());
    }

    /// Has the next step throw it with a velocity, off its feet, its wall or its glider.
    pub fn knock_back(&mut self, velocity: Vec3) {
        self.blow = Some(velocity).filter(|velocity| velocity.is_finite());
    }
}

/// A [`Body`] has gone from one gait to another.
#[derive(Event, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GaitChanged {
    /// Its entity.
    pub body: Entity,
    /// What it was doing.
    pub from: Gait,
    /// What it does now.
    pub to: Gait,
    /// Where its feet were.
    pub position: DVec3,
    /// The velocity that it had. In a landing, that is the impact's.
    pub velocity: Vec3,
}
