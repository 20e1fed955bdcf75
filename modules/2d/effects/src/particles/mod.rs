//! Particles: styles, the arrays that hold them, and what emits and draws them.

mod draw;
mod pool;
mod sources;
mod style;

use warpweft_ecs::prelude::*;
use warpweft_runtime::{Module, Setup, When};
use warpweft_stage::StageModule;

pub use pool::{Particle, Particles};
pub use sources::{Burst, ParticleEmitter};
pub use style::{ParticleStyle, SpawnArea};

/// Moves and draws a world's [`Particles`], which it adds unless the world has them, and makes more for
/// each [`ParticleEmitter`] and [`Burst`]. It brings in the stage.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ParticlesModule;

impl Module for ParticlesModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.require::<StageModule>()?;
        let world = setup.world();
        world.init_resource::<Particles>();
        world.insert_resource(sources::Flows::default());
        world.reserve_events::<Burst>(32);
        // By now emitters have their places, and a covered scene does not get here.
        setup.add_system(When::Camera, sources::emit).add_system(When::Draw, draw::draw);
        Ok(())
    }
}
