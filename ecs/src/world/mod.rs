//! The world, with its methods in a file a topic.

mod activity;
mod entities;
mod events;
mod flush;
mod queries;
mod query_wide;
mod resources;
mod settings;
mod stats;
mod systems;

use alloc::boxed::Box;
use core::fmt;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub use stats::Stats;
pub(crate) use systems::Driver;

use crate::event::Channels;
use crate::guard::Guard;
use crate::hooks::Hooks;
use crate::resource::Resources;
use crate::rollback::History;
use crate::schedule::{PhaseState, Times};
use crate::state::Transitions;
use crate::storage::{Edges, Storage};
use crate::support::Watch;
use crate::system::Roster;
use crate::threads::Host;
use crate::{CommandQueue, Error};

/// Entities and their components, resources, events, and the state of the systems that run on them.
///
/// Every order that a world shows (of ids, rows, commands and events) depends only on the sequence
/// of operations made on it.
#[derive(Default)]
pub struct World {
    pub(crate) id: WorldId,
    /// Renewed whenever the entities are replaced wholesale, which ends every reservation of an id.
    pub(crate) era: WorldId,
    pub(crate) storage: Storage,
    pub(crate) edges: Edges,
    pub(crate) resources: Resources,
    pub(crate) channels: Channels,
    pub(crate) roster: Roster,
    pub(crate) hooks: Hooks,
    pub(crate) history: History,
    pub(crate) transitions: Transitions,
    pub(crate) activity: activity::Activity,
    pub(crate) queue: CommandQueue,
    /// Takes the place of `queue` while that is being applied.
    spare_queue: CommandQueue,
    query_cache: queries::QueryCache,
    selection: query_wide::Selection,
    /// The systems that `update` runs. They are out of the world while it does.
    own_phase: Option<Box<PhaseState>>,
    /// Live during an update. If a system moves the world elsewhere, it lapses with the systems.
    updating: Watch,
    pub(crate) driver: Driver,
    pub(crate) guard: Guard,
    pub(crate) host: Host,
    pub(crate) times: Option<Times>,
}

impl World {
    /// An empty world.
    pub fn new() -> Self {
        Self::default()
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("World").field(&self.stats()).finish()
    }
}

/// Tells worlds apart, so that what caches one world's pointers is never used on another. The
/// default is a new id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WorldId(usize);

impl Default for WorldId {
    fn default() -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        Self(
            NEXT.fetch_update(Relaxed, Relaxed, |id| id.checked_add(1))
                .expect("world ids have run out"),
        )
    }
}

impl WorldId {
    #[inline]
    pub(crate) fn expect(self, owner: WorldId, what: &'static str) -> Result<(), Error> {
        if self == owner { Ok(()) } else { Err(Error::WrongWorld { what }) }
    }
}
