//! What is on its way, in one direction.

use std::collections::VecDeque;
use std::time::Duration;

/// The least room that a parcel is given, so that any spare one fits a usual message.
const USUAL_BYTES: usize = 512;
/// A parcel with more room than this is not kept for use again.
const MOST_SPARE_BYTES: usize = 8 << 10;
/// A quarter of a second of a message in each step.
const USUAL_PARCELS: usize = 16;
const MOST_PARCELS: usize = 4096;
const MOST_BYTES: usize = 1 << 20;

pub(super) struct Parcel<T> {
    due: Duration,
    pub(super) label: T,
    pub(super) bytes: Vec<u8>,
}

/// Parcels in the order of their arrival.
pub(super) struct Line<T> {
    parcels: VecDeque<Parcel<T>>,
    bytes: usize,
    /// The bytes of the parcel that was taken last.
    taken: Vec<u8>,
    spare: Vec<Vec<u8>>,
}

impl<T> Line<T> {
    pub(super) fn new() -> Self {
        let room = || Vec::with_capacity(USUAL_BYTES);
        let spare = std::iter::repeat_with(room).take(USUAL_PARCELS).collect();
        Self { parcels: VecDeque::with_capacity(USUAL_PARCELS), bytes: 0, taken: room(), spare }
    }

    /// The bytes on their way. An empty parcel counts as one, so that it shows.
    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn is_crowded(&self) -> bool {
        self.parcels.len() >= MOST_PARCELS
    }

    pub(super) fn is_full(&self) -> bool {
        self.is_crowded() || self.bytes >= MOST_BYTES
    }

    /// Adds a parcel, ahead of those that are due later.
    pub(super) fn insert(&mut self, due: Duration, label: T, content: &[u8]) {
        let mut bytes = self.spare.pop().unwrap_or_else(|| Vec::with_capacity(USUAL_BYTES));
        bytes.clear();
        bytes.extend_from_slice(content);
        self.bytes += content.len().max(1);
        let place = self.parcels.partition_point(|parcel| parcel.due <= due);
        self.parcels.insert(place, Parcel { due, label, bytes });
    }

    /// Adds a parcel that waits behind all others.
    pub(super) fn push(&mut self, due: Duration, label: T, content: &[u8]) {
        let due = self.parcels.back().map_or(due, |last| last.due.max(due));
        self.insert(due, label, content);
    }

    pub(super) fn peek(&self, now: Duration) -> Option<&Parcel<T>> {
        self.parcels.front().filter(|parcel| parcel.due <= now)
    }

    pub(super) fn take(&mut self, now: Duration) -> Option<(T, &[u8])> {
        let Parcel { label, bytes, .. } = self.parcels.pop_front_if(|parcel| parcel.due <= now)?;
        self.bytes -= bytes.len().max(1);
        let used = std::mem::replace(&mut self.taken, bytes);
        if (USUAL_BYTES..=MOST_SPARE_BYTES).contains(&used.capacity()) {
            self.spare.push(used);
        }
        Some((label, &self.taken))
    }
}
