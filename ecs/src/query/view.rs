//! A query's cache, borrowed for one run, and the matching rows of its tables.

use core::ops::Range;
use core::ptr::NonNull;
use core::slice;

use super::join::{Join, Matches};
use super::source::Row;
use super::state::{Cache, Matched};
use super::{QueryData, QueryFilter};
use crate::World;
use crate::change::Ticks;
use crate::entity::Records;
use crate::storage::BLOCK;

pub(super) type MatchedOf<D, F> = Matched<<D as QueryData>::Fetch, <F as QueryFilter>::Fetch>;

/// Its pointers are valid for `'w`. It can be copied, so whoever lends an item through it must make
/// sure that the item is lent only once.
pub(super) struct View<'w, D: QueryData, F: QueryFilter> {
    pub(super) world: &'w World,
    pub(super) matched: &'w [MatchedOf<D, F>],
    pub(super) by_table: &'w [Option<NonNull<MatchedOf<D, F>>>],
    pub(super) records: Records<'w>,
    join: &'w Join,
    pub(super) ticks: Ticks,
}

impl<D: QueryData, F: QueryFilter> Clone for View<'_, D, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<D: QueryData, F: QueryFilter> Copy for View<'_, D, F> {}

// SAFETY: a view stands for references to components, which are `Send + Sync`.
unsafe impl<D: QueryData, F: QueryFilter> Send for View<'_, D, F> {}
// SAFETY: as above.
unsafe impl<D: QueryData, F: QueryFilter> Sync for View<'_, D, F> {}

/// Consecutive rows of one matched table, from the start of a block.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) slot: usize,
    pub(super) start: usize,
    pub(super) end: usize,
}

/// Some of the 64 rows from `first` on. As an iterator, their indices.
#[derive(Clone, Copy)]
pub struct Block {
    pub(super) first: usize,
    pub(super) rows: u64,
}

impl Block {
    pub(super) const EMPTY: Self = Self { first: 0, rows: 0 };

    /// The rows from `first` that are before `end`, of which there must be one.
    #[inline(always)]
    pub(super) fn whole(first: usize, end: usize) -> Self {
        Self { first, rows: u64::MAX >> BLOCK.saturating_sub(end - first) }
    }

    /// Takes the lowest run of consecutive rows, of which there must be one.
    #[inline(always)]
    fn take_run(&mut self) -> Range<usize> {
        let skipped = self.rows.trailing_zeros();
        let (start, len) = (self.first + skipped as usize, (self.rows >> skipped).trailing_ones());
        self.rows &= self.rows.wrapping_add(1 << skipped);
        start..start + len as usize
    }
}

impl Iterator for Block {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.rows == 0 {
            return None;
        }
        let index = self.first + self.rows.trailing_zeros() as usize;
        self.rows &= self.rows - 1;
        Some(index)
    }
}

impl<'w, D: QueryData, F: QueryFilter> View<'w, D, F> {
    const JOINS: bool = D::JOINS || F::JOINS || F::EXCLUDES;
    /// Whether the join lists the matching rows one by one. It does where they are likely to be far
    /// apart: a loop over each block's bits would then be mispredicted at every block's end.
    pub(super) const LISTED: bool = (D::JOINS || F::JOINS) && !F::SIFTS;
    /// Whether every row of a matched table is a match.
    pub(super) const DENSE: bool = !Self::JOINS && !F::SIFTS;

    /// `cache` must have just been refreshed against `world`.
    #[inline(always)]
    pub(super) fn new(
        world: &'w World,
        cache: &'w Cache<D::Fetch, F::Fetch>,
        ticks: Ticks,
    ) -> Self {
        let Cache { matched, by_table, join, .. } = cache;
        Self { world, matched, by_table, records: world.storage.entities.records(), join, ticks }
    }

