//! Events: sent during a phase, published when it ends, and read once by every reader.

mod buffers;
mod channel;
mod channels;
mod journal;
mod reader;
mod saved;
mod steps;

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

pub(crate) use channels::{Channels, CursorId};
pub use reader::{EventIter, EventReader};
pub(crate) use saved::SavedChannel;
#[cfg(feature = "serde")]
pub(crate) use {saved::SavedCursor, steps::Mark};

use crate::support::Token;
use crate::world::WorldId;
use crate::{Error, Handling, Output, World};

/// A message between systems. Derive it for any `Send + Sync + 'static` type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an event",
    note = "add `#[derive(Event)]` to it"
)]
pub trait Event: Send + Sync + Sized + 'static {
    /// How a world copies it, and what presentation knows it by.
    fn handling() -> Handling<Self> {
        Handling::new()
    }

    /// Called when it gains a reader or an observer, for an event that the world itself makes.
    #[doc(hidden)]
    fn announce(_world: &mut World) {}
}

/// A system parameter that sends events. Readers see them once this phase has ended.
///
/// Systems that write one type of event run one after another, which fixes the events' order.
pub struct EventWriter<'w, E> {
    pub(crate) pending: &'w mut Vec<E>,
}

impl<E> EventWriter<'_, E> {
    /// Sends one event.
    #[inline]
    pub fn send(&mut self, event: E) {
        self.pending.push(event);
    }

    /// Sends several, in order.
    #[inline]
    pub fn send_batch(&mut self, events: impl IntoIterator<Item = E>) {
        self.pending.extend(events);
    }
}

impl<E: Event> Output for &mut EventWriter<'_, E> {
    type Buffer = Vec<E>;

    #[inline]
    fn merge(&mut self, buffer: &mut Vec<E>) {
        self.pending.append(buffer);
    }

    fn buffer(rows: usize) -> Vec<E> {
        Vec::with_capacity(rows)
    }
}

/// A reader's place in a channel, for code outside a system. Events wait for it until it is
/// dropped. To a scoped checkpoint it is presentation.
///
/// ```
/// # use warpweft_ecs::prelude::*;
/// #[derive(Event)]
/// struct Scored(u32);
///
/// let mut world = World::new();
/// let mut cursor = EventCursor::<Scored>::new(&mut world);
/// world.send(Scored(3));
/// world.publish_events()?;
/// assert_eq!(cursor.reader(&world)?.read().map(|scored| scored.0).sum::<u32>(), 3);
/// assert!(cursor.reader(&world)?.is_empty());
/// # Ok::<(), warpweft_ecs::Error>(())
/// ```
pub struct EventCursor<E> {
    id: CursorId,
    world: WorldId,
    _lease: Token,
    event: PhantomData<fn() -> E>,
}

impl<E> fmt::Debug for EventCursor<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EventCursor").finish_non_exhaustive()
    }
}

impl<E: Event> EventCursor<E> {
    /// Registers a reader with `world`.
    pub fn new(world: &mut World) -> Self {
        E::announce(world);
        let lease = Token::default();
        let id = world.channels.add_cursor::<E>(&lease);
        world.channels.set_presenting(id);
        Self { id, world: world.id, _lease: lease, event: PhantomData }
    }

    /// # Errors
    /// [`Error::WrongWorld`] if it was made for another world.
    pub fn reader<'w>(&'w mut self, world: &'w World) -> Result<EventReader<'w, E>, Error> {
        world.id.expect(self.world, "event cursor")?;
        // SAFETY: the cursor is of `E` in this world, and `self` is its only owner.
        Ok(unsafe { world.channels.reader(self.id) })
    }
}
