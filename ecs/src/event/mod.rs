//! Events: sent during a phase, published when it ends, and read once by every reader.

mod channel;

use alloc::vec::Vec;
use core::iter::FusedIterator;
use core::marker::PhantomData;
use core::slice;

pub(crate) use channel::{Channels, CursorId};

use crate::support::Token;
use crate::world::WorldId;
use crate::{Error, Output, World};

/// A message between systems. Derive it for any `Send + Sync + 'static` type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an event",
    note = "add `#[derive(Event)]` to it"
)]
pub trait Event: Send + Sync + 'static {}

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

/// A system parameter that reads each published event once, in order, however late it runs.
///
/// A new reader starts with the latest publication. A reader whose system is disabled, or skipped
/// by its run condition, passes over what it has not read.
pub struct EventReader<'w, E> {
    log: &'w [E],
    /// The number after the log's last event.
    end: u64,
    next: &'w mut u64,
    missed: &'w mut u64,
}

impl<'w, E> EventReader<'w, E> {
    /// The unread events. Those that the iterator does not reach stay unread.
    #[inline]
    pub fn read(&mut self) -> EventIter<'_, 'w, E> {
        let unread = &self.log[self.log.len() - self.len()..];
        EventIter { unread: unread.iter(), end: self.end, next: self.next }
    }

    /// How many events are unread.
    #[inline]
    pub fn len(&self) -> usize {
        (self.end - *self.next) as usize
    }

    /// Whether every event has been read.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Passes over the unread events.
    pub fn clear(&mut self) {
        *self.next = self.end;
    }

    /// How many events this reader has lost to the channel's capacity since it last asked.
    pub fn take_missed(&mut self) -> u64 {
        core::mem::take(self.missed)
    }
}

/// The events that an [`EventReader`] has not read.
pub struct EventIter<'r, 'w, E> {
    unread: slice::Iter<'w, E>,
    end: u64,
    next: &'r mut u64,
}

impl<'w, E> Iterator for EventIter<'_, 'w, E> {
    type Item = &'w E;

    #[inline]
    fn next(&mut self) -> Option<&'w E> {
        self.unread.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.unread.size_hint()
    }
}

impl<E> ExactSizeIterator for EventIter<'_, '_, E> {}
impl<E> FusedIterator for EventIter<'_, '_, E> {}

/// The cursor moves once, here, which leaves the loop free to be vectorised.
impl<E> Drop for EventIter<'_, '_, E> {
    #[inline]
    fn drop(&mut self) {
        *self.next = self.end - self.unread.len() as u64;
    }
}

/// A reader's place in a channel, for code outside a system. Events wait for it until it is
/// dropped.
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

impl<E: Event> EventCursor<E> {
    /// Registers a reader with `world`.
    pub fn new(world: &mut World) -> Self {
        let lease = Token::default();
        Self {
            id: world.channels.add_cursor::<E>(&lease),
            world: world.id,
            _lease: lease,
            event: PhantomData,
        }
    }

    /// # Errors
    /// [`Error::WrongWorld`] if it was made for another world.
    pub fn reader<'w>(&'w mut self, world: &'w World) -> Result<EventReader<'w, E>, Error> {
        world.id.expect(self.world, "event cursor")?;
        // SAFETY: the cursor is of `E` in this world, and `self` is its only owner.
        Ok(unsafe { world.channels.reader(self.id) })
    }
}
