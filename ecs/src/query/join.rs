//! The cached matches of a query that requires or excludes sparse components.

use alloc::vec::Vec;
use core::any::TypeId;
use core::cell::UnsafeCell;
use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::{Acquire, Release};

use super::terms::Terms;
use super::view::Block;
use crate::storage::{BLOCK, SparseSet, Storage};
use crate::support::unwind::or_abort;

const STALE: usize = 0;
const BUILDING: usize = 1;
const READY: usize = 2;

/// Builds a query's [`Matches`] at its first walk after they expire, so a run that only looks
/// entities up never pays for them.
pub(super) struct Join {
    /// The sum of the versions of the sets and matched tables. Each only rises, so any change
    /// shows.
    version: u64,
    /// Threads that share a query can start walks at the same moment.
    state: AtomicUsize,
    matches: UnsafeCell<Matches>,
}

impl Join {
    pub(super) fn new(terms: &Terms) -> Self {
        let (in_sets, not_in_sets) = (terms.in_sets.clone(), terms.not_in_sets.clone());
        let matches = UnsafeCell::new(Matches { in_sets, not_in_sets, ..Matches::default() });
        Self { version: 0, state: AtomicUsize::new(STALE), matches }
    }

    /// Lets the matches expire if a set's members or a table's rows have changed.
    #[inline]
    pub(super) fn check(&mut self, storage: &Storage, tables: impl Iterator<Item = u32>) {
        let Matches { in_sets, not_in_sets, .. } = self.matches.get_mut();
        let sets = in_sets.iter().chain(&*not_in_sets).filter_map(|&set| storage.sparse.get(set));
        let tables = tables.map(|id| &storage.tables.all()[id as usize]);
        // The 1 counts the table itself, which may be matched while it is empty.
        let version =
            sets.map(SparseSet::dense).chain(tables).map(|table| table.version() + 1).sum();
        if core::mem::replace(&mut self.version, version) != version {
            self.expire();
        }
    }

    #[inline]
    pub(super) fn expire(&mut self) {
        *self.state.get_mut() = STALE;
    }

    #[inline(always)]
    pub(super) fn matches(&self, rebuild: impl Fn(&mut Matches)) -> &Matches {
        if self.state.load(Acquire) != READY {
            self.build(&rebuild);
        }
        // SAFETY: once they are ready, only `check` writes them, through `&mut self`.
        unsafe { &*self.matches.get() }
    }

    #[inline(never)]
    fn build(&self, rebuild: &dyn Fn(&mut Matches)) {
        if self.state.compare_exchange(STALE, BUILDING, Acquire, Acquire).is_ok() {
            // SAFETY: one thread wins the exchange, and the others read nothing until it is done.
            or_abort(|| rebuild(unsafe { &mut *self.matches.get() }));
            self.state.store(READY, Release);
        }
        while self.state.load(Acquire) != READY {
            core::hint::spin_loop();
        }
    }
}

/// The rows that pass, as blocks in walk order. Empty blocks are left out, so a walk takes time in
/// proportion to the matches, and not to the tables.
#[derive(Default)]
pub(super) struct Matches {
    in_sets: Vec<TypeId>,
    not_in_sets: Vec<TypeId>,
    blocks: Vec<Block>,
    /// The same rows one by one, for a query that walks them so.
    rows: Vec<u32>,
    /// Where each matched table starts in `blocks` and in `rows`, and where the last one ends.
    starts: Vec<(usize, usize)>,
    bitmap: Bitmap,
}

/// A bit for every row of the matched tables, which puts a set's members into walk order without
/// sorting them. All are zero between builds.
#[derive(Default)]
struct Bitmap {
    words: Vec<u64>,
    /// Each matched table's first word and number of rows.
    extents: Vec<(usize, usize)>,
    /// Each matched table's first word again, by table id.
    first_word: Vec<Option<usize>>,
    /// The words that may not be zero, in order.
    used: Vec<usize>,
}

impl Matches {
    #[inline]
    pub(super) fn blocks(&self, slot: usize) -> &[Block] {
        &self.blocks[self.starts[slot].0..self.starts[slot + 1].0]
    }

    #[inline]
    pub(super) fn rows(&self, slot: usize) -> &[u32] {
        &self.rows[self.starts[slot].1..self.starts[slot + 1].1]
    }

