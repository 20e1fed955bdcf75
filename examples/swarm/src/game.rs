//! The game as a whole: its modules and its scene.

use example_harness::Game;
use warpweft::backend::PlatformEvent;
use warpweft::prelude::*;
use warpweft::runtime::{Driver, Error};

use crate::history::History;
use crate::rewind::{Rewind, TimeMachine};
use crate::{SKY, Tally, overlay, picture, script, setup, simulation};

actions! {
    pub(crate) enum Action { Blast, Rewind }
}

/// The game's options, and its one scene.
#[derive(Clone, Copy, Debug)]
pub struct Swarm {
    /// How many boids and predators it starts with.
    pub entities: u32,
    /// Decides everything random.
    pub seed: u64,
    /// How many steps it goes back and replays after every frame.
    pub rollback: u32,
    /// Whether it shows its figures in a corner. Their times differ from run to run.
    pub has_corner: bool,
}

impl Scene for Swarm {
    fn driver(&mut self) -> Option<Box<dyn Driver>> {
        Some(Box::new(TimeMachine(History::new(self.entities, self.rollback))))
    }

    fn load(&mut self, setup: &mut Setup) -> SystemResult {
        let input = InputModule::default().bind(Action::Blast, Button::Pointer);
        let camera = Camera::fit(SKY.x, SKY.y).with_background(picture::NIGHT);
        setup.services().insert(Rewind::default());
        setup
            .add(input.bind(Action::Rewind, Key::R))?
            .add(StageModule::default().with_camera(camera))?
            .add(simulation::install)?
            .add(picture::install)?;
        overlay::install(setup, self.has_corner)?;
        Ok(setup::fill_sky(setup.world(), self.entities, self.seed)?)
    }
}

impl Game for Swarm {
    const NAME: &'static str = "swarm";

    fn build(&self) -> EngineBuilder {
        Engine::builder(Self::NAME).with_scene(*self)
    }

    fn script(&self, frame: u32, engine: &Engine, events: &mut Vec<PlatformEvent>) {
        if let Some(camera) = engine.world().ok().and_then(|world| world.resource().ok()) {
            script::play(frame, camera, events);
        }
    }

    fn counts(&self, engine: &Engine) -> Result<Vec<(&'static str, u64)>, Error> {
        let (world, rewind) = (engine.world()?, engine.services().get::<Rewind>()?);
        let steps = [("steps", world.step()), ("replayed_steps", rewind.replayed_steps)];
        Ok(world.resource::<Tally>()?.named().into_iter().chain(steps).collect())
    }
}
