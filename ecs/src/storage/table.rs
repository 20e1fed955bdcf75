//! Rows of entities, with a column for each of their components.

use alloc::{boxed::Box, vec, vec::Vec};
use core::mem::{self, MaybeUninit};
use core::ops::Range;

use super::column::Column;
use super::registry::{ComponentId, Registry};
use super::track::{Track, TrackKind};
use super::{ABSENT, Epoch};
use crate::change::{ChangeClock, Tick};
use crate::support::unwind::exhaust;

/// The first `len()` rows of every column hold values.
pub(crate) struct Table {
    /// The index of each row's entity.
    pub(super) ids: Vec<u32>,
    /// The least capacity among the entities, columns and tracks.
    capacity: usize,
    /// Sorted by component id.
    pub(crate) columns: Box<[Column]>,
    /// Empty until a query asks for changes, so that one test skips all tracking.
    pub(super) tracks: Vec<Track>,
    /// Rows that have ever left. It never winds back.
    departures: u64,
    pub(super) has_drops: bool,
    /// Whether one of its components is hooked.
    pub(crate) hooked: bool,
    /// Whether the table has its place in the walk order.
    pub(super) listed: bool,
    /// The column of each component id, or `ABSENT`.
    column_of: Box<[u32]>,
}

// SAFETY: a table owns its components, which are `Send`.
unsafe impl Send for Table {}
// SAFETY: components are `Sync`. Values and ticks are written through `&Table` only by a query
// that has exclusive access to those rows.
unsafe impl Sync for Table {}

impl Table {
    pub(super) fn new(components: &[ComponentId], registry: &Registry) -> Self {
        let mut column_of = vec![ABSENT; components.last().map_or(0, |id| id.0 as usize + 1)];
        let mut tracks = Vec::new();
        for (column, &id) in components.iter().enumerate() {
            column_of[id.0 as usize] = column as u32;
            let kinds = [TrackKind::Added, TrackKind::Changed].into_iter();
            let tracked = kinds.filter(|&kind| registry[id].tracked[kind as usize]);
            tracks.extend(tracked.map(|kind| Track::new(id, kind)));
        }
        Self {
            ids: Vec::new(),
            capacity: 0,
            columns: components
                .iter()
                .map(|&id| Column::new(id, registry[id].ty.layout, registry[id].ty.drop))
                .collect(),
            tracks,
            departures: 0,
            has_drops: components.iter().any(|&id| registry[id].ty.drop.is_some()),
            hooked: components.iter().any(|&id| registry[id].hooked),
            listed: false,
            column_of: column_of.into(),
        }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.ids.len()
    }

    #[inline(always)]
    pub(crate) fn ids(&self) -> &[u32] {
        &self.ids
    }

    /// The entities' buffer, valid for later rows too until the epoch changes.
    pub(crate) fn ids_ptr(&self) -> *const u32 {
        self.ids.as_ptr()
    }

    /// Rises whenever a row comes or goes.
    #[inline]
    pub(crate) fn version(&self) -> u64 {
        2 * self.departures + self.len() as u64
    }

    pub(crate) fn components(&self) -> impl Iterator<Item = ComponentId> {
        self.columns.iter().map(|column| column.component)
    }

    #[inline(always)]
    pub(super) fn column_index(&self, id: ComponentId) -> u32 {
        self.column_of.get(id.0 as usize).copied().unwrap_or(ABSENT)
    }

    #[inline(always)]
    pub(crate) fn column(&self, id: ComponentId) -> Option<&Column> {
        self.columns.get(self.column_index(id) as usize)
    }

    #[inline]
    pub(crate) fn track(&self, id: ComponentId, kind: TrackKind) -> Option<&Track> {
        self.tracks.iter().find(|track| track.component == id && track.kind == kind)
    }

    /// Starts a track, in which every present row counts as written `now`.
    pub(super) fn start_track(&mut self, id: ComponentId, kind: TrackKind, now: Tick) {
        if self.column(id).is_some() {
            let mut track = Track::new(id, kind);
            track.set_capacity(self.capacity);
            track.fill(0..self.len(), now);
            self.tracks.push(track);
        }
    }

    #[inline]
    pub(super) fn mark_changed(&mut self, id: ComponentId, row: usize, clock: &mut ChangeClock) {
        for track in &mut self.tracks {
            if track.component == id && track.kind == TrackKind::Changed {
                track.set(row, clock.now());
            }
        }
    }

    /// Marks every component of `rows` as both added and changed.
    #[inline(always)]
    pub(super) fn mark_new(&mut self, rows: Range<usize>, clock: &mut ChangeClock) {
        #[inline(never)]
        fn mark(tracks: &mut [Track], rows: Range<usize>, now: Tick) {
            tracks.iter_mut().for_each(|track| track.fill(rows.clone(), now));
        }
        if !self.tracks.is_empty() {
            core::hint::cold_path();
            mark(&mut self.tracks, rows, clock.now());
        }
    }

    pub(crate) fn capacity(&self) -> usize {
        self.capacity
    }

    /// How many more rows fit.
    #[inline(always)]
    pub(super) fn room(&self) -> usize {
        self.capacity - self.len()
    }

    #[inline(always)]
    pub(super) fn reserve(&mut self, additional: usize, epoch: &mut Epoch) {
        if self.room() < additional {
            self.grow(additional, epoch);
        }
    }

