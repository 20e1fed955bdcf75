//! The events of one channel, and all that needs their type.

use alloc::{boxed::Box, vec::Vec};
use core::any::Any;
use core::cell::UnsafeCell;
use core::ops::Range;

use super::Event;
use super::journal::{AnyJournal, Journal};
use super::steps::{Mark, marks_from};
use crate::Handling;
use crate::storage::Values;
use crate::value::ValueType;

pub(super) struct Buffers<E> {
    pub(super) pending: UnsafeCell<Vec<E>>,
    pub(super) log: Vec<E>,
    pub(super) handling: Handling<E>,
}

pub(super) trait AnyBuffers: Any + Send {
    /// The lengths of the pending buffer and of the log.
    fn lens(&mut self) -> (usize, usize);

    /// Appends the pending events to the log, and then drops the log's first `stale`, or leaves
    /// them for a later call.
    fn publish(&mut self, stale: usize);

    fn clear(&mut self);

    /// Copies the pending buffer, and the log's last `logged`.
    fn save(&mut self, ty: &ValueType, logged: usize, saved: &mut [Values; 2]);

    fn restore(&mut self, saved: &[Values; 2]);

    fn new_journal(&self) -> Box<UnsafeCell<dyn AnyJournal>>;

    /// Gives a journal of this type the log's last events, which have these `numbers`.
    fn feed(&self, journal: &mut dyn AnyJournal, numbers: Range<u64>, marks: &[Mark]);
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

    fn clear(&mut self) {
        let _events = (self.log.drain(..), self.pending.get_mut().drain(..));
    }

    fn save(&mut self, ty: &ValueType, logged: usize, [pending, log]: &mut [Values; 2]) {
        // The two buffers change places, so either may come to be the larger.
        let room = self.pending.get_mut().capacity().max(self.log.capacity());
        pending.assign_slice(ty, self.pending.get_mut(), room);
        log.assign_slice(ty, &self.log[self.log.len() - logged..], room);
    }

    fn restore(&mut self, [pending, log]: &[Values; 2]) {
        for (events, saved) in [(self.pending.get_mut(), pending), (&mut self.log, log)] {
            saved.clone_to(events);
        }
    }

    fn new_journal(&self) -> Box<UnsafeCell<dyn AnyJournal>> {
        // A buffer of events that have no size has any capacity at all.
        let room = if size_of::<E>() == 0 { 0 } else { self.log.capacity() };
        Box::new(UnsafeCell::new(Journal::new(self.handling, room)))
    }

    fn feed(&self, journal: &mut dyn AnyJournal, numbers: Range<u64>, mut marks: &[Mark]) {
        let journal: &mut Journal<E> =
            (journal as &mut dyn Any).downcast_mut().expect("it was made by `new_journal`");
        let events = &self.log[self.log.len() - (numbers.end - numbers.start) as usize..];
        journal.receive(numbers.zip(events).map(|(number, event)| {
            marks = marks_from(marks, number);
            (number, marks.first().map_or(0, |mark| mark.step), event)
        }));
    }
}
