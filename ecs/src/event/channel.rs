//! For each type of event: a pending buffer, a numbered log, and its readers' cursors.

use alloc::{boxed::Box, vec::Vec};
use core::any::{Any, TypeId, type_name};
use core::cell::{Cell, UnsafeCell};

use super::{Event, EventReader};
use crate::Error;
use crate::support::{Leases, Token, TypeMap};

const DEFAULT_CAPACITY: usize = 1 << 20;

/// A reader's place. Only that reader touches it through `&Channel`.
pub(super) struct Cursor {
    /// The number of the next event to read. An active cursor's is never before the log's start.
    pub(super) next: Cell<u64>,
    pub(super) missed: Cell<u64>,
    active: bool,
}

/// A channel's index, and a cursor's index in it.
#[derive(Clone, Copy)]
pub struct CursorId(usize, usize);

struct Buffers<E> {
    pending: UnsafeCell<Vec<E>>,
    log: Vec<E>,
}

trait AnyBuffers: Any + Send {
    /// The lengths of the pending buffer and of the log.
    fn lens(&mut self) -> (usize, usize);

    /// Appends the pending events to the log, and then drops the log's first `stale`, or leaves
    /// them for a later call.
    fn publish(&mut self, stale: usize);
}

impl<E: Event> AnyBuffers for Buffers<E> {
    fn lens(&mut self) -> (usize, usize) {
        (self.pending.get_mut().len(), self.log.len())
    }

    fn publish(&mut self, stale: usize) {
        let pending = self.pending.get_mut();
        if stale == self.log.len() {
            // Every reader has caught up, which is the usual case, and nothing is copied.
            if !pending.is_empty() {
                core::mem::swap(pending, &mut self.log);
                pending.clear();
            } else {
                self.log.clear();
            }
            return;
        }
        self.log.append(pending);
        // Waiting until half is stale keeps the shifting linear behind a slow reader.
        if stale * 2 >= self.log.len() {
            self.log.drain(..stale);
        }
    }
}

pub(crate) struct Channel {
    name: &'static str,
    buffers: Box<dyn AnyBuffers>,
    /// How many events have been published, which is the number after the log's last.
    end: u64,
    /// Where the latest publication starts, and so where a new reader does.
    latest: u64,
    pub(crate) capacity: usize,
    cursors: Leases<Cursor>,
}

impl Channel {
    /// # Safety
    /// The channel must be `E`'s.
    #[inline]
    unsafe fn buffers<E: Event>(&self) -> &Buffers<E> {
        debug_assert!((&*self.buffers as &dyn Any).is::<Buffers<E>>());
        // SAFETY: the caller's promise.
        unsafe { &*core::ptr::from_ref(&*self.buffers).cast() }
    }

    /// Whether `publish` has anything to do.
    #[inline]
    pub(crate) fn is_idle(&mut self) -> bool {
        self.buffers.lens() == (0, 0)
    }

    /// The bookkeeping is done before any event is dropped, in case a destructor panics.
    pub(crate) fn publish(&mut self) -> Result<(), Error> {
        let (pending, logged) = self.buffers.lens();
        let (start, old_end) = (self.end - logged as u64, self.end);
        self.end += pending as u64;
        let floor = self.end.saturating_sub(self.capacity as u64);
        let mut needed = old_end;
        for cursor in self.cursors.live_mut().filter(|cursor| cursor.active) {
            let next = cursor.next.get_mut();
            needed = needed.min(*next);
            *cursor.missed.get_mut() += floor.saturating_sub(*next);
            *next = floor.max(*next);
        }
        self.latest = floor.max(old_end);
        self.buffers.publish((floor.max(needed) - start) as usize);
        match floor > needed {
            true => Err(Error::EventsLost { event: self.name, capacity: self.capacity }),
            false => Ok(()),
        }
    }
}

#[derive(Default)]
pub(crate) struct Channels {
    pub(crate) all: Vec<Channel>,
    by_type: TypeMap,
}

