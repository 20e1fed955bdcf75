//! Every channel of a world.

use alloc::vec::Vec;
use core::any::TypeId;

use super::buffers::Buffers;
use super::channel::{Channel, Cursor};
use super::steps::Steps;
use super::{Event, EventReader};
use crate::support::{Token, TypeMap};
use crate::{Error, Handling};

/// A channel's index, and a cursor's index in it.
#[derive(Clone, Copy)]
pub struct CursorId(pub(crate) usize, pub(crate) usize);

#[derive(Default)]
pub(crate) struct Channels {
    pub(crate) all: Vec<Channel>,
    by_type: TypeMap,
    pub(crate) steps: Steps,
    /// Whether presenting readers keep journals, as they do from the first scoped checkpoint on.
    pub(crate) journaling: bool,
}

// SAFETY: events are `Sync`. Through `&Channels`, a pending buffer is touched only by the one
// writer that is running, and a cursor only by its own reader.
unsafe impl Sync for Channels {}

impl Channels {
    #[inline]
    pub(crate) fn register<E: Event>(&mut self) -> usize {
        self.by_type.get(TypeId::of::<E>()).unwrap_or_else(|| self.add(Channel::new::<E>))
    }

    #[cold]
    fn add(&mut self, channel: fn() -> Channel) -> usize {
        let channel = channel();
        self.by_type.insert(channel.ty.type_id, self.all.len());
        self.all.push(channel);
        self.all.len() - 1
    }

    pub(crate) fn set_handling<E: Event>(&mut self, handling: Handling<E>) {
        let channel = self.register::<E>();
        self.all[channel].set_handling(handling);
        self.open_journals();
    }

    pub(crate) fn add_cursor<E: Event>(&mut self, owner: &Token) -> CursorId {
        let index = self.register::<E>();
        let channel = &mut self.all[index];
        CursorId(index, channel.cursors.lease(owner, Cursor::at(channel.latest)))
    }

    /// Takes a cursor out of the scope of scoped checkpoints.
    pub(crate) fn set_presenting(&mut self, CursorId(channel, cursor): CursorId) {
        self.all[channel].cursors[cursor].presenting = true;
        self.open_journals();
    }

    pub(crate) fn open_journals(&mut self) {
        if self.journaling {
            self.all.iter_mut().for_each(Channel::open_journals);
        }
    }

    /// An inactive cursor holds nothing back. Either way, what it had not read is passed over.
    pub(crate) fn set_active(&mut self, id @ CursorId(channel, cursor): CursorId, active: bool) {
        self.all[channel].cursors[cursor].active = active;
        // SAFETY: the channels are borrowed exclusively.
        unsafe { self.skip(id) };
    }

    /// Passes over every published event.
    ///
    /// # Safety
    /// The caller must be the cursor's owner.
    pub(crate) unsafe fn skip(&self, CursorId(channel, cursor): CursorId) {
        let channel = &self.all[channel];
        // SAFETY: the caller's promise.
        unsafe { channel.cursors[cursor].pass(channel.end, &self.steps) };
    }

    /// # Safety
    /// The cursor must be an active one of `E`'s channel here, and used by nothing else for `'w`.
    #[inline]
    pub(crate) unsafe fn reader<E: Event>(
        &self,
        CursorId(channel, cursor): CursorId,
    ) -> EventReader<'_, E> {
        // SAFETY: the caller's promise.
        unsafe { self.all[channel].reader(cursor, &self.steps) }
    }

    /// # Safety
    /// The channel must be `E`'s, and its pending buffer used by nothing else meanwhile.
    #[inline]
    #[expect(clippy::mut_from_ref, reason = "the buffer is in a cell")]
    pub(crate) unsafe fn pending<E: Event>(&self, channel: usize) -> &mut Vec<E> {
        // SAFETY: the caller's promise.
        unsafe { &mut *self.all[channel].buffers::<E>().pending.get() }
    }

    /// Publishes one channel between the ends of phases. A reader added later gets none of it.
    pub(crate) fn publish_now(&mut self, channel: usize) -> Result<(), Error> {
        let channel = &mut self.all[channel];
        let outcome = channel.publish(&self.steps, self.journaling);
        channel.latest = channel.end;
        outcome
    }

    pub(crate) fn reserve<E: Event>(&mut self, events: usize) {
        let channel = self.register::<E>();
        let Buffers { pending, log, .. } = self.all[channel].buffers_mut::<E>();
        for buffer in [pending.get_mut(), log] {
            buffer.reserve(events.saturating_sub(buffer.len()));
        }
    }

    pub(crate) fn clear<E: Event>(&mut self) {
        let channel = self.register::<E>();
        self.all[channel].clear(&self.steps);
    }
}
