//! Systems that send and read events.

use warpweft_ecs::System;
use warpweft_ecs::prelude::*;

use crate::schedules::actor::Actor;
use crate::schedules::contents::{PING, PONG, Part, Signal, mix};

pub(super) fn announce<C: Part, const CHANNEL: u8>(actor: Actor) -> System {
    let system = move |rows: Query<(Entity, &C)>, mut signals: EventWriter<Signal<CHANNEL>>| {
        actor.play(|| {
            let picked = rows.iter().filter(|(_, c)| actor.picks(c.get(), 8));
            picked.fold(0, |seen, (entity, c)| {
                signals.send(Signal { entity, value: c.get() ^ actor.salt });
                mix(seen, c.get())
            })
        })
    };
    system.into_system()
}

/// Reads only a few events in each run, and so falls behind.
pub(super) fn listen<const CHANNEL: u8>(actor: Actor) -> System {
    let system = move |mut signals: EventReader<Signal<CHANNEL>>| {
        actor.play(|| {
            let backlog = mix(signals.take_missed(), signals.len() as u64);
            signals.read().take(10).fold(backlog, |seen, signal| mix(seen, signal.value))
        })
    };
    system.into_system()
}

pub(super) fn relay(actor: Actor) -> System {
    let system = move |mut pings: EventReader<Signal<PING>>,
                       mut pongs: EventWriter<Signal<PONG>>| {
        actor.play(|| {
            pings.read().fold(actor.salt, |seen, ping| {
                pongs.send(Signal { entity: ping.entity, value: seen });
                mix(seen, ping.value)
            })
        })
    };
    system.into_system()
}

/// Makes the order of events part of the world.
pub(super) fn absorb<C: Part, const CHANNEL: u8>(actor: Actor) -> System {
    let system = move |mut signals: EventReader<Signal<CHANNEL>>, mut rows: Query<&mut C>| {
        actor.play(|| {
            signals.read().fold(0, |seen, signal| {
                _ = rows.get_mut(signal.entity).map(|c| c.stir(seen));
                mix(seen, signal.value)
            })
        })
    };
    system.into_system()
}
