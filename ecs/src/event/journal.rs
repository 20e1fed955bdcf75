//! What a presentation reader remembers, so that a replay neither repeats an event nor loses one.
//!
//! The reader has a log of its own, the inbox, which a restore does not rewind. What it has read is
//! kept for as long as a restore could undo it. A restore puts those events in doubt. One that the
//! replay makes again is settled without a word, and one that it does not is cancelled.

use alloc::vec::Vec;
use core::any::Any;

use super::steps::{Mark, Steps};
use super::{Event, EventReader};
use crate::Handling;

/// An event that the reader has had, or has passed over.
pub(super) struct Note<E> {
    pub(super) event: E,
    pub(super) step: u64,
    /// One that was passed over is not delivered by a replay either, and is never cancelled.
    pub(super) was_read: bool,
    /// Its number in the channel.
    number: u64,
    /// Worked out when it comes into doubt.
    key: u64,
    remade: bool,
}

pub(super) struct Journal<E> {
    handling: Handling<E>,
    inbox: Vec<E>,
    /// For each event of the inbox: its step, and its number in the channel.
    marks: Vec<Mark>,
    numbers: Vec<u64>,
    /// The inbox has numbers of its own: the one after its last, and the reader's place.
    end: u64,
    next: u64,
    had: Vec<Note<E>>,
    /// Sorted by step and key, so those whose step is over come first.
    doubted: Vec<Note<E>>,
    /// How many of those the reader has been told are cancelled.
    reported: usize,
    /// The steps whose cancellations the reader has had a chance to ask for.
    offered_below: u64,
    /// The steps that `had` has been swept of, and takes no more of.
    swept_below: u64,
}

pub(super) trait AnyJournal: Any + Send {
    /// The channel's number for the first unread event.
    fn first_unread(&self) -> Option<u64>;

    /// Passes over the unread events whose numbers are below this.
    fn pass_below(&mut self, number: u64);

    /// Passes over every unread event and cancellation.
    fn pass_all(&mut self, steps: &Steps);

    /// Files what has been read, and forgets what no restore can undo, or is past `capacity`.
    fn tidy(&mut self, steps: &Steps, capacity: usize);

    /// Undoes the events from this number on.
    fn rewind(&mut self, number: u64);
}

impl<E: Event> Journal<E> {
    /// It has `room` for that many events, as its channel has.
    pub(super) fn new(handling: Handling<E>, room: usize) -> Self {
        Self {
            handling,
            inbox: Vec::with_capacity(room),
            marks: Vec::with_capacity(room),
            numbers: Vec::with_capacity(room),
            end: 0,
            next: 0,
            had: Vec::with_capacity(room),
            doubted: Vec::with_capacity(room),
            reported: 0,
            offered_below: 0,
            swept_below: 0,
        }
    }

    pub(super) fn reader<'w>(
        &'w mut self,
        steps: &Steps,
        missed: &'w mut u64,
    ) -> EventReader<'w, E> {
        self.offered_below = steps.over_below;
        let cancelled = self.doubted_below(steps.over_below);
        EventReader {
            log: &self.inbox,
            end: self.end,
            next: &mut self.next,
            missed,
            marks: &self.marks,
            confirmed_below: steps.confirmed_below,
            cancelled: Some((&self.doubted[..cancelled], &mut self.reported)),
        }
    }

    /// Takes newly published events, each with its number and step.
    pub(super) fn receive<'e>(&mut self, events: impl Iterator<Item = (u64, u64, &'e E)>) {
        self.drop_reported();
        for (number, step, event) in events {
            if let Some(note) = self.find_doubted(step, event) {
                (note.remade, note.number) = (true, number);
                continue;
            }
            self.inbox.push(self.handling.clone_of(event));
            self.marks.push(Mark { first: self.end, step });
            self.numbers.push(number);
            self.end += 1;
        }
        self.had.extend(self.doubted.extract_if(.., |note| note.remade));
    }

    /// Events that are alike are matched in turn, so those remade stay at the front of their run.
    fn find_doubted(&mut self, step: u64, event: &E) -> Option<&mut Note<E>> {
        self.doubted.last().filter(|last| last.step >= step)?;
        let wanted = (step, self.handling.key_of(event), true);
        let rank = |note: &Note<E>| (note.step, note.key, !note.remade);
        let at = self.doubted.partition_point(|note| rank(note) < wanted);
        self.doubted.get_mut(at).filter(|note| rank(note) == wanted)
    }

    fn doubted_below(&self, step: u64) -> usize {
        self.doubted.partition_point(|note| note.step < step)
    }

    fn drop_reported(&mut self) {
        self.doubted.drain(..core::mem::take(&mut self.reported));
    }

    /// How many events at the front of the inbox have been read.
    fn read(&self) -> usize {
        self.inbox.len() - (self.end - self.next) as usize
    }

    /// Takes from the inbox all that is before the reader's place.
    fn file(&mut self, was_read: bool) {
        let read = self.read();
        let filed = self.marks.drain(..read).zip(self.numbers.drain(..read));
        let notes = self.inbox.drain(..read).zip(filed).map(|(event, (mark, number))| Note {
            event,
            step: mark.step,
            was_read,
            number,
            key: 0,
            remade: false,
        });
        // All are filed before any is dropped, in case a destructor panics.
        let first = self.had.len();
        self.had.extend(notes);
        self.had.extract_if(first.., |note| note.step < self.swept_below).for_each(drop);
    }

    /// Passes over the next `count` unread events.
    fn pass(&mut self, count: u64) {
        if count > 0 {
            self.file(true);
            self.next += count;
            self.file(false);
        }
    }
}

impl<E: Event> AnyJournal for Journal<E> {
    fn first_unread(&self) -> Option<u64> {
        self.numbers.get(self.read()).copied()
    }

    fn pass_below(&mut self, number: u64) {
        self.pass(self.numbers[self.read()..].partition_point(|&own| own < number) as u64);
    }

    fn pass_all(&mut self, steps: &Steps) {
        self.reported = self.reported.max(self.doubted_below(steps.over_below));
        self.pass(self.end - self.next);
    }

    fn tidy(&mut self, steps: &Steps, capacity: usize) {
        let settled = steps.settled_below;
        let has_settled = core::mem::replace(&mut self.swept_below, settled) != settled;
        self.file(true);
        if has_settled {
            self.had.retain(|note| note.step >= settled);
        }
        let unasked = self.doubted_below(settled.min(self.offered_below));
        self.reported = self.reported.max(unasked).max(self.doubted.len().saturating_sub(capacity));
        self.drop_reported();
        if self.had.len() / 2 > capacity {
            self.had.drain(..self.had.len() - capacity);
        }
    }

    fn rewind(&mut self, number: u64) {
        self.drop_reported();
        self.file(true);
        let kept = self.numbers.partition_point(|&own| own < number);
        self.end = self.next + kept as u64;
        self.marks.truncate(kept);
        self.numbers.truncate(kept);
        self.inbox.truncate(kept);

        let undone = self.had.extract_if(.., |note| note.number >= number);
        let undone = undone.inspect(|note| self.offered_below = self.offered_below.min(note.step));
        let doubt =
            |note: Note<E>| Note { key: self.handling.key_of(&note.event), remade: false, ..note };
        self.doubted.extend(undone.map(doubt));
        self.doubted.sort_unstable_by_key(|note| (note.step, note.key, note.number));
    }
}
