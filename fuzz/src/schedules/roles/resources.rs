//! Systems that touch resources.

use warpweft_ecs::System;
use warpweft_ecs::prelude::*;

use crate::schedules::actor::Actor;
use crate::schedules::contents::{Number, Part, mix};

pub(super) fn read<R: Number + Resource>(actor: Actor) -> System {
    let system = move |resource: Option<Res<R>>| {
        let marks = |r: &Res<R>| u64::from(r.is_added()) << 1 | u64::from(r.is_changed());
        actor.play(|| resource.map_or(0, |resource| mix(resource.get(), marks(&resource))))
    };
    system.into_system()
}

/// Leaves the resource unmarked in some runs.
pub(super) fn write<R: Number + Resource>(actor: Actor) -> System {
    let system = move |mut resource: ResMut<R>, mut history: Local<u64>| {
        actor.play(|| {
            *history = mix(*history, resource.get() ^ u64::from(resource.is_changed()));
            if !actor.picks(!*history, 4) {
                resource.stir(actor.salt);
            }
            *history
        })
    };
    system.into_system()
}

pub(super) fn gather<C: Part, R: Number + Resource>(actor: Actor) -> System {
    let system = move |rows: Query<&C, Changed<C>>, mut resource: ResMut<R>| {
        actor.play(|| {
            rows.iter().for_each(|c| resource.stir(c.get()));
            resource.get()
        })
    };
    system.into_system()
}

pub(super) fn scatter<R: Number + Resource, C: Part>(actor: Actor) -> System {
    let system = move |resource: Res<R>, mut rows: Query<&mut C>| {
        actor.play(|| {
            rows.for_each(|c| c.stir(resource.get()));
            resource.get()
        })
    };
    system.into_system()
}
