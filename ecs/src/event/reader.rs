//! Reading a log of events.

use core::iter::FusedIterator;
use core::slice;

use super::journal::Note;
use super::steps::{Mark, marks_from};

/// A system parameter that reads each published event once, in order, however late it runs.
///
/// A new reader starts with the latest publication. A reader whose system is disabled, or skipped
/// by its run condition, passes over what it has not read.
///
/// In a [presentation](crate::Phase::presentation) phase, or from an
/// [`EventCursor`](crate::EventCursor), it outlasts the restore of a
/// [scoped](crate::Checkpoint::scoped) checkpoint. It then knows an event by its step and its key:
/// the replay gives it those that it has not had and repeats none.
pub struct EventReader<'w, E> {
    pub(super) log: &'w [E],
    /// The number after the log's last event.
    pub(super) end: u64,
    pub(super) next: &'w mut u64,
    pub(super) missed: &'w mut u64,
    pub(super) marks: &'w [Mark],
    pub(super) confirmed_below: u64,
    /// The events that are cancelled, and how many of them have been reported.
    pub(super) cancelled: Option<(&'w [Note<E>], &'w mut usize)>,
}

impl<'w, E> EventReader<'w, E> {
    /// The unread events. Those that the iterator does not reach stay unread.
    #[inline]
    pub fn read(&mut self) -> EventIter<'_, 'w, E> {
        let unread = &self.log[self.log.len() - self.len()..];
        EventIter { unread: unread.iter(), end: self.end, next: self.next }
    }

    /// As [`read`](Self::read), with the [step](crate::World::set_step) that each was published in.
    pub fn read_with_steps(&mut self) -> impl ExactSizeIterator<Item = (u64, &'w E)> {
        let (mut number, mut marks) = (*self.next, self.marks);
        self.read().map(move |event| {
            marks = marks_from(marks, number);
            number += 1;
            (marks.first().map_or(0, |mark| mark.step), event)
        })
    }

    /// As [`read`](Self::read), up to the first event of a step that the host has not
    /// [confirmed](crate::World::confirm_step). The rest wait, and no replay can cancel these.
    pub fn read_confirmed(&mut self) -> EventIter<'_, 'w, E> {
        let mut marks = marks_from(self.marks, *self.next).iter();
        let unconfirmed = marks.find(|mark| mark.step >= self.confirmed_below);
        let end = unconfirmed.map_or(self.end, |mark| mark.first.max(*self.next));
        let unread = &self.log[self.log.len() - self.len()..][..(end - *self.next) as usize];
        EventIter { unread: unread.iter(), end, next: self.next }
    }

    /// The events that this reader has had, and that the replay of their step did not make again,
    /// each once, with its step. They come in order of step.
    pub fn cancelled(&mut self) -> impl Iterator<Item = (u64, &'w E)> {
        core::iter::from_fn(|| {
            let (notes, reported) = self.cancelled.as_mut()?;
            let note = notes.get(**reported..)?.iter().find(|note| {
                **reported += 1;
                note.was_read
            })?;
            Some((note.step, &note.event))
        })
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
