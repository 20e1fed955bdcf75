//! The game's events and deferred changes, for libraries that have no events.
//!
//! Their command buffers are slower than gathering ids and making direct calls, so they do that.

use crate::ecs::components::{Burning, Frozen, Store};
use crate::ecs::frame_rules::{Hit, Tally};
use crate::ecs::store::Holds;

/// What a game keeps beside its world.
pub(super) struct Ledger<Id> {
    pub(super) frame: u64,
    pub(super) tally: Tally,
    pub(super) hits: Vec<Hit<Id>>,
    pub(super) ignited: Vec<Id>,
    pub(super) doused: Vec<Id>,
    pub(super) frozen: Vec<Id>,
    pub(super) thawed: Vec<Id>,
    pub(super) expired: Vec<Id>,
}

impl<Id> Ledger<Id> {
    pub(super) fn new() -> Self {
        Self {
            frame: 0,
            tally: Tally::default(),
            hits: Vec::new(),
            ignited: Vec::new(),
            doused: Vec::new(),
            frozen: Vec::new(),
            thawed: Vec::new(),
            expired: Vec::new(),
        }
    }

    /// Makes the changes gathered so far.
    pub(super) fn flush(&mut self, world: &mut impl Store<Id = Id>) {
        self.ignited.drain(..).for_each(|id| world.attach(id, Burning));
        self.doused.drain(..).for_each(|id| Holds::<Burning>::detach(world, id));
        self.frozen.drain(..).for_each(|id| world.attach(id, Frozen));
        self.thawed.drain(..).for_each(|id| Holds::<Frozen>::detach(world, id));
        self.expired.drain(..).for_each(|id| world.destroy(id));
    }
}