// SAFETY: events are `Sync`. Through `&Channels`, a pending buffer is touched only by the one
// writer that is running, and a cursor only by its own reader.
unsafe impl Sync for Channels {}

impl Channels {
    #[inline]
    pub(crate) fn register<E: Event>(&mut self) -> usize {
        match self.by_type.get(TypeId::of::<E>()) {
            Some(channel) => channel,
            None => {
                let buffers = Buffers::<E> { pending: UnsafeCell::default(), log: Vec::new() };
                self.add(TypeId::of::<E>(), type_name::<E>(), Box::new(buffers))
            }
        }
    }

    #[cold]
    fn add(&mut self, event: TypeId, name: &'static str, buffers: Box<dyn AnyBuffers>) -> usize {
        let cursors = Leases::default();
        self.all.push(Channel {
            name,
            buffers,
            end: 0,
            latest: 0,
            capacity: DEFAULT_CAPACITY,
            cursors,
        });
        self.by_type.insert(event, self.all.len() - 1);
        self.all.len() - 1
    }

    pub(crate) fn add_cursor<E: Event>(&mut self, owner: &Token) -> CursorId {
        let index = self.register::<E>();
        let channel = &mut self.all[index];
        let cursor = Cursor { next: Cell::new(channel.latest), missed: Cell::new(0), active: true };
        CursorId(index, channel.cursors.lease(owner, cursor))
    }

    /// An inactive cursor holds nothing back. Either way, what it had not read is passed over.
    pub(crate) fn set_active(&mut self, CursorId(channel, cursor): CursorId, active: bool) {
        let channel = &mut self.all[channel];
        channel.cursors[cursor].active = active;
        channel.cursors[cursor].next.set(channel.end);
    }

    /// Passes over every published event.
    ///
    /// # Safety
    /// The caller must be the cursor's owner.
    pub(crate) unsafe fn skip(&self, CursorId(channel, cursor): CursorId) {
        let channel = &self.all[channel];
        channel.cursors[cursor].next.set(channel.end);
    }

    /// # Safety
    /// The cursor must be an active one of `E`'s channel here, and used by nothing else for `'w`.
    #[inline]
    pub(crate) unsafe fn reader<E: Event>(
        &self,
        CursorId(channel, cursor): CursorId,
    ) -> EventReader<'_, E> {
        let channel = &self.all[channel];
        let Cursor { next, missed, .. } = &channel.cursors[cursor];
        // SAFETY: the caller's promise.
        unsafe {
            let (next, missed) = (&mut *next.as_ptr(), &mut *missed.as_ptr());
            EventReader { log: &channel.buffers::<E>().log, end: channel.end, next, missed }
        }
    }

    /// # Safety
    /// The channel must be `E`'s, and its pending buffer used by nothing else meanwhile.
    #[inline]
    #[expect(clippy::mut_from_ref, reason = "the buffer is in a cell")]
    pub(crate) unsafe fn pending<E: Event>(&self, channel: usize) -> &mut Vec<E> {
        // SAFETY: the caller's promise.
        unsafe { &mut *self.all[channel].buffers::<E>().pending.get() }
    }

    pub(crate) fn reserve<E: Event>(&mut self, events: usize) {
        let Buffers { pending, log } = self.buffers_mut::<E>();
        for buffer in [pending.get_mut(), log] {
            buffer.reserve(events.saturating_sub(buffer.len()));
        }
    }

    fn buffers_mut<E: Event>(&mut self) -> &mut Buffers<E> {
        let index = self.register::<E>();
        (&mut *self.all[index].buffers as &mut dyn Any)
            .downcast_mut()
            .expect("the channel is this type's")
    }

    /// Drops every event of one type, published or not.
    pub(crate) fn clear<E: Event>(&mut self) {
        let index = self.register::<E>();
        let channel = &mut self.all[index];
        channel.latest = channel.end;
        channel.cursors.live_mut().for_each(|cursor| cursor.next.set(channel.end));
        let Buffers { pending, log } = self.buffers_mut::<E>();
        let _events = (log.drain(..), pending.get_mut().drain(..));
    }
}
