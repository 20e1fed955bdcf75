//! The cached matches of a query that requires or excludes sparse components.

use alloc::vec::Vec;
use core::any::TypeId;

use super::terms::Terms;
use super::view::Block;
use crate::Entity;
use crate::storage::{BLOCK, SparseSet, Storage};

/// The rows that pass, as blocks in walk order. Empty blocks are left out, so a walk takes time in
/// proportion to the matches, and not to the tables.
pub(super) struct Join {
    in_sets: Vec<TypeId>,
    not_in_sets: Vec<TypeId>,
    /// The sum of the versions of the sets and matched tables. Each only rises, so any change shows.
    version: Option<u64>,
    blocks: Vec<Block>,
    /// Where each matched table's blocks start, and where the last one's end.
    starts: Vec<usize>,
    /// Used while building: a bit for every row of the matched tables (zero between builds), each
    /// table's first word and length, and the words that are in use.
    words: Vec<u64>,
    extents: Vec<(usize, usize)>,
    used: Vec<usize>,
}

impl Join {
    pub(super) fn new(terms: &Terms) -> Self {
        Self {
            in_sets: terms.in_sets.clone(),
            not_in_sets: terms.not_in_sets.clone(),
            version: None,
            blocks: Vec::new(),
            starts: Vec::new(),
            words: Vec::new(),
            extents: Vec::new(),
            used: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn blocks(&self, slot: usize) -> &[Block] {
        &self.blocks[self.starts[slot]..self.starts[slot + 1]]
    }

    /// Whether the cache is out of date. If so, the caller must rebuild it.
    #[inline]
    pub(super) fn expires(&mut self, storage: &Storage, tables: impl Iterator<Item = u32>) -> bool {
        let sets =
            self.in_sets.iter().chain(&self.not_in_sets).filter_map(|&set| storage.sparse.get(set));
        let tables = tables.map(|id| &storage.tables.all()[id as usize]);
        // The 1 counts the table itself, which may be matched while it is empty.
        let version =
            sets.map(SparseSet::dense).chain(tables).map(|table| table.version() + 1).sum();
        self.version.replace(version) != Some(version)
    }

    pub(super) fn rebuild(
        &mut self,
        storage: &Storage,
        tables: &mut dyn Iterator<Item = u32>,
        slot_of: &[u32],
    ) {
        let mut total = 0;
        self.extents.clear();
        for id in tables {
            let len = storage.tables.all()[id as usize].len();
            self.extents.push((total, len));
            total += len.div_ceil(BLOCK);
        }
        self.words.resize(total.max(self.words.len()), 0);
        self.used.clear();
        if self.in_sets.is_empty() {
            self.all_rows_but_excluded(storage, slot_of, total);
        } else {
            self.rows_of_smallest_set(storage, slot_of, total);
        }

        self.blocks.clear();
        self.starts.clear();
        let mut used = self.used.iter().copied().peekable();
        for &(start, len) in &self.extents {
            self.starts.push(self.blocks.len());
            while let Some(word) = used.next_if(|&word| word < start + len.div_ceil(BLOCK)) {
                let rows = core::mem::take(&mut self.words[word]);
                self.blocks
                    .extend((rows != 0).then_some(Block { first: (word - start) * BLOCK, rows }));
            }
        }
        self.starts.push(self.blocks.len());
    }

    fn all_rows_but_excluded(&mut self, storage: &Storage, slot_of: &[u32], total: usize) {
        self.used.extend(0..total);
        for &(start, len) in &self.extents {
            for (word, first) in self.words[start..].iter_mut().zip((0..len).step_by(BLOCK)) {
                *word = Block::whole(first, len).rows;
            }
        }
        for set in self.not_in_sets.iter().filter_map(|&set| storage.sparse.get(set)) {
            for &entity in set.dense().entities() {
                if let Some((word, bit)) = bit_of(entity, storage, slot_of, &self.extents) {
                    self.words[word] &= !bit;
                }
            }
        }
    }

    fn rows_of_smallest_set(&mut self, storage: &Storage, slot_of: &[u32], total: usize) {
        let members =
            |set: TypeId| storage.sparse.get(set).map_or(&[][..], |set| set.dense().entities());
        let holds = |set: TypeId, entity| {
            storage.sparse.get(set).is_some_and(|set| set.row(entity).is_some())
        };
        let Some(&smallest) = self.in_sets.iter().min_by_key(|&&set| members(set).len()) else {
            return;
        };
        // Sorting the words that were touched beats scanning them all only while they are few.
        let few = members(smallest).len() * 8 < total;
        for &entity in members(smallest) {
            if self.in_sets.iter().all(|&set| set == smallest || holds(set, entity))
                && !self.not_in_sets.iter().any(|&set| holds(set, entity))
                && let Some((word, bit)) = bit_of(entity, storage, slot_of, &self.extents)
            {
                if few && self.words[word] == 0 {
                    self.used.push(word);
                }
                self.words[word] |= bit;
            }
        }
        if few { self.used.sort_unstable() } else { self.used.extend(0..total) }
    }
}

/// The word and bit of an entity's row, if its table is matched.
#[inline]
fn bit_of(
    entity: Entity,
    storage: &Storage,
    slot_of: &[u32],
    extents: &[(usize, usize)],
) -> Option<(usize, u64)> {
    let at = storage.entities.records().locate(entity)?;
    let (start, _) = extents.get(slot_of[at.table as usize] as usize)?;
    Some((start + at.row as usize / BLOCK, 1 << (at.row as usize % BLOCK)))
}
