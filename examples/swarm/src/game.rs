//! The game as a whole: its modules, its scene, and the order in which systems run.

use example_harness::Game;
use warpweft::backend::PlatformEvent;
use warpweft::prelude::*;
use warpweft::runtime::{Driver, Error};

use crate::history::History;
use crate::rewind::{Rewind, TimeMachine};
use crate::{SKY, Tally, breeding, census, fear, flocking, hunting, motion};
use crate::{overlay, picture, pointer, script, setup, stamina};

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
            .add(simulation)?
            .add(picture::install)?
            .add(overlay::install)?;
        Ok(setup::fill_sky(setup.world(), self.entities, self.seed)?)
    }
}

/// One fixed step. Commands are applied and events published at the end of each phase. Within one,
/// systems that touch the same data run in the order given here, and others may run together.
fn simulation(setup: &mut Setup) -> SystemResult {
    let names = ["sense", "fly", "live", "hunt", "record"];
    let [sense, fly, live, hunt, record] = names.map(When::Named);
    setup.add_phases(When::Fixed, &names)?.add_system(When::Fixed, pointer::detect_clicks);
    setup
        .add_system(sense, pointer::blast)
        .add_system(sense, hunting::mark_threats)
        .add_system(sense, flocking::survey_flocks)
        .add_system(sense, flocking::plan_courses.after(flocking::survey_flocks))
        .add_system(sense, pointer::attract.after(flocking::plan_courses));
    setup
        .add_system(fly, fear::flee)
        .add_system(fly, flocking::steer_boids)
        .add_system(fly, hunting::steer_predators)
        .add_system(fly, motion::advance);
    setup
        .add_system(live, stamina::tire)
        .add_system(live, stamina::rest)
        .add_system(live, breeding::grow_up)
        .add_system(live, breeding::lay_eggs);
    // A phase of its own, so that no command of `live` is meant for a boid that has been eaten.
    setup.add_system(hunt, hunting::catch_boids).add_system(hunt, breeding::hatch);
    setup
        .add_system(record, fear::recolour)
        .add_system(record, hunting::feed_predators)
        .add_system(record, census::count_births_and_deaths)
        .add_system(record, census::count_tired);
    Ok(())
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
