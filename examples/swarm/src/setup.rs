//! The world before its first step.

use warpweft::ecs::Error;
use warpweft::prelude::*;

use crate::boid::Boid;
use crate::breeding::{Egg, GROWING_SECONDS};
use crate::census::Died;
use crate::flocking::{CRUISING_SPEED, Courses, Survey};
use crate::grid::Grid;
use crate::hunting::Threats;
use crate::pointer::Click;
use crate::stamina::Stamina;
use crate::{Census, Flock, Position, Predator, SKY, Tally, Tired, Velocity, Young};

const ENTITIES_PER_PREDATOR: u32 = 100;
/// A predator threatens an area, however many boids are in it, so a full sky needs no more.
const MAX_PREDATORS: u32 = 12;

pub(crate) fn fill_sky(world: &mut World, entities: u32, seed: u64) -> Result<(), Error> {
    let predators = (entities / ENTITIES_PER_PREDATOR).min(MAX_PREDATORS);
    let boids = entities - predators;
    // A cell's average means little until several boids are in it.
    let cell_size = if boids < 20_000 { 40.0 } else { 20.0 };
    let random = Random::new(seed);
    let start = random.named("start");

    world.insert_resource(random);
    world.insert_resource(Census::new(boids));
    world.insert_resource(Tally::default());
    world.insert_resource(Survey::new(cell_size));
    world.insert_resource(Courses(Grid::new(cell_size)));
    world.insert_resource(Threats(Grid::new(cell_size)));
    make_room(world, boids as usize)?;

    let body = |number: u32| {
        let mut rolls = start.stream(number.into());
        let position = Position(SKY * vec2(rolls.fraction(), rolls.fraction()));
        (position, Velocity(rolls.direction_2d() * CRUISING_SPEED), rolls)
    };
    // Ages and stamina are spread out, so that some boids grow up and tire from the first step.
    for number in 0..boids {
        let (position, velocity, mut rolls) = body(number);
        let boid = Boid::new(Flock::in_turn(number), position, velocity, Stamina(rolls.fraction()));
        match rolls.chance(0.1) {
            true => world.spawn((boid, Young(rolls.fraction() * GROWING_SECONDS))),
            false => world.spawn(boid),
        };
    }
    world.spawn_batch((boids..entities).map(|number| {
        let (position, velocity, _) = body(number);
        (position, velocity, Predator { prey: Flock::in_turn(number), meals: 0 })
    }))?;
    Ok(())
}

/// Takes the memory for the worst frame now, so that none has to allocate.
fn make_room(world: &mut World, boids: usize) -> Result<(), Error> {
    // Births are random, so a flock can pass its usual size by a few.
    let most = boids + boids / 64 + 64;
    world.reserve::<(Boid, Tired)>(most)?;
    world.reserve::<(Boid, Young)>(most)?;
    world.set_event_capacity::<Died>(most);
    world.set_event_capacity::<Egg>(most);
    world.reserve_events::<Died>(most);
    world.reserve_events::<Egg>(most);
    world.reserve_events::<Click>(64);
    Ok(())
}
