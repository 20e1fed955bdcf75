//! Systems that touch only components.

use warpweft_ecs::prelude::*;
use warpweft_ecs::{QueryFilter, System};

use crate::ledger::plant_panic;
use crate::schedules::actor::Actor;
use crate::schedules::contents::{Part, Red, Target, mix};

pub(super) fn read<C: Part, F: QueryFilter>(actor: Actor) -> System {
    let system = move |rows: Query<(Entity, &C), F>| {
        actor.play(|| {
            rows.iter().fold(0, |seen, (entity, c)| mix(mix(seen, entity.to_bits()), c.get()))
        })
    };
    system.into_system()
}

/// Marks every row.
pub(super) fn write<C: Part, F: QueryFilter>(actor: Actor) -> System {
    let system = move |mut rows: Query<&mut C, F>, mut runs: Local<u64>| {
        actor.play(|| {
            *runs += 1;
            rows.for_each(|c| c.stir(actor.salt ^ *runs));
            mix(*runs, rows.count() as u64)
        })
    };
    system.into_system()
}

/// Marks only some rows, so that neighbours have different marks.
pub(super) fn blend<From: Part, To: Part>(actor: Actor) -> System {
    let system = move |mut rows: Query<(Option<&From>, Mut<To>)>| {
        actor.play(|| {
            rows.iter_mut().fold(0, |seen, (from, mut to)| {
                let value = from.map_or(seen, |from| from.get());
                if actor.picks(value, 3) {
                    to.stir(value);
                }
                mix(seen, value)
            })
        })
    };
    system.into_system()
}

/// Writes to other entities than those that it walks.
pub(super) fn follow<From: Part, To: Part>(actor: Actor) -> System {
    let system = move |rows: Query<(&From, &Target)>, mut targets: Query<&mut To>| {
        actor.play(|| {
            rows.iter().fold(0, |seen, (from, target)| {
                let found = targets.get_mut(target.0).map(|to| to.stir(from.get()));
                mix(seen, found.is_ok().into())
            })
        })
    };
    system.into_system()
}

/// Has queries that overlap.
pub(super) fn level<C: Part>(actor: Actor) -> System {
    let system = move |mut set: QuerySet<(Query<&C>, Query<&mut C, With<Red>>)>| {
        actor.play(|| {
            let seen = set.q0().iter().fold(0, |seen, c| mix(seen, c.get()));
            set.q1().for_each(|c| c.stir(seen));
            seen
        })
    };
    system.into_system()
}

/// Often panics in the middle of its walk.
pub(super) fn stumble<C: Part>(actor: Actor) -> System {
    let system = move |mut rows: Query<&mut C>| {
        actor.play(|| {
            for c in &mut rows {
                c.stir(actor.salt);
                if actor.picks(c.get(), 256) {
                    plant_panic();
                }
            }
            0
        })
    };
    system.into_system()
}