    /// Lists are sized by the storage's capacity, so that they allocate only when that grows.
    pub(super) fn rebuild(
        &mut self,
        storage: &Storage,
        tables: &mut dyn Iterator<Item = u32>,
        list_rows: bool,
    ) {
        let total = self.bitmap.lay_out(storage, tables);
        let dense = |set: TypeId| storage.sparse.get(set).map(SparseSet::dense);
        let smallest =
            self.in_sets.iter().copied().min_by_key(|&set| dense(set).map_or(0, |set| set.len()));
        match smallest {
            Some(smallest) => self.mark_members(storage, smallest, total),
            None => self.mark_all_but_excluded(storage, total),
        }

        let Bitmap { words, extents, used, .. } = &mut self.bitmap;
        self.starts.clear();
        self.blocks.clear();
        self.blocks.reserve(words.len());
        self.rows.clear();
        self.rows.reserve(
            smallest.and_then(dense).filter(|_| list_rows).map_or(0, |set| set.capacity()),
        );
        let mut used = used.iter().copied().peekable();
        for &(start, len) in &*extents {
            self.starts.push((self.blocks.len(), self.rows.len()));
            while let Some(word) = used.next_if(|&word| word < start + len.div_ceil(BLOCK)) {
                let block = Block {
                    first: (word - start) * BLOCK,
                    rows: core::mem::take(&mut words[word]),
                };
                self.blocks.extend((block.rows != 0).then_some(block));
                if list_rows {
                    block.for_each(|row| self.rows.push(row as u32));
                }
            }
        }
        self.starts.push((self.blocks.len(), self.rows.len()));
    }

    fn mark_all_but_excluded(&mut self, storage: &Storage, total: usize) {
        let bitmap = &mut self.bitmap;
        bitmap.used.extend(0..total);
        for &(start, len) in &bitmap.extents {
            for (word, first) in bitmap.words[start..].iter_mut().zip((0..len).step_by(BLOCK)) {
                *word = Block::whole(first, len).rows;
            }
        }
        for set in self.not_in_sets.iter().filter_map(|&set| storage.sparse.get(set)) {
            for &id in set.dense().ids() {
                if let Some((word, bit)) = bitmap.bit_of(id, storage) {
                    bitmap.words[word] &= !bit;
                }
            }
        }
    }

    fn mark_members(&mut self, storage: &Storage, smallest: TypeId, total: usize) {
        let bitmap = &mut self.bitmap;
        let members = storage.sparse.get(smallest).map_or(&[][..], |set| set.dense().ids());
        let holds =
            |set: TypeId, id| storage.sparse.get(set).is_some_and(|set| set.row(id).is_some());
        // Sorting the words that were touched beats scanning them all only while they are few.
        let few = members.len() * 8 < total;
        for &id in members {
            if self.in_sets.iter().all(|&set| set == smallest || holds(set, id))
                && !self.not_in_sets.iter().any(|&set| holds(set, id))
                && let Some((word, bit)) = bitmap.bit_of(id, storage)
            {
                if few && bitmap.words[word] == 0 {
                    bitmap.used.push(word);
                }
                bitmap.words[word] |= bit;
            }
        }
        if few { bitmap.used.sort_unstable() } else { bitmap.used.extend(0..total) }
    }
}

impl Bitmap {
    /// Gives each table its words, and returns how many are in use.
    fn lay_out(&mut self, storage: &Storage, tables: &mut dyn Iterator<Item = u32>) -> usize {
        let (mut total, mut room) = (0, 0);
        self.extents.clear();
        self.first_word.resize(storage.tables.all().len(), None);
        for id in tables {
            let table = &storage.tables.all()[id as usize];
            self.extents.push((total, table.len()));
            self.first_word[id as usize] = Some(total);
            total += table.len().div_ceil(BLOCK);
            room += table.capacity().div_ceil(BLOCK);
        }
        self.words.resize(room.max(self.words.len()), 0);
        self.used.clear();
        self.used.reserve(room);
        total
    }

    /// The word and bit of a living entity's row, if its table is matched.
    #[inline]
    fn bit_of(&self, id: u32, storage: &Storage) -> Option<(usize, u64)> {
        let at = storage.entities.records().location_of(id);
        Some((
            self.first_word[at.table as usize]? + at.row as usize / BLOCK,
            1 << (at.row as usize % BLOCK),
        ))
    }
}
