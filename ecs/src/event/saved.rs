//! Copying the channels into a checkpoint, and back.

use alloc::{borrow::ToOwned, vec::Vec};

use super::channel::Channel;
use super::steps::{Mark, marks_from};
use super::{Channels, CursorId};
use crate::storage::{Values, copy_with_room};
use crate::support::Serial;
use crate::support::unwind::finally;

pub(crate) struct SavedChannel {
    /// The pending events, and the end of the log from where a reader may need it.
    pub(crate) events: [Values; 2],
    pub(crate) end: u64,
    pub(crate) latest: u64,
    pub(crate) marks: Vec<Mark>,
    pub(crate) cursors: Vec<SavedCursor>,
}

#[derive(Clone, Copy)]
pub(crate) struct SavedCursor {
    pub(crate) serial: Serial,
    pub(crate) next: u64,
    pub(crate) missed: u64,
}

impl SavedChannel {
    pub(crate) fn empty(channel: &Channel) -> Self {
        let events = [(); 2].map(|()| Values::new(&channel.ty));
        Self { events, end: 0, latest: 0, marks: Vec::new(), cursors: Vec::new() }
    }
}

impl Channel {
    fn save(&mut self, saved: &mut SavedChannel, scoped: bool) {
        saved.cursors.clear();
        if self.ty.is_left_out() {
            (saved.end, saved.latest) = (0, 0);
            return saved.events.iter_mut().for_each(|events| events.empty_as(&self.ty));
        }
        self.catch_up();
        let mut needed = self.latest;
        for (serial, cursor) in
            self.cursors.live().filter(|(_, cursor)| !(scoped && cursor.presenting))
        {
            let next = if cursor.active { cursor.next.get() } else { self.end };
            needed = needed.min(next);
            saved.cursors.push(SavedCursor { serial, next, missed: cursor.missed.get() });
        }
        (saved.end, saved.latest) = (self.end, self.latest);
        copy_with_room(&mut saved.marks, marks_from(&self.marks, needed), self.marks.capacity());
        self.buffers.save(&self.ty, (self.end - needed) as usize, &mut saved.events);
    }

    /// A channel that the checkpoint lacks had no events then.
    fn restore(&mut self, saved: Option<&SavedChannel>, scoped: bool) {
        (self.end, self.latest) = saved.map_or((0, 0), |saved| (saved.end, saved.latest));
        saved.map_or(&[][..], |saved| &saved.marks).clone_into(&mut self.marks);
        let cursors = saved.map_or(&[][..], |saved| &saved.cursors);
        // The cursors are set even if an event's clone or destructor panics, and stay in the log.
        let mut channel = finally(self, |channel| {
            let start =
                channel.end.checked_sub(channel.buffers.lens().1 as u64).unwrap_or_else(|| {
                    channel.buffers.clear();
                    channel.end
                });
            channel.latest = channel.latest.max(start);
            for (serial, cursor) in channel.cursors.live_with_serials_mut() {
                let found = cursors.iter().find(|saved| saved.serial == serial);
                let (next, missed) = match found {
                    _ if scoped && cursor.presenting => (channel.end, cursor.missed.get()),
                    Some(saved) => (saved.next.max(start), saved.missed),
                    None => (channel.latest, 0),
                };
                (*cursor.next.get_mut(), *cursor.missed.get_mut()) = (next, missed);
            }
        });
        let end = channel.end;
        for cursor in channel.cursors.live_mut() {
            match cursor.journal() {
                Some(journal) if scoped => journal.rewind(end),
                _ => cursor.journal = None,
            }
        }
        match saved {
            Some(saved) => channel.buffers.restore(&saved.events),
            None => channel.buffers.clear(),
        }
    }
}

impl Channels {
    /// Every type must be cloneable, or left out.
    pub(crate) fn save(&mut self, saved: &mut Vec<SavedChannel>, scoped: bool) {
        self.journaling |= scoped;
        self.open_journals();
        saved.truncate(self.all.len());
        saved.extend(self.all[saved.len()..].iter().map(SavedChannel::empty));
        self.all.iter_mut().zip(saved).for_each(|(channel, saved)| channel.save(saved, scoped));
    }

    /// Each of `saved` must be of the channel at its index.
    pub(crate) fn restore(&mut self, saved: &[SavedChannel], scoped: bool) {
        self.journaling |= scoped;
        self.open_journals();
        for (index, channel) in self.all.iter_mut().enumerate() {
            if !channel.ty.is_left_out() {
                channel.restore(saved.get(index), scoped);
            }
        }
        self.open_journals();
    }

    /// What a checkpoint knows a cursor by.
    #[cfg(feature = "serde")]
    pub(crate) fn serial(&self, CursorId(channel, cursor): CursorId) -> Serial {
        self.all[channel].cursors.serial(cursor)
    }

    /// Lets a restored cursor hold events back, or not, from where the restore has put it.
    pub(crate) fn resume(&mut self, id @ CursorId(channel, cursor): CursorId, active: bool) {
        let channel = &mut self.all[channel];
        if channel.cursors[cursor].active != active {
            match channel.ty.is_left_out() {
                true => self.set_active(id, active),
                false => channel.cursors[cursor].active = active,
            }
        }
    }
}
