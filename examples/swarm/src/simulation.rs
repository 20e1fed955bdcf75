//! The order in which systems run, and a scene of nothing else.

use warpweft::prelude::*;
use warpweft::runtime::{Driver, Steps};

use crate::{breeding, census, fear, flocking, hunting, motion, pointer, script, setup, stamina};

/// One fixed step. Commands are applied and events published at the end of each phase. Within one,
/// systems that touch the same data run in the order given here, and others may run together.
pub(crate) fn install(setup: &mut Setup) -> SystemResult {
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

/// The sky with no picture and no player, as a server would run it. The demo script moves the pointer.
#[derive(Clone, Copy, Debug)]
pub struct Unwatched {
    /// How many boids and predators it starts with.
    pub entities: u32,
    /// Decides everything random.
    pub seed: u64,
}

impl Scene for Unwatched {
    fn driver(&mut self) -> Option<Box<dyn Driver>> {
        Some(Box::new(|steps: &mut Steps| -> SystemResult {
            for _ in 0..steps.due() {
                let pointer = script::pointer(steps.world().step() as u32);
                steps.run(&[pointer])?;
            }
            Ok(())
        }))
    }

    fn load(&mut self, setup: &mut Setup) -> SystemResult {
        Ok(setup::fill_sky(setup.add(install)?.world(), self.entities, self.seed)?)
    }
}
