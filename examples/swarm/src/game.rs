//! The game as a whole: a world, and the order in which systems run on it.

use example_harness::Game;
use warpweft_ecs::{Error, prelude::*};

use crate::{Pointer, Tally, scripted_pointer};
use crate::{breeding, census, dice, fear, flocking, hunting, motion};
use crate::{pointer, setup, stamina};

/// The simulation. All of its state is in the world.
pub struct Swarm {
    world: World,
    schedule: Schedule,
}

impl Swarm {
    /// A sky with that many boids and predators, placed at random.
    pub fn new(entities: u32, seed: u64) -> Result<Self, Error> {
        let (mut world, mut schedule) = (setup::new_world(entities, seed)?, schedule());
        schedule.prepare(&mut world)?;
        Ok(Self { world, schedule })
    }

    /// Sets the input for the steps that follow. It is the only way in, for a player and for the
    /// demo script.
    pub fn set_pointer(&mut self, pointer: Pointer) -> Result<(), Error> {
        *self.world.resource_mut()? = pointer;
        Ok(())
    }
}

/// Commands are applied and events published at the end of each phase. Within one, systems that
/// touch the same data run in the order given here, and others may run together.
fn schedule() -> Schedule {
    let mut schedule = Schedule::new();
    schedule
        .add_phase("input")
        .add_system("input", dice::shake_dice)
        .add_system("input", pointer::detect_clicks);
    schedule
        .add_phase("sense")
        .add_system("sense", pointer::blast)
        .add_system("sense", hunting::mark_threats)
        .add_system("sense", flocking::survey_flocks)
        .add_system("sense", flocking::plan_courses.after(flocking::survey_flocks))
        .add_system("sense", pointer::attract.after(flocking::plan_courses));
    schedule
        .add_phase("fly")
        .add_system("fly", fear::flee)
        .add_system("fly", flocking::steer_boids)
        .add_system("fly", hunting::steer_predators)
        .add_system("fly", motion::advance);
    schedule
        .add_phase("live")
        .add_system("live", stamina::tire)
        .add_system("live", stamina::rest)
        .add_system("live", breeding::grow_up)
        .add_system("live", breeding::lay_eggs);
    // A phase of its own, so that no command of "live" is meant for a boid that has been eaten.
    schedule
        .add_phase("hunt")
        .add_system("hunt", hunting::catch_boids)
        .add_system("hunt", breeding::hatch);
    schedule
        .add_phase("record")
        .add_system("record", fear::recolour)
        .add_system("record", hunting::feed_predators)
        .add_system("record", census::count_births_and_deaths)
        .add_system("record", census::count_tired);
    schedule
}

impl Game for Swarm {
    const NAME: &'static str = "swarm";

    fn world(&self) -> &World {
        &self.world
    }

    fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    fn play_script(&mut self, frame: u32) -> Result<(), Error> {
        self.set_pointer(scripted_pointer(frame))
    }

    fn step(&mut self) -> Result<(), Error> {
        self.schedule.run(&mut self.world)
    }

    fn counts(&self) -> Result<Vec<(&'static str, u64)>, Error> {
        Ok(self.world.resource::<Tally>()?.named().to_vec())
    }
}
