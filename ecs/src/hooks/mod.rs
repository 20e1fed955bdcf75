//! What must happen when a component comes or goes: required components, links, observers, and the
//! limits on presentation.
//!
//! An operation that touches none of these takes the typed path in storage, after one test. Any
//! other is *diverted* here, where its values travel in a [`Parcel`]. Both paths give the same ids,
//! rows and ticks, so turning an observer on changes nothing that the observer does not.

#[cfg(feature = "serde")]
mod arrivals;
mod despawn;
mod lifecycle;
mod links;
mod observers;
mod route;
mod rules;
mod subtree;

use alloc::{boxed::Box, vec::Vec};

pub use lifecycle::{OnAdd, OnRemove, OnReplace, Removed};
pub(crate) use observers::NESTING_LIMIT;
pub use rules::Rules;
pub(crate) use rules::{Linkage, Requirement};

use crate::storage::{ComponentId, Parcel};
use crate::{Bundle, Bus, Entity, World};
use lifecycle::Watcher;

#[derive(Default)]
pub(crate) struct Hooks {
    pub(crate) bus: Bus<World>,
    /// By component id, for the types that have been observed or whose removals have been read.
    watchers: Vec<Option<Watcher>>,
    #[expect(clippy::vec_box, reason = "one is taken and put back for every operation")]
    spare_errands: Vec<Box<Errand>>,
    /// The buffer that a recursive despawn keeps its path in.
    path: Vec<despawn::Doomed>,
    /// The buffers that list a tree which nothing observes, and its members yet to be listed.
    subtree: Vec<Entity>,
    unlisted: Vec<Entity>,
    /// The indices of the entities that the latest diverted batch made.
    batch: Vec<u32>,
}

/// One diverted operation. Observers may start others, so each has buffers of its own.
#[derive(Default)]
pub(crate) struct Errand {
    pub(crate) parcel: Parcel,
    notices: Vec<Notice>,
}

/// A change that is to be told, once the world is whole.
#[derive(Clone, Copy)]
struct Notice {
    entity: Entity,
    component: ComponentId,
    change: Change,
}

/// With the pocket of the parcel that holds the old value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    Added,
    Replaced(usize),
    Removed(usize),
}

impl World {
    /// Whether removing `B` must go through the hooks.
    #[inline(always)]
    pub(crate) fn diverts<B: Bundle>(&mut self) -> bool {
        #[inline(never)]
        fn ask<B: Bundle>(world: &mut World) -> bool {
            world.edges.is_hooked::<B>(&mut world.storage) || world.is_presenting()
        }
        // A type's rules may hook it, and the world may be yet to meet them.
        (B::ANY_RULED || self.storage.registry.may_hook) && {
            core::hint::cold_path();
            ask::<B>(self)
        }
    }

    /// Whether spawning or inserting `B` must.
    #[inline(always)]
    pub(crate) fn diverts_insert<B: Bundle>(&mut self) -> bool {
        B::ANY_RULED || self.diverts::<B>()
    }

    /// Whether despawning the entity must.
    #[inline(always)]
    pub(crate) fn diverts_despawn(&self, entity: Entity) -> bool {
        #[inline(never)]
        fn ask(world: &World, entity: Entity) -> bool {
            world.contains(entity)
                && (world.storage.is_hooked(entity.index()) || world.is_presenting())
        }
        self.storage.registry.may_hook && {
            core::hint::cold_path();
            ask(self, entity)
        }
    }

    /// Lends an empty errand, and afterwards drops the values that are left in it.
    #[inline]
    pub(crate) fn with_errand<T>(&mut self, run: impl FnOnce(&mut World, &mut Errand) -> T) -> T {
        let mut errand = self.hooks.spare_errands.pop().unwrap_or_default();
        let outcome = run(self, &mut errand);
        errand.notices.clear();
        errand.parcel.clear();
        self.hooks.spare_errands.push(errand);
        outcome
    }
}
