//! Systems that queue commands.

use warpweft_ecs::System;
use warpweft_ecs::prelude::*;

use crate::ledger::plant_panic;
use crate::schedules::actor::Actor;
use crate::schedules::contents::{Flag, Journal, Number, Omen, Part, Red, Speed, Target, mix};

/// Queues a closure that leaves its place among all such closures in the `Journal`.
pub(super) fn sign(queue: &mut CommandQueue, value: u64) {
    queue.run(move |world| world.resource_mut::<Journal>().map(|journal| journal.stir(value)));
}

/// Calls `act` for one row in `odds`, and returns a digest of those rows.
fn for_some<C: Part>(
    actor: &Actor,
    rows: &Query<(Entity, &C)>,
    odds: u64,
    mut act: impl FnMut(Entity, u64),
) -> u64 {
    let values = rows.iter().map(|(entity, c)| (entity, mix(c.get(), actor.salt)));
    values.filter(|&(_, value)| actor.picks(value, odds)).fold(0, |seen, (entity, value)| {
        act(entity, value);
        mix(seen, value)
    })
}

/// Reserves ids, and stores them.
pub(super) fn breed<C: Part>(actor: Actor) -> System {
    let system = move |rows: Query<(Entity, &C)>, mut commands: Commands| {
        actor.play(|| {
            let first = commands.spawn(Speed(actor.salt));
            let seen = for_some(&actor, &rows, 32, |parent, value| {
                let child = commands.spawn((C::new(value), Speed(!value), Target(parent)));
                commands.insert(parent, Target(child));
            });
            sign(&mut commands, seen);
            mix(seen, first.to_bits())
        })
    };
    system.into_system()
}

pub(super) fn cull<C: Part>(actor: Actor) -> System {
    let system = move |rows: Query<(Entity, &C)>, mut commands: Commands| {
        actor.play(|| for_some(&actor, &rows, 24, |entity, _| commands.despawn(entity)))
    };
    system.into_system()
}

/// Queues a run of inserts and then a run of removals, which can be applied as batches.
pub(super) fn dress<By: Part, C: Part>(actor: Actor) -> System {
    let system = move |rows: Query<(Entity, &By)>, queue: &mut CommandQueue| {
        actor.play(|| {
            let seen =
                for_some(&actor, &rows, 5, |entity, value| queue.insert(entity, C::new(value)));
            sign(queue, seen);
            mix(seen, for_some(&actor, &rows, 7, |entity, _| queue.remove::<C>(entity)))
        })
    };
    system.into_system()
}

/// Moves entities between queries that a filter keeps apart.
pub(super) fn paint<By: Part>(actor: Actor) -> System {
    let system = move |rows: Query<(Entity, &By)>, queue: &mut CommandQueue| {
        actor.play(|| {
            for_some(&actor, &rows, 6, |entity, value| match value % 4 {
                0 => queue.insert(entity, Red),
                1 => queue.remove::<Red>(entity),
                2 => queue.insert(entity, (Red, Flag)),
                _ => queue.remove::<Flag>(entity),
            })
        })
    };
    system.into_system()
}

/// Despawns targets, some of which are dead already.
pub(super) fn hunt(actor: Actor) -> System {
    let system = move |targets: Query<&Target>, queue: &mut CommandQueue| {
        actor.play(|| {
            let picked = targets.iter().filter(|target| actor.picks(target.0.to_bits(), 16));
            picked.fold(0, |seen, target| {
                queue.despawn(target.0);
                mix(seen, target.0.to_bits())
            })
        })
    };
    system.into_system()
}

/// Takes turns among the commands that name no entity. It conflicts with no ordinary system.
pub(super) fn conjure(actor: Actor) -> System {
    let system = move |queue: &mut CommandQueue, mut runs: Local<u64>| {
        actor.play(|| {
            *runs += 1;
            let value = mix(actor.salt, *runs);
            match value % 7 {
                0 => queue.insert_resource(Omen(value)),
                1 => queue.remove_resource::<Omen>(),
                2 => queue.spawn_batch([Speed(value); 3]),
                3 => queue.insert_where::<With<Flag>>(Red),
                4 => queue.remove_where::<With<Red>, Flag>(),
                5 => queue.run(move |world| sign(&mut world.commands(), !value)),
                _ => queue.run::<()>(|_| plant_panic()),
            }
            sign(queue, value);
            value
        })
    };
    system.into_system()
}
