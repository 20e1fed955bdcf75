//! A blow, and how hard it is felt.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warpweft_ecs::prelude::*;
use warpweft_options::options;
use warpweft_runtime::math::{clamp, saturate};
use warpweft_stage::Color;

/// A blow has landed. A target that is [`Hittable`](crate::Hittable) recoils and flashes.
///
/// A replay knows it by its step and its target.
#[options]
#[derive(Event, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    /// What was struck.
    #[event(key)]
    pub target: Entity,
    /// The way that it is pushed, of any length. With none there is no recoil.
    pub direction: Vec2,
    /// The share of its full health that it lost, clamped from 0 to 1.
    pub share: f32,
    /// A critical hit stops for longer, and pushes further.
    pub critical: bool,
    /// What stands still for a moment.
    pub stop: StopScope,
}

/// What a [`Hit`] stops.
#[derive(Inspect, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum StopScope {
    /// Game time.
    #[default]
    Game,
    /// The target's [`Hittable`](crate::Hittable).
    Target,
    /// That, and this attacker's.
    TargetAnd(Entity),
    /// Nothing.
    Nothing,
}

impl Hit {
    /// An ordinary one, which stops the game.
    pub fn new(target: Entity, direction: Vec2, share: f32) -> Self {
        Self { target, direction, share, critical: false, stop: StopScope::Game }
    }
}

/// How a world's hits are felt. Each time is in seconds and is clamped from 0 to 10, and each
/// length from 0 to 1,000.
#[options]
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct HitStyle {
    /// The stop of a hit that takes no health.
    #[default(0.04)]
    pub min_stop: f32,
    /// What a hit that takes all of it would add.
    #[default(0.4)]
    pub stop_by_share: f32,
    /// The longest stop of an ordinary hit.
    #[default(0.14)]
    pub max_stop: f32,
    /// What a critical hit adds to that.
    #[default(0.04)]
    pub critical_stop: f32,
    /// How many pixels a target is pushed.
    #[default(2.0)]
    pub recoil: f32,
    /// The same, for a critical hit.
    #[default(3.0)]
    pub critical_recoil: f32,
    /// How long it takes to come back.
    #[default(0.12)]
    pub recoil_seconds: f32,
    /// What is painted over the target.
    #[default(Color::WHITE)]
    pub flash: Color,
    /// For how long.
    #[default(0.08)]
    pub flash_seconds: f32,
}

impl HitStyle {
    /// How long a hit stops things for.
    pub fn stop_seconds(&self, hit: &Hit) -> f32 {
        let by_share = time(self.min_stop) + time(self.stop_by_share) * saturate(hit.share);
        by_share.min(time(self.max_stop))
            + if hit.critical { time(self.critical_stop) } else { 0.0 }
    }

    /// How far a hit's target is drawn from its place at an age, in whole pixels.
    pub(super) fn recoil_at(&self, hit: &Hit, age: f32) -> Vec2 {
        let reach = clamp(if hit.critical { self.critical_recoil } else { self.recoil }, 0.0, 1e3);
        let left = saturate(1.0 - age / time(self.recoil_seconds));
        (hit.direction.normalize_or_zero() * reach * left * left).round()
    }

    pub(super) fn flash_at(&self, age: f32) -> Color {
        if age < time(self.flash_seconds) { self.flash } else { Color::TRANSPARENT }
    }

    pub(super) fn reaction_seconds(&self) -> f32 {
        time(self.recoil_seconds).max(time(self.flash_seconds))
    }
}

pub(super) fn time(seconds: f32) -> f32 {
    clamp(seconds, 0.0, 10.0)
}
