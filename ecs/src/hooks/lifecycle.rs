//! The events that a component's coming and going make.

use core::any::TypeId;
use core::fmt;
use core::marker::PhantomData;
use core::mem::ManuallyDrop;

use super::{Change, Errand, Linkage};
use crate::storage::{ComponentId, ComponentInfo};
use crate::support::unwind::finally;
use crate::{Bus, Component, Entity, Event, Handling, Inspect, World};

/// Emitted to [observers](World::on) once an entity has gained a `C`.
pub struct OnAdd<C> {
    /// The entity, which has the whole bundle by now.
    pub entity: Entity,
    component: PhantomData<fn() -> C>,
}

/// Emitted to [observers](World::on) once an entity's `C` has been replaced by inserting another.
#[derive(Debug)]
#[non_exhaustive]
pub struct OnReplace<C> {
    /// The entity, which has the new value by now.
    pub entity: Entity,
    /// The value that it had.
    pub old: C,
}

/// Emitted to [observers](World::on) once an entity has lost its `C`, or has been despawned with
/// one.
#[derive(Debug)]
#[non_exhaustive]
pub struct OnRemove<C> {
    /// The entity. If it was despawned it is no longer alive, and its parent still is.
    pub entity: Entity,
    /// The value that it had.
    pub old: C,
}

/// Tells an [`EventReader`](crate::EventReader) that an entity lost its `C`, or was despawned with
/// one. Removals are recorded from when the first such reader is added, and published at once.
///
/// ```
/// # use warpweft_ecs::prelude::*;
/// # #[derive(Component)] struct Shield;
/// fn shatter(mut lost: EventReader<Removed<Shield>>) {
///     for removed in lost.read() {
///         println!("{} is open to attack", removed.entity);
///     }
/// }
/// # World::new().add_system(shatter);
/// ```
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct Removed<C> {
    /// The entity, which may be dead by now, or have another `C`.
    pub entity: Entity,
    #[cfg_attr(feature = "serde", serde(skip))]
    component: PhantomData<fn() -> C>,
}

macro_rules! observable {
    ($($Event:ident),*) => {$(
        impl<C: Component> Event for $Event<C> {
            fn announce(world: &mut World) {
                world.watch::<C>();
            }
        }
    )*};
}
observable!(OnAdd, OnReplace, OnRemove);

impl<C: Component> Event for Removed<C> {
    fn handling() -> Handling<Self> {
        Handling::<Self>::new()
            .filed_with(&C::handling())
            .with_copy()
            .with_checksum_fn(|removed, sum| removed.entity.checksum(sum))
    }

    fn announce(world: &mut World) {
        let channel = world.channels.register::<Self>();
        world.watch::<C>().removals = Some(channel);
        world.refresh_hooks();
    }
}

macro_rules! names_an_entity {
    ($($Event:ident),*) => {$(
        impl<C> $Event<C> {
            pub(crate) fn new(entity: Entity) -> Self {
                Self { entity, component: PhantomData }
            }
        }

        impl<C> Clone for $Event<C> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<C> Copy for $Event<C> {}

        impl<C> fmt::Debug for $Event<C> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($Event)).field(&self.entity).finish()
            }
        }
    )*};
}
names_an_entity!(OnAdd, Removed);

/// How the changes to one component type are told.
#[derive(Clone, Copy)]
pub(super) struct Watcher {
    tell: unsafe fn(&mut World, Entity, Change, &Errand, bool),
    /// The types of its three events.
    topics: [TypeId; 3],
    /// The channel of its removals, once they have had a reader.
    removals: Option<usize>,
}

impl Watcher {
    fn is_heeded(&self, bus: &Bus<World>) -> bool {
        self.removals.is_some() || self.topics.iter().any(|&topic| bus.is_heard(topic))
    }
}

impl World {
    /// Whether anything observes a component, or reads its removals.
    pub(super) fn is_watched(&self, ComponentId(id): ComponentId) -> bool {
        let watcher = self.hooks.watchers.get(id as usize).and_then(Option::as_ref);
        watcher.is_some_and(|watcher| watcher.is_heeded(&self.hooks.bus))
    }

    /// The channel in which a component's removals are recorded, if they are.
    pub(crate) fn removals_channel(&self, ComponentId(id): ComponentId) -> Option<usize> {
        self.hooks.watchers.get(id as usize)?.as_ref()?.removals
    }

    fn watch<C: Component>(&mut self) -> &mut Watcher {
        let ComponentId(id) = self.storage.registry.register(ComponentInfo::of::<C>());
        let watchers = &mut self.hooks.watchers;
        watchers.resize(watchers.len().max(id as usize + 1), None);
        watchers[id as usize].get_or_insert(Watcher {
            tell: tell::<C>,
            topics: [
                TypeId::of::<OnAdd<C>>(),
                TypeId::of::<OnReplace<C>>(),
                TypeId::of::<OnRemove<C>>(),
            ],
            removals: None,
        })
    }

    /// Hooks the components that are watched now, and frees those that no longer are.
    pub(crate) fn refresh_hooks(&mut self) {
        let (registry, mut changed) = (&mut self.storage.registry, false);
        for (id, watcher) in (0..).map(ComponentId).zip(&self.hooks.watchers) {
            let Some(watcher) = watcher else { continue };
            let hooked = watcher.is_heeded(&self.hooks.bus)
                || !matches!(registry[id].linkage, Linkage::None);
            changed |= core::mem::replace(&mut registry[id].hooked, hooked) != hooked;
        }
        if changed {
            registry.may_hook = true;
            self.storage.spread_hooks(&mut self.edges);
        }
    }

    /// Tells the changes that were noted, in order.
    pub(super) fn tell(&mut self, errand: &Errand) {
        let id = self.id;
        for notice in &errand.notices {
            // An observer may put another world here, where these ids mean other types.
            if self.id == id
                && let Some(&Some(watcher)) = self.hooks.watchers.get(notice.component.0 as usize)
            {
                let removals = watcher.removals.is_some();
                // SAFETY: the watcher and the notice's pocket are of one component.
                unsafe { (watcher.tell)(self, notice.entity, notice.change, errand, removals) };
            }
        }
    }
}

/// # Safety
/// The pocket that `change` names must be for a `C`.
unsafe fn tell<C: Component>(
    world: &mut World,
    entity: Entity,
    change: Change,
    errand: &Errand,
    removals: bool,
) {
    // The event borrows the old value from the parcel. Observers can change it through a shared
    // reference, so it is written back.
    macro_rules! with_old {
        ($Event:ident, $pocket:expr) => {{
            let place = errand.parcel.value($pocket).expect("the old value is there").cast::<C>();
            // SAFETY: the caller's promise, and there is one owner before and after.
            unsafe {
                let event = ManuallyDrop::new($Event { entity, old: place.read() });
                world.raise::<$Event<C>>(&finally(event, |event| place.copy_from(&event.old, 1)));
            }
        }};
    }
    match change {
        Change::Added => world.raise(&OnAdd::<C>::new(entity)),
        Change::Replaced(pocket) => with_old!(OnReplace, pocket),
        Change::Removed(pocket) => {
            if removals {
                world.send_at_once(Removed::<C>::new(entity));
            }
            with_old!(OnRemove, pocket)
        }
    }
}
