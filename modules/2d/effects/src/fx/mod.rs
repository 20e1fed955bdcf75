//! What makes a blow felt: hit-stop, recoil, a flash and floating text. Also view culling.

mod cull;
mod floating;
mod hit;
mod reaction;
mod stop;

use warpweft_ecs::prelude::*;
use warpweft_runtime::{Module, Setup, When};
use warpweft_stage::StageModule;

pub use cull::Cull;
pub use floating::{FloatingStyle, FloatingText, FloatingTexts};
pub use hit::{Hit, HitStyle, StopScope};
pub use stop::{HitStop, Hittable};

/// Acts on each [`Hit`] and [`FloatingText`], and keeps each [`Cull`] up to date. It brings in the stage.
///
/// The world gets a [`HitStyle`], a [`HitStop`] and [`FloatingTexts`], unless it has them.
#[derive(Clone, Copy, Debug, Default)]
pub struct FxModule {
    stops_in_steps: bool,
}

impl FxModule {
    /// Has [`StopScope::Game`] empty the fixed steps, which rolls back, and not hold the engine's clock.
    /// In a scene that rolls back it always does. Add the module before the systems that it should stop.
    #[must_use]
    pub fn with_stops_in_steps(self, stops_in_steps: bool) -> Self {
        Self { stops_in_steps }
    }
}

impl Module for FxModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.require::<StageModule>()?;
        let world = setup.world();
        world.init_resource::<HitStyle>();
        world.init_resource::<HitStop>();
        world.init_resource::<FloatingTexts>();
        world.insert_resource(reaction::Reactions::default());
        world.reserve_events::<Hit>(USUAL_EVENTS);
        world.reserve_events::<FloatingText>(USUAL_EVENTS);

        if self.stops_in_steps || setup.rolls_back() {
            setup.add_system(When::FixedStart, stop::empty_step);
            setup.add_system(When::FixedEnd, stop::stop_steps);
        } else {
            setup.add_system(When::Timers, stop::hold_clock);
        }
        setup
            .add_system(When::FixedEnd, stop::stop_entities)
            .add_system(When::Timers, reaction::notice)
            .add_system(When::Timers, floating::float)
            .add_system(When::Camera, cull::cull)
            .add_system(When::Draw, reaction::react)
            .add_system(When::Draw, floating::draw);
        Ok(())
    }
}

/// Room for this many of each thing is made ahead, so that the first fight allocates nothing.
const USUAL_EVENTS: usize = 32;
