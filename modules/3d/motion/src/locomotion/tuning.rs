//! The numbers by which a body moves.

use serde::{Deserialize, Serialize};
use warpweft_ecs::{Component, Inspect};

use crate::{Capsule, Gait};

/// The stamina that a gait takes.
#[derive(Inspect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    /// To begin. A body must have more than this.
    pub entry: f32,
    /// For each second.
    pub per_second: f32,
}

const fn cost(entry: f32, per_second: f32) -> Cost {
    Cost { entry, per_second }
}

macro_rules! tuning {
    ($($(#[$doc:meta])* $field:ident, $with:ident: $type:ty = $default:expr;)*) => {
        /// The numbers by which a [`Body`](crate::Body) moves, in metres, seconds and radians.
        #[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        #[non_exhaustive]
        pub struct Tuning {$(
            $(#[$doc])*
            #[doc = concat!("The default is `", stringify!($default), "`.")]
            pub $field: $type,
        )*}

        impl Default for Tuning {
            fn default() -> Self {
                Self { $($field: $default),* }
            }
        }

        impl Tuning {$(
            #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
            #[must_use]
            pub fn $with(self, $field: $type) -> Self {
                Self { $field, ..self }
            }
        )*}
    };
}

tuning! {
    /// The capsule's height.
    height, with_height: f32 = 1.6;
    /// The capsule's radius.
    radius, with_radius: f32 = 0.3;
    /// The tallest step, up or down.
    step, with_step: f32 = 0.4;
    /// The steepest slope on which it stands.
    slope, with_slope: f32 = 0.87;
    /// The pull downwards.
    gravity, with_gravity: f32 = 22.0;
    /// How fast it changes speed on foot. In water it is a quarter of that.
    acceleration, with_acceleration: f32 = 40.0;
    /// How fast it changes speed in the air.
    air_acceleration, with_air_acceleration: f32 = 12.0;
    /// How briskly it turns: most of the way in one over this many seconds.
    turn_rate, with_turn_rate: f32 = 14.0;
    /// Its speed at a walk.
    walk_speed, with_walk_speed: f32 = 2.0;
    /// Its speed at a run.
    run_speed, with_run_speed: f32 = 5.0;
    /// Its speed at a sprint.
    sprint_speed, with_sprint_speed: f32 = 7.5;
    /// Its speed in a dash.
    dash_speed, with_dash_speed: f32 = 12.0;
    /// How long a dash lasts.
    dash_time, with_dash_time: f32 = 0.3;
    /// How high it jumps.
    jump_height, with_jump_height: f32 = 1.4;
    /// The fastest that it falls.
    fall_speed, with_fall_speed: f32 = 50.0;
    /// How high it must be to start a glide.
    glide_height, with_glide_height: f32 = 3.0;
    /// Its level speed in a glide.
    glide_speed, with_glide_speed: f32 = 8.0;
    /// How fast a glide sinks.
    glide_sink, with_glide_sink: f32 = 2.5;
    /// Its speed in a plunge.
    plunge_speed, with_plunge_speed: f32 = 30.0;
    /// Its speed on a wall.
    climb_speed, with_climb_speed: f32 = 1.6;
    /// How far a climb-jump goes.
    climb_jump_distance, with_climb_jump_distance: f32 = 2.5;
    /// How long a climb-jump lasts.
    climb_jump_time, with_climb_jump_time: f32 = 0.6;
    /// The depth of water from which it swims.
    swim_depth, with_swim_depth: f32 = 1.1;
    /// Its speed in the water.
    swim_speed, with_swim_speed: f32 = 2.5;
    /// Its speed in a swim-dash.
    swim_dash_speed, with_swim_dash_speed: f32 = 4.5;
    /// How long it drowns before it is put back.
    drown_time, with_drown_time: f32 = 3.0;
    /// The stamina that returns in a second.
    refill_rate, with_refill_rate: f32 = 20.0;
    /// How long after an effort it starts to.
    refill_delay, with_refill_delay: f32 = 1.0;
    /// What a dash takes.
    dash_cost, with_dash_cost: Cost = cost(15.0, 0.0);
    /// What a sprint takes.
    sprint_cost, with_sprint_cost: Cost = cost(0.0, 12.0);
    /// What a glide takes.
    glide_cost, with_glide_cost: Cost = cost(2.0, 3.0);
    /// What a climb takes. Hanging still is free, and an infinite entry forbids climbing.
    climb_cost, with_climb_cost: Cost = cost(1.0, 5.0);
    /// What a climb-jump takes.
    climb_jump_cost, with_climb_jump_cost: Cost = cost(18.0, 0.0);
    /// What swimming takes. Floating still is free.
    swim_cost, with_swim_cost: Cost = cost(0.0, 3.0);
    /// What a swim-dash takes.
    swim_dash_cost, with_swim_dash_cost: Cost = cost(2.0, 10.0);
}

impl Tuning {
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
