//! Systems whose walks are shared among threads. None panics inside a walk, which is outside the
//! promise.

use warpweft_ecs::prelude::*;
use warpweft_ecs::{QueryFilter, System};

use super::commands::sign;
use crate::schedules::actor::Actor;
use crate::schedules::contents::{Flag, Heat, Mass, Number, Part, Signal, Speed, mix};

/// The shortest range, which gives the most.
const RANGE: usize = 64;

pub(super) fn write<C: Part, F: QueryFilter>(actor: Actor) -> System {
    let system = move |mut rows: Query<Mut<C>, F>| {
        actor.play(|| {
            rows.par().with_range(RANGE).for_each(|mut c| {
                actor.dawdle(c.get());
                if !actor.picks(c.get(), 4) {
                    c.stir(actor.salt);
                }
            });
            rows.count() as u64
        })
    };
    system.into_system()
}

/// What it writes depends on where each slice starts and ends.
pub(super) fn slices(actor: Actor) -> System {
    let system = move |mut rows: Query<(&Mass, &mut Heat)>| {
        actor.play(|| {
            rows.par().with_range(RANGE).for_each_slice(|(masses, heats)| {
                let sum = masses.iter().fold(actor.salt, |sum, mass| mix(sum, mass.0));
                heats.iter_mut().for_each(|heat| heat.stir(sum));
            });
            rows.count() as u64
        })
    };
    system.into_system()
}

/// Writes commands and events from every range.
pub(super) fn emit<C: Part, F: QueryFilter, const CHANNEL: u8>(actor: Actor) -> System {
    let system = move |mut rows: Query<(Entity, &mut C), F>,
                       queue: &mut CommandQueue,
                       mut signals: EventWriter<Signal<CHANNEL>>| {
        actor.play(|| {
            let walk = rows.par().with_range(RANGE);
            walk.for_each_into((queue, &mut signals), |(entity, c), (queue, signals)| {
                c.stir(actor.salt);
                let value = c.get();
                actor.dawdle(value);
                match value % 48 {
                    0 => queue.spawn_anonymous((Mass(value), Speed(!value))),
                    1 => queue.despawn(entity),
                    2 => queue.insert(entity, Flag),
                    3 => queue.remove::<Heat>(entity),
                    4..8 => sign(queue, value),
                    8..14 => signals.push(Signal { entity, value }),
                    _ => {}
                }
            });
            rows.count() as u64
        })
    };
    system.into_system()
}

/// Writes to a list and to `Commands`, in ranges of the default size.
pub(super) fn collect<C: Part>(actor: Actor) -> System {
    let system = move |mut rows: Query<(Entity, &C)>,
                       mut commands: Commands,
                       mut values: Scratch<Vec<u64>>| {
        actor.play(|| {
            values.clear();
            rows.par().for_each_into(
                (&mut commands, &mut *values),
                |(entity, c), (queue, list)| {
                    actor.dawdle(c.get());
                    list.push(c.get());
                    if actor.picks(c.get(), 16) {
                        queue.remove::<C>(entity);
                    }
                },
            );
            let seen = values.iter().copied().fold(0, mix);
            mix(seen, commands.spawn(C::new(seen)).to_bits())
        })
    };
    system.into_system()
}

/// `mix` is neither associative nor commutative, so any other split or order gives another result.
pub(super) fn fold<C: Part, R: Number + Resource>(actor: Actor) -> System {
    let system = move |mut rows: Query<&C>, mut resource: ResMut<R>| {
        actor.play(|| {
            let step = |seen, c: &C| {
                actor.dawdle(c.get());
                mix(seen, c.get())
            };
            resource.stir(rows.par().with_range(RANGE).fold(|| actor.salt, step, mix));
            resource.get()
        })
    };
    system.into_system()
}
