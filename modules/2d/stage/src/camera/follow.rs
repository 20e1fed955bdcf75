//! Keeping an entity in view.

use std::f32::consts::LN_2;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warpweft_ecs::{Entity, Inspect};
use warpweft_options::options;
use warpweft_runtime::math;

/// What a [`Camera`](crate::Camera) follows, and how.
#[options]
#[derive(Clone, Copy, Debug, PartialEq, Inspect, Serialize, Deserialize)]
pub struct Follow {
    /// While it is dead or disabled or has no transform, the camera stays where it is.
    pub target: Entity,
    /// From the target to the point that the camera aims at.
    pub offset: Vec2,
    /// The size of a box in the middle of the view, inside which that point can move freely.
    pub dead_zone: Vec2,
    /// The seconds in which the camera makes up half its lag; 0.1 by default. At 0 it has none.
    pub half_life: f32,
}

impl Follow {
    /// Follows with no offset and no dead zone.
    pub fn new(target: Entity) -> Self {
        Self { target, offset: Vec2::ZERO, dead_zone: Vec2::ZERO, half_life: 0.1 }
    }

    /// Where a camera is after its aim has gone from one point to another.
    ///
    /// It solves the chase of a point at constant speed exactly. Easing toward the latest point alone
    /// would lag by less at lower frame rates.
    pub(crate) fn chase(&self, camera: Vec2, [from, to]: [Vec2; 2], seconds: f32) -> Vec2 {
        let slack = (self.dead_zone / 2.0).max(Vec2::ZERO);
        let [lag, unanswered] = [from, to].map(|aim| {
            let gap = aim - camera;
            gap - gap.max(-slack).min(slack)
        });
        if self.half_life.is_nan() || self.half_life <= 0.0 {
            return camera + unanswered;
        }
        let time = seconds * LN_2 / self.half_life;
        if time.is_nan() || time <= 0.0 {
            return camera;
        }
        let kept = math::exp(-time);
        // The quotient loses its digits over a very short time, where this series does not.
        let mean_kept = if time < 0.01 { 1.0 - time / 2.0 } else { (1.0 - kept) / time };
        camera + unanswered - (lag * kept + (unanswered - lag) * mean_kept)
    }
}