    #[cold]
    fn grow(&mut self, additional: usize, epoch: &mut Epoch) {
        epoch.advance();
        let capacity = (self.len() + additional).max(self.capacity * 2).max(8);
        self.ids.reserve_exact(capacity - self.len());
        for column in self.columns.iter_mut().filter(|column| column.capacity() < capacity) {
            column.set_capacity(capacity);
        }
        self.tracks.iter_mut().for_each(|track| track.set_capacity(capacity));
        self.capacity = capacity;
    }

    pub(super) fn shrink(&mut self, epoch: &mut Epoch) {
        epoch.advance();
        self.capacity = self.len();
        self.ids.shrink_to_fit();
        self.columns.iter_mut().for_each(|column| column.set_capacity(self.capacity));
        self.tracks.iter_mut().for_each(|track| track.set_capacity(self.capacity));
    }

    /// Works out the capacity again, after buffers were exchanged with another table.
    pub(super) fn measure_capacity(&mut self) {
        let columns = self.columns.iter().map(Column::capacity);
        self.capacity = columns.fold(self.ids.capacity(), usize::min);
        self.tracks.iter_mut().for_each(|track| track.set_capacity(self.capacity));
    }

    /// Adds a row.
    ///
    /// # Safety
    /// There must be room. Every column must get a value there before anything can unwind.
    #[inline(always)]
    pub(super) unsafe fn push(&mut self, id: u32) {
        let row = self.len();
        // SAFETY: there is room.
        unsafe {
            self.ids.as_mut_ptr().add(row).write(id);
            self.ids.set_len(row + 1);
        }
    }

    /// Adds `count` rows, whose entities `fill` writes.
    ///
    /// # Safety
    /// As for `push`, and `fill` must write every entity.
    pub(super) unsafe fn extend(
        &mut self,
        count: usize,
        fill: impl FnOnce(&mut [MaybeUninit<u32>]),
    ) {
        fill(&mut self.ids.spare_capacity_mut()[..count]);
        // SAFETY: `fill` wrote them.
        unsafe { self.ids.set_len(self.len() + count) };
    }

    /// Shortens the table to `len` rows, without dropping anything.
    #[inline(always)]
    pub(super) fn forget_from(&mut self, len: usize) {
        self.departures += (self.len() - len) as u64;
        self.ids.truncate(len);
    }

    /// Takes `row` out of the list of entities by moving the last one there, and returns that one.
    /// The columns and tracks are the caller's to move.
    ///
    /// # Safety
    /// `row` must be in use.
    #[inline(always)]
    pub(super) unsafe fn unlist(&mut self, row: usize) -> u32 {
        let (ids, last) = (self.ids.as_mut_ptr(), self.len() - 1);
        self.departures += 1;
        // SAFETY: `row <= last`, and both are in use.
        unsafe {
            let moved = *ids.add(last);
            *ids.add(row) = moved;
            self.ids.set_len(last);
            moved
        }
    }

    /// Removes `row` by moving the last one there, and returns the entity that was last.
    /// Values with destructors are left just past the end, for `drop_parked`.
    ///
    /// # Safety
    /// `row` must be in use.
    #[inline(always)]
    pub(super) unsafe fn swap_remove(&mut self, row: usize) -> u32 {
        let last = self.len() - 1;
        // SAFETY: both rows are in use.
        unsafe {
            if self.has_drops || !self.tracks.is_empty() {
                self.park(row, last);
            } else {
                self.columns.iter().for_each(|column| column.swap_out(row, last, None));
            }
            self.unlist(row)
        }
    }

    /// The columns' and tracks' part of `swap_remove`, kept out of line for a table that needs it.
    #[inline(never)]
    unsafe fn park(&mut self, row: usize, last: usize) {
        for column in &self.columns {
            // SAFETY: the caller's promise.
            unsafe {
                match column.drop {
                    None => column.swap_out(row, last, None),
                    Some(_) => column.swap(row, last),
                }
            }
        }
        self.remove_ticks(&[row as u32], last + 1);
    }

    /// Moves ticks as removing each of `rows` in turn from `len` rows moves values.
    #[inline(always)]
    pub(super) fn remove_ticks(&mut self, rows: &[u32], len: usize) {
        for track in &mut self.tracks {
            core::hint::cold_path();
            for (done, &row) in rows.iter().enumerate() {
                track.set(row as usize, track.get(len - 1 - done));
            }
        }
    }

    /// Drops the `count` rows that lie just past the end.
    ///
    /// # Safety
    /// They must hold values that have left the table, and have not been dropped.
    pub(super) unsafe fn drop_parked(&self, count: usize) {
        // SAFETY: the caller's promise.
        exhaust(self.columns.iter(), |column| unsafe { column.drop_rows(self.len(), count) });
    }

    pub(super) fn clear(&mut self) {
        let count = self.len();
        self.forget_from(0);
        // SAFETY: those rows were in use until just now.
        unsafe { self.drop_parked(count) };
    }

    /// Lists other entities, for which there must be room. The columns are the caller's to fill.
    pub(super) fn replace_ids(&mut self, ids: &[u32]) {
        assert!(ids.len() <= self.capacity);
        self.forget_from(0);
        self.ids.extend_from_slice(ids);
    }

    /// Hands the entities of this table to `other`, which is empty, buffer and all.
    pub(super) fn give_ids(&mut self, other: &mut Table) {
        debug_assert_eq!(other.len(), 0);
        self.departures += self.len() as u64;
        mem::swap(&mut self.ids, &mut other.ids);
    }

    pub(crate) fn bytes(&self) -> usize {
        self.ids.capacity() * size_of::<u32>()
            + self.columns.iter().map(Column::bytes).sum::<usize>()
            + self.tracks.iter().map(Track::bytes).sum::<usize>()
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        self.clear();
    }
}
