use alloc::{sync::Arc, vec::Vec};
use core::fmt;

use crate::bus::Listeners;
use crate::entity::Turnover;
use crate::event::SavedChannel;
use crate::resource::SavedResource;
use crate::storage::SavedStorage;
use crate::support::Token;
use crate::system::SavedSystem;
use crate::world::WorldId;
use crate::{Entity, Error, World};

/// A copy of a world, to go back to. After a restore, the same inputs give the same ids, order,
/// events and checksum as a run that never left.
///
/// It holds the entities and their order, the resources, the events, which observers are present,
/// and each system's cursors, ticks, locals and enabled flag. Many can be alive, and each can be
/// restored any number of times, in any order, to the world that it came from.
///
/// ```
/// # use warpweft_ecs::prelude::*;
/// #[derive(Component, Clone, Copy)]
/// struct Health(u32);
///
/// let mut world = World::new();
/// let hero = world.spawn(Health(10));
/// let before = world.checkpoint()?;
/// world.despawn(hero)?;
/// assert_eq!(world.restore(&before)?.revived(), [hero]);
/// assert_eq!(world.get::<Health>(hero)?.0, 10);
/// # Ok::<(), warpweft_ecs::Error>(())
/// ```
#[derive(Default)]
pub struct Checkpoint {
    pub(crate) scoped: bool,
    /// `None` unless everything below is one whole copy.
    pub(crate) world: Option<WorldId>,
    pub(crate) step: u64,
    pub(crate) storage: SavedStorage,
    /// By the world's index of each. Those past the end were absent, or empty.
    pub(crate) resources: Vec<SavedResource>,
    pub(crate) channels: Vec<SavedChannel>,
    pub(crate) systems: Vec<SavedSystem>,
    pub(crate) observers: Listeners<World>,
    /// Lets the world know how far back it can still be sent.
    pub(super) alive: Token,
}

impl Checkpoint {
    /// An empty checkpoint that will hold the state of every system. This is the default.
    pub fn whole() -> Self {
        Self::default()
    }

    /// An empty checkpoint that will leave out the state of the
    /// [presentation](crate::Phase::presentation)'s systems, and of every
    /// [`EventCursor`](crate::EventCursor). All entities, resources and events roll back still.
    pub fn scoped() -> Self {
        Self { scoped: true, ..Self::default() }
    }

    /// The world's [step](World::set_step) when it was saved, or `None` while it is empty.
    pub fn step(&self) -> Option<u64> {
        self.world.map(|_| self.step)
    }
}

impl fmt::Debug for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Checkpoint");
        fields.field("scoped", &self.scoped).field("step", &self.step()).finish_non_exhaustive()
    }
}

/// The entities that a restore brought back, and those that it ended, in order of index.
#[derive(Clone, Debug)]
pub struct Restored(Arc<Turnover>);

impl Restored {
    /// They lack their left-out components.
    pub fn revived(&self) -> &[Entity] {
        &self.0.revived
    }

    /// Their handles may come to match new entities: a replay hands out the same ids again.
    pub fn removed(&self) -> &[Entity] {
        &self.0.removed
    }
}

/// # Checkpoints
impl World {
    /// A new [whole](Checkpoint::whole) checkpoint of the world as it is.
    ///
    /// # Errors
    /// As for [`checkpoint_into`](Self::checkpoint_into).
    pub fn checkpoint(&mut self) -> Result<Checkpoint, Error> {
        let mut checkpoint = Checkpoint::whole();
        self.checkpoint_into(&mut checkpoint).map(|()| checkpoint)
    }

    /// Copies the world into `checkpoint`, reusing its memory. Columns of `Copy` types go at the
    /// speed of `memcpy`. If a `Clone` panics, the checkpoint is left empty.
    ///
    /// # Errors
    /// [`Error::NotAtRest`], [`Error::PendingCommands`], [`Error::NotCloneable`] or
    /// [`Error::CannotLeaveOut`]. The checkpoint then keeps what it held.
    pub fn checkpoint_into(&mut self, checkpoint: &mut Checkpoint) -> Result<(), Error> {
        self.expect_at_rest()?;
        self.expect_copyable()?;
        checkpoint.world = None;
        self.storage.save(&mut checkpoint.storage);
        self.resources.save(&mut checkpoint.resources);
        self.channels.save(&mut checkpoint.channels, checkpoint.scoped);
        // SAFETY: the world is at rest.
        unsafe { self.roster.save(&mut checkpoint.systems, checkpoint.scoped) };
        checkpoint.observers.assign(&self.hooks.bus.listeners);
        (checkpoint.world, checkpoint.step) = (Some(self.id), self.step());
        self.note_checkpoint(checkpoint);
        Ok(())
    }

    /// Makes the world what it was when `checkpoint` was saved. No observer is called.
    ///
    /// Which systems there are is not rolled back: one added since starts afresh, and one removed
    /// stays so. If a `Clone` or a destructor panics, the world is left with values from both
    /// times, until a restore succeeds.
    ///
    /// # Errors
    /// [`Error::EmptyCheckpoint`], [`Error::WrongWorld`], [`Error::NotAtRest`] or
    /// [`Error::PendingCommands`], before any change.
    pub fn restore(&mut self, checkpoint: &Checkpoint) -> Result<Restored, Error> {
        self.id.expect(checkpoint.world.ok_or(Error::EmptyCheckpoint)?, "checkpoint")?;
        self.expect_at_rest()?;
        self.era = WorldId::default();
        self.set_step(checkpoint.step);
        self.hooks.bus.listeners.assign(&checkpoint.observers);
        self.refresh_hooks();
        if Arc::get_mut(&mut self.history.turnover).is_none() {
            self.history.turnover = Arc::default();
        }
        let turnover = Arc::get_mut(&mut self.history.turnover).expect("it is not shared");
        // SAFETY: the checkpoint is a whole copy of this world, which is at rest.
        unsafe {
            self.storage.restore(&checkpoint.storage, turnover);
            self.resources.restore(&checkpoint.resources);
            self.channels.restore(&checkpoint.channels, checkpoint.scoped);
            self.roster.restore(&checkpoint.systems, checkpoint.scoped, &mut self.channels);
        }
        Ok(Restored(self.history.turnover.clone()))
    }
}
