//! Events. Where the ECS has one log and cursors, each reader here has an inbox of its own.

use std::collections::{BTreeMap, VecDeque};
use std::mem;

use crate::language::Reading;
use crate::trace::{Failure, Seen};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reader {
    Cursor(usize),
    System(usize),
}

#[derive(Clone, Default)]
struct Inbox {
    unread: VecDeque<u32>,
    missed: u64,
    /// A disabled system's takes nothing.
    closed: bool,
}

#[derive(Clone)]
pub(super) struct Events {
    pub(super) pending: Vec<u32>,
    pub(super) capacity: usize,
    /// The last publication, with which a new reader starts.
    latest: Vec<u32>,
    inboxes: BTreeMap<Reader, Inbox>,
}

impl Events {
    pub(super) fn new() -> Self {
        Self {
            pending: Vec::new(),
            capacity: 1 << 20,
            latest: Vec::new(),
            inboxes: BTreeMap::new(),
        }
    }

    pub(super) fn publish(&mut self) -> Result<(), Failure> {
        self.latest = mem::take(&mut self.pending);
        let mut lost = 0;
        for inbox in self.inboxes.values_mut().filter(|inbox| !inbox.closed) {
            inbox.unread.extend(&self.latest);
            let excess =
                inbox.unread.drain(..inbox.unread.len().saturating_sub(self.capacity)).len();
            inbox.missed += excess as u64;
            lost += excess;
        }
        lost += self.latest.drain(..self.latest.len().saturating_sub(self.capacity)).len();
        if lost > 0 { Err(Failure::EventsLost) } else { Ok(()) }
    }

    pub(super) fn clear(&mut self) {
        self.pending.clear();
        self.latest.clear();
        self.inboxes.values_mut().for_each(|inbox| inbox.unread.clear());
    }

    /// Follows a restore. The readers that have come since start as new ones do.
    pub(super) fn carry_over(&mut self, left: &Self) {
        self.capacity = left.capacity;
        left.inboxes.keys().for_each(|&reader| self.register(reader));
    }

    /// Registers a reader, unless it is already.
    pub(super) fn register(&mut self, reader: Reader) {
        let start = || Inbox { unread: self.latest.clone().into(), ..Inbox::default() };
        self.inboxes.entry(reader).or_insert_with(start);
    }

    pub(super) fn unregister(&mut self, reader: Reader) {
        self.inboxes.remove(&reader);
    }

    /// Passes over what a reader has not read, and sets whether it takes more.
    pub(super) fn skip(&mut self, reader: Reader, closed: bool) {
        if let Some(inbox) = self.inboxes.get_mut(&reader) {
            inbox.unread.clear();
            inbox.closed = closed;
        }
    }

    pub(super) fn read(&mut self, reader: Reader, reading: Reading, seen: &mut Vec<Seen>) {
        let Inbox { unread, missed, .. } = self.inboxes.get_mut(&reader).expect("it is registered");
        seen.extend([Seen::Count(unread.len()), Seen::Missed(mem::take(missed))]);
        match reading {
            Reading::UpTo(most) => {
                seen.extend(unread.drain(..most.min(unread.len())).map(Seen::Event));
            }
            Reading::Clear => unread.clear(),
        }
    }
}
