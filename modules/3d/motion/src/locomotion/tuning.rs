//! The numbers by which a body moves.

use serde::{Deserialize, Serialize};
use warpweft_ecs::{Component, Inspect};
use warpweft_options::options;

use crate::{Capsule, Gait};

/// The stamina that a gait takes.
#[derive(Inspect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cost {
    /// To begin. A body must have more than this.
    pub entry: f32,
    /// For each second.
    pub per_second: f32,
}

impl Cost {
    /// So much to begin, and so much for each second.
    pub const fn new(entry: f32, per_second: f32) -> Self {
        Self { entry, per_second }
    }
}

/// The numbers by which a [`Body`](crate::Body) moves, in metres, seconds and radians.
#[options]
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BodyTuning {
    /// The capsule's height.
    #[default(1.6)]
    pub height: f32,
    /// The capsule's radius.
    #[default(0.3)]
    pub radius: f32,
    /// The tallest step, up or down.
    #[default(0.4)]
    pub max_step: f32,
    /// The steepest slope on which it stands.
    #[default(0.87)]
    pub max_slope: f32,
    /// The pull downwards.
    #[default(22.0)]
    pub gravity: f32,
    /// How fast it changes speed on foot. In water it is a quarter of that.
    #[default(40.0)]
    pub acceleration: f32,
    /// How fast it changes speed in the air.
    #[default(12.0)]
    pub air_acceleration: f32,
    /// How briskly it turns: most of the way in one over this many seconds.
    #[default(14.0)]
    pub turn_rate: f32,
    /// Its speed at a walk.
    #[default(2.0)]
    pub walk_speed: f32,
    /// Its speed at a run.
    #[default(5.0)]
    pub run_speed: f32,
    /// Its speed at a sprint.
    #[default(7.5)]
    pub sprint_speed: f32,
    /// Its speed in a dash.
    #[default(12.0)]
    pub dash_speed: f32,
    /// How long a dash lasts.
    #[default(0.3)]
    pub dash_time: f32,
    /// How high it jumps.
    #[default(1.4)]
    pub jump_height: f32,
    /// The fastest that it falls.
    #[default(50.0)]
    pub max_fall_speed: f32,
    /// How high it must be to start a glide.
    #[default(3.0)]
    pub glide_height: f32,
    /// Its level speed in a glide.
    #[default(8.0)]
    pub glide_speed: f32,
    /// How fast a glide sinks.
    #[default(2.5)]
    pub glide_sink: f32,
    /// Its speed in a plunge.
    #[default(30.0)]
    pub plunge_speed: f32,
    /// Its speed on a wall.
    #[default(1.6)]
    pub climb_speed: f32,
    /// How far a climb-jump goes.
    #[default(2.5)]
    pub climb_jump_distance: f32,
    /// How long a climb-jump lasts.
    #[default(0.6)]
    pub climb_jump_time: f32,
    /// The depth of water from which it swims.
    #[default(1.1)]
    pub swim_depth: f32,
    /// Its speed in the water.
    #[default(2.5)]
    pub swim_speed: f32,
    /// Its speed in a swim-dash.
    #[default(4.5)]
    pub swim_dash_speed: f32,
    /// How long it drowns before it is put back.
    #[default(3.0)]
    pub drown_time: f32,
    /// The stamina that returns in a second.
    #[default(20.0)]
    pub refill_rate: f32,
    /// How long after an effort it starts to.
    #[default(1.0)]
    pub refill_delay: f32,
    /// What a dash takes.
    #[default(Cost::new(15.0, 0.0))]
    pub dash_cost: Cost,
    /// What a sprint takes.
    #[default(Cost::new(0.0, 12.0))]
    pub sprint_cost: Cost,
    /// What a glide takes.
    #[default(Cost::new(2.0, 3.0))]
    pub glide_cost: Cost,
    /// What a climb takes. Hanging still is free, and an infinite entry forbids climbing.
    #[default(Cost::new(1.0, 5.0))]
    pub climb_cost: Cost,
    /// What a climb-jump takes.
    #[default(Cost::new(18.0, 0.0))]
    pub climb_jump_cost: Cost,
    /// What swimming takes. Floating still is free.
    #[default(Cost::new(0.0, 3.0))]
    pub swim_cost: Cost,
    /// What a swim-dash takes.
    #[default(Cost::new(2.0, 10.0))]
    pub swim_dash_cost: Cost,
}

impl BodyTuning {
    /// The body's shape. Its radius is at least 1 cm, and its height at least twice that radius.
    pub fn capsule(&self) -> Capsule {
        Capsule { height: self.height, radius: self.radius }.made_sound()
    }

    pub(super) fn cost(&self, gait: Gait) -> Cost {
        match gait {
            Gait::Dash => self.dash_cost,
            Gait::Sprint => self.sprint_cost,
            Gait::Glide => self.glide_cost,
            Gait::Climb => self.climb_cost,
            Gait::ClimbJump => self.climb_jump_cost,
            Gait::Swim => self.swim_cost,
            Gait::SwimDash => self.swim_dash_cost,
            _ => Cost::default(),
        }
    }

    pub(super) fn jump_speed(&self) -> f32 {
        (2.0 * self.gravity * self.jump_height).sqrt()
    }
}
