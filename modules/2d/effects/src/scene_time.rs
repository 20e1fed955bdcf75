//! The game time for which a world has played.

use warpweft_ecs::prelude::*;
use warpweft_runtime::{Clock, Module, Setup, When};

/// In seconds. Unlike the engine's clock, it holds while the scene is covered. It is its own module.
#[derive(Resource, Default)]
#[resource(left_out)]
pub(crate) struct SceneTime(pub(crate) f64);

impl Module for SceneTime {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.world().insert_resource(Self(self.0));
        setup.add_system(When::Timers, count);
        Ok(())
    }
}

fn count(mut time: ResMut<SceneTime>, clock: Outside<Clock>) {
    time.0 += f64::from(clock.delta());
}
