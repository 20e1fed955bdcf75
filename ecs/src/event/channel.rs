//! For one type of event: a pending buffer, a numbered log, and its readers' cursors.

use alloc::{boxed::Box, vec::Vec};
use core::any::{Any, type_name};
use core::cell::{Cell, UnsafeCell};

use super::buffers::{AnyBuffers, Buffers};
use super::journal::{AnyJournal, Journal};
use super::steps::{Mark, Steps, marks_from};
use super::{Event, EventReader};
use crate::support::Leases;
use crate::value::ValueType;
use crate::{Error, Handling};

const DEFAULT_CAPACITY: usize = 1 << 20;

/// A reader's place. Only that reader touches it through `&Channel`.
pub(super) struct Cursor {
    /// The number of the next event to read. An active cursor's is never before the log's start.
    pub(super) next: Cell<u64>,
    pub(super) missed: Cell<u64>,
    pub(super) active: bool,
    /// Whether a scoped checkpoint leaves it out.
    pub(super) presenting: bool,
    /// What it then reads in the log's place. `next` follows that, so that a whole checkpoint has
    /// what it needs.
    pub(super) journal: Option<Box<UnsafeCell<dyn AnyJournal>>>,
}

impl Cursor {
    pub(super) fn at(next: u64) -> Self {
        Self {
            next: Cell::new(next),
            missed: Cell::new(0),
            active: true,
            presenting: false,
            journal: None,
        }
    }

    #[inline]
    pub(super) fn journal(&mut self) -> Option<&mut dyn AnyJournal> {
        self.journal.as_mut().map(|journal| journal.get_mut())
    }

    /// Passes over all that was published before `end`.
    ///
    /// # Safety
    /// Nothing else may be using the cursor.
    pub(super) unsafe fn pass(&self, end: u64, steps: &Steps) {
        self.next.set(end);
        if let Some(journal) = &self.journal {
            // SAFETY: the caller's promise.
            unsafe { &mut *journal.get() }.pass_all(steps);
        }
    }
}

pub(crate) struct Channel {
    name: &'static str,
    pub(crate) ty: ValueType,
    pub(super) buffers: Box<dyn AnyBuffers>,
    /// How many events have been published, which is the number after the log's last.
    pub(super) end: u64,
    /// Where the latest publication starts, and so where a new reader does.
    pub(super) latest: u64,
    /// The steps of the log's events.
    pub(super) marks: Vec<Mark>,
    pub(crate) capacity: usize,
    pub(super) cursors: Leases<Cursor>,
}

impl Channel {
    pub(super) fn new<E: Event>() -> Self {
        let handling = E::handling();
        Self {
            name: type_name::<E>(),
            ty: ValueType::new(handling),
            buffers: Box::new(Buffers {
                pending: UnsafeCell::default(),
                log: Vec::new(),
                handling,
            }),
            end: 0,
            latest: 0,
            marks: Vec::with_capacity(4),
            capacity: DEFAULT_CAPACITY,
            cursors: Leases::default(),
        }
    }

    /// # Safety
    /// The channel must be `E`'s.
    #[inline]
    pub(super) unsafe fn buffers<E: Event>(&self) -> &Buffers<E> {
        debug_assert!((&*self.buffers as &dyn Any).is::<Buffers<E>>());
        // SAFETY: the caller's promise.
        unsafe { &*core::ptr::from_ref(&*self.buffers).cast() }
    }

    pub(super) fn buffers_mut<E: Event>(&mut self) -> &mut Buffers<E> {
        (&mut *self.buffers as &mut dyn Any).downcast_mut().expect("the channel is this type's")
    }

    /// Readers that keep a journal start another, from the first event that they have not read.
    pub(super) fn set_handling<E: Event>(&mut self, handling: Handling<E>) {
        self.buffers_mut::<E>().handling = handling;
        self.ty = ValueType::new(handling);
        self.catch_up();
        self.cursors.live_mut().for_each(|cursor| cursor.journal = None);
    }

    /// Whether `publish` has anything to do.
    #[inline]
    pub(crate) fn is_idle(&mut self) -> bool {
        self.buffers.lens() == (0, 0)
    }

    /// Moves each cursor that has a journal to where its reader has got to.
    pub(super) fn catch_up(&mut self) {
        for cursor in self.cursors.live_mut() {
            if let Some(journal) = cursor.journal() {
                let next = journal.first_unread().unwrap_or(self.end);
                cursor.next.set(next.max(cursor.next.get()));
            }
        }
    }

    /// The bookkeeping is done before any event is dropped, in case a destructor panics.
    pub(crate) fn publish(&mut self, steps: &Steps, journaling: bool) -> Result<(), Error> {
        if journaling {
            self.catch_up();
        }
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
        if pending > 0 && self.marks.last().is_none_or(|last| last.step != steps.now) {
            self.marks.drain(..self.marks.len() - marks_from(&self.marks, needed).len());
            self.marks.push(Mark { first: old_end, step: steps.now });
        }
        self.buffers.publish((floor.max(needed) - start) as usize);
        if journaling {
            self.feed_journals(steps, floor);
        }
        match floor > needed {
            true => Err(Error::EventsLost { event: self.name, capacity: self.capacity }),
            false => Ok(()),
        }
    }

    fn feed_journals(&mut self, steps: &Steps, floor: u64) {
        for cursor in self.cursors.live_mut() {
            let active = cursor.active;
            let Some(journal) = cursor.journal() else { continue };
            journal.pass_below(floor);
            journal.tidy(steps, self.capacity);
            self.buffers.feed(journal, self.latest..self.end, &self.marks);
            if !active {
                journal.pass_all(steps);
            }
        }
    }

    /// Gives a journal to each presenting reader that has none, if a restore would rewind the log.
    pub(super) fn open_journals(&mut self) {
        if self.ty.is_left_out() || !self.ty.cloneable {
            return;
        }
        for cursor in self.cursors.live_mut().filter(|cursor| cursor.presenting) {
            if cursor.journal.is_none() {
                let first = if cursor.active { cursor.next.get() } else { self.end };
                // If a clone panics, the reader must go on with the log, which lacks nothing.
                let mut journal = self.buffers.new_journal();
                self.buffers.feed(journal.get_mut(), first..self.end, &self.marks);
                cursor.journal = Some(journal);
            }
        }
    }

    /// Drops every event, published or not.
    pub(super) fn clear(&mut self, steps: &Steps) {
        self.latest = self.end;
        // SAFETY: the channel is borrowed exclusively.
        self.cursors.live_mut().for_each(|cursor| unsafe { cursor.pass(self.end, steps) });
        self.buffers.clear();
    }

    /// # Safety
    /// The channel must be `E`'s, and the cursor active and used by nothing else for `'w`.
    #[inline]
    pub(super) unsafe fn reader<E: Event>(
        &self,
        cursor: usize,
        steps: &Steps,
    ) -> EventReader<'_, E> {
        let Cursor { next, missed, journal, .. } = &self.cursors[cursor];
        // SAFETY: the caller's promise, and a journal is of its channel's type.
        unsafe {
            let (next, missed) = (&mut *next.as_ptr(), &mut *missed.as_ptr());
            if let Some(journal) = journal {
                return (*journal.get().cast::<Journal<E>>()).reader(steps, missed);
            }
            EventReader {
                log: &self.buffers::<E>().log,
                end: self.end,
                next,
                missed,
                marks: &self.marks,
                confirmed_below: steps.confirmed_below,
                cancelled: None,
            }
        }
    }
}
