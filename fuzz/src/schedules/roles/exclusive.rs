//! Systems that take the whole world.

use warpweft_ecs::System;
use warpweft_ecs::prelude::*;

use super::commands::sign;
use crate::schedules::actor::Actor;
use crate::schedules::contents::{Gold, Mass, Number, PING, Red, Signal, Spark, mix};
use crate::schedules::scenario::SETS;

/// Moves rows in the middle of a phase, and adds to its commands and events.
pub(super) fn meddle(actor: Actor) -> System {
    let system = move |world: &mut World| {
        actor.play(|| {
            let rows = world.query::<(Entity, &Mass)>();
            let seen = rows.iter().fold(actor.salt, |seen, (_, mass)| mix(seen, mass.0));
            let picked = rows.iter().filter(|(_, mass)| actor.picks(mass.0, 24));
            for (entity, mass) in Vec::from_iter(picked.map(|(entity, mass)| (entity, mass.0))) {
                match mass % 3 {
                    0 => world.despawn(entity),
                    1 => world.insert(entity, (Red, Spark(seen))),
                    _ => world.get_mut::<Mass>(entity).map(|mass| mass.stir(seen)),
                }
                .expect("it has just been walked");
            }
            let entity = world.spawn((Mass(seen), Spark(!seen)));
            world.send(Signal::<PING> { entity, value: seen });
            world.resource_mut::<Gold>().expect("it is never removed").stir(seen);
            sign(&mut world.commands(), seen);
            seen
        })
    };
    system.into_system()
}

/// Switches a set on or off in the middle of a phase.
pub(super) fn switch(actor: Actor) -> System {
    let system = move |world: &mut World, mut runs: Local<u64>| {
        actor.play(|| {
            *runs += 1;
            let set = SETS[actor.salt as usize % SETS.len()];
            // A set with no members is refused.
            world.set_system_enabled(set, runs.is_multiple_of(2)).is_ok().into()
        })
    };
    system.into_system()
}
