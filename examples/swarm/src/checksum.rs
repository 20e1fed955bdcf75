//! A hash of everything that one step hands to the next.
//!
//! It takes in entity ids and the order of rows, which the ECS keeps the same on any number of
//! threads. The grids are left out, since each step makes them afresh.

use example_harness::Checksum;
use warpweft_ecs::{Error, prelude::*};

use crate::dice::Dice;
use crate::pointer::WasPressed;
use crate::stamina::Stamina;
use crate::{Census, Flock, Mood, Position, Predator, Tally, Tint, Tired, Velocity, Young};

pub(crate) fn of(world: &World) -> Result<Checksum, Error> {
    let mut sum = Checksum::default();
    sum.add(world.resource::<Dice>()?.0);
    sum.add(world.resource::<WasPressed>()?.0);
    for flock in Flock::ALL {
        sum.add(world.resource::<Census>()?.alive(flock));
    }
    for (_, count) in world.resource::<Tally>()?.named() {
        sum.add(count);
    }

    for (entity, position, velocity) in &world.query::<(Entity, &Position, &Velocity)>() {
        sum.add(entity.to_bits());
        sum.add_floats(position.0.to_array());
        sum.add_floats(velocity.0.to_array());
    }
    let boids = world.query::<(&Flock, &Mood, &Tint, &Stamina, Has<Tired>, Option<&Young>)>();
    for (&flock, &mood, &Tint([red, green, blue]), stamina, tired, young) in &boids {
        sum.add(u32::from_le_bytes([
            flock as u8,
            mood as u8,
            tired.into(),
            young.is_some().into(),
        ]));
        sum.add(u32::from_le_bytes([red, green, blue, 0]));
        sum.add_floats([stamina.0, young.map_or(0.0, |young| young.0)]);
    }
    for predator in &world.query::<&Predator>() {
        sum.add(predator.prey as u8);
        sum.add(predator.meals);
    }
    Ok(sum)
}