    #[inline(always)]
    pub(super) fn read_only(self) -> View<'w, D::ReadOnly, F> {
        let Self { world, matched, by_table, records, join, ticks } = self;
        View { world, matched, by_table, records, join, ticks }
    }

    /// Every row of one matched table.
    #[inline(always)]
    pub(super) fn table(&self, slot: usize) -> Span {
        // SAFETY: the id is this world's.
        let table = unsafe { self.world.storage.tables.get(self.matched[slot].table) };
        Span { slot, start: 0, end: table.len() }
    }

    #[inline(always)]
    pub(super) fn tables(self) -> impl Iterator<Item = Span> {
        (0..self.matched.len()).map(move |slot| self.table(slot))
    }

    #[inline(always)]
    fn joined(&self) -> &'w Matches {
        let (storage, matched) = (&self.world.storage, self.matched);
        self.join.matches(|matches| {
            matches.rebuild(storage, &mut matched.iter().map(|matched| matched.table), Self::LISTED)
        })
    }

    /// The blocks of `span` that hold a match.
    #[inline(always)]
    pub(super) fn blocks(&self, span: Span) -> Blocks<'w, D, F> {
        let mut joined = if Self::JOINS { self.joined().blocks(span.slot) } else { &[] };
        if span.start > 0 {
            joined = &joined[joined.partition_point(|block| block.first < span.start)..];
        }
        let (matched, since) = (&self.matched[span.slot], self.ticks.since);
        Blocks {
            matched,
            joined: joined.iter(),
            surveyed: Block::EMPTY,
            next: span.start,
            end: span.end,
            since,
        }
    }

    /// The matching rows of `span`, if they are `LISTED`.
    #[inline(always)]
    pub(super) fn listed(&self, span: Span) -> &'w [u32] {
        let rows = self.joined().rows(span.slot);
        let position = |row: usize| rows.partition_point(|&listed| (listed as usize) < row);
        &rows[position(span.start)..position(span.end)]
    }

    /// Calls `visit` with each longest run of consecutive matches in `span`.
    #[inline(always)]
    pub(super) fn stretches(&self, span: Span, mut visit: impl FnMut(Range<usize>)) {
        let mut blocks = self.blocks(span);
        let mut block = Block::EMPTY;
        let mut next_run = || {
            if block.rows == 0 {
                block = blocks.next()?;
            }
            Some(block.take_run())
        };
        let mut ahead = if Self::DENSE {
            Some(span.start..span.end).filter(|all| !all.is_empty())
        } else {
            next_run()
        };
        while let Some(mut stretch) = ahead.take() {
            while !Self::DENSE
                && let Some(run) = next_run()
            {
                if run.start != stretch.end {
                    ahead = Some(run);
                    break;
                }
                stretch.end = run.end;
            }
            visit(stretch);
        }
    }

    pub(super) fn count(&self, span: Span) -> usize {
        match Self::DENSE {
            true => span.end - span.start,
            false => self.blocks(span).map(|block| block.rows.count_ones() as usize).sum(),
        }
    }
}

impl<D, F> Matched<D, F> {
    /// # Safety
    /// The row must be in use.
    #[inline(always)]
    pub(super) unsafe fn row(&self, index: usize) -> Row {
        // SAFETY: the caller's promise.
        Row { index, id: unsafe { *self.ids.add(index) } }
    }

    /// # Safety
    /// The rows must be in use for `'w`.
    #[inline(always)]
    pub(super) unsafe fn ids<'w>(&self, rows: Range<usize>) -> &'w [u32] {
        // SAFETY: the caller's promise.
        unsafe { slice::from_raw_parts(self.ids.add(rows.start), rows.end - rows.start) }
    }
}

pub(super) struct Blocks<'w, D: QueryData, F: QueryFilter> {
    pub(super) matched: &'w MatchedOf<D, F>,
    joined: slice::Iter<'w, Block>,
    /// The blocks before `next` that are still to be sifted, by their numbers.
    surveyed: Block,
    next: usize,
    end: usize,
    since: u64,
}

impl<D: QueryData, F: QueryFilter> Iterator for Blocks<'_, D, F> {
    type Item = Block;

    #[inline(always)]
    fn next(&mut self) -> Option<Block> {
        loop {
            let mut block = if View::<D, F>::JOINS {
                *self.joined.next().filter(|block| block.first < self.end)?
            } else if F::SIFTS {
                while self.surveyed.rows == 0 {
                    self.survey()?;
                }
                Block::whole(self.surveyed.next()? * BLOCK, self.end)
            } else if self.next < self.end {
                self.next += BLOCK;
                Block::whole(self.next - BLOCK, self.end)
            } else {
                return None;
            };
            if F::SIFTS {
                let Matched { filter, ids, .. } = self.matched;
                // SAFETY: the rows are in use, and no item of this block has been lent yet.
                block.rows = unsafe { F::sift::<true>(filter, block, *ids, self.since) };
            }
            if block.rows != 0 {
                return Some(block);
            }
        }
    }
}

impl<D: QueryData, F: QueryFilter> Blocks<'_, D, F> {
    /// Notes which of the next 64 blocks may hold a match.
    #[inline(always)]
    fn survey(&mut self) -> Option<()> {
        if self.next >= self.end {
            return None;
        }
        let (first, end) = (self.next / BLOCK, self.end.div_ceil(BLOCK));
        self.surveyed = Block::whole(first, end);
        // SAFETY: the blocks are within the span.
        self.surveyed.rows &=
            unsafe { F::survey(&self.matched.filter, first..end.min(first + BLOCK), self.since) };
        self.next += BLOCK * BLOCK;
        Some(())
    }

    /// How many rows have not been examined yet, at most.
    pub(super) fn rows_left(&self) -> usize {
        self.end.saturating_sub(self.next) + self.surveyed.rows.count_ones() as usize * BLOCK
    }
}
