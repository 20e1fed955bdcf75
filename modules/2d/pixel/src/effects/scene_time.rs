//! The time that endless effects go by.

use warpweft_ecs::prelude::*;
use warpweft_runtime::Clock;

/// The seconds of game time for which a world has played. Unlike the engine's clock, it holds while the
/// scene is covered.
#[derive(Resource, Default)]
#[resource(left_out)]
pub(super) struct SceneTime(pub(super) f64);

impl SceneTime {
    /// The share of a period that has gone by since the last whole one.
    pub(super) fn cycle(&self, period: f32) -> f32 {
        (self.0 / f64::from(period)).fract() as f32
    }
}

pub(super) fn count(mut time: ResMut<SceneTime>, clock: Outside<Clock>) {
    time.0 += f64::from(clock.delta());
}
