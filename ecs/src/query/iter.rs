//! The walk as an iterator.

use core::iter::FusedIterator;
use core::mem::MaybeUninit;

use super::view::{Block, Blocks, MatchedOf, View};
use super::{Borrowed, Owner, Query, QueryData, QueryFilter};

/// The matches of a [`Query`], in walk order.
pub struct QueryIter<'w, D: QueryData, F: QueryFilter> {
    view: Borrowed<View<'w, D, F>>,
    /// The next table to enter.
    slot: usize,
    /// A copy of the current table's pointers, which can stay in registers. Set on entering one.
    current: MaybeUninit<MatchedOf<D, F>>,
    /// Rows of the current table that are ready to yield with no test and no marking.
    next: usize,
    end: usize,
    /// The current table's length, if every row matches. Rows to be marked become ready one by one.
    len: usize,
    /// Otherwise, the rest of the current block, and the table's later blocks.
    block: Block,
    blocks: Borrowed<Option<Blocks<'w, D, F>>>,
    /// What a query that was walked by value owned.
    _owner: Option<Owner>,
}

// SAFETY: as for `View`.
unsafe impl<D: QueryData, F: QueryFilter> Send for QueryIter<'_, D, F> {}
// SAFETY: as for `View`.
unsafe impl<D: QueryData, F: QueryFilter> Sync for QueryIter<'_, D, F> {}

impl<'w, D: QueryData, F: QueryFilter> QueryIter<'w, D, F> {
    /// # Safety
    /// The caller must have the query's access for `'w`.
    #[inline(always)]
    unsafe fn new(view: View<'w, D, F>) -> Self {
        let (view, current, blocks) =
            (Borrowed::new(view), MaybeUninit::uninit(), Borrowed::new(None));
        Self {
            view,
            slot: 0,
            current,
            next: 0,
            end: 0,
            len: 0,
            block: Block::EMPTY,
            blocks,
            _owner: None,
        }
    }

    /// Makes at least one more row of the current table ready.
    #[inline(always)]
    fn ready_more(&mut self) -> Option<()> {
        let index = if const { View::<D, F>::DENSE } {
            (self.end < self.len).then_some(self.end)?
        } else {
            if self.block.rows == 0 {
                self.block = self.blocks.as_mut()?.next()?;
            }
            self.block.next()?
        };
        // SAFETY: a table has been entered, and the row matches and is about to be yielded.
        unsafe {
            let current = self.current.assume_init_ref();
            D::mark(&current.data, current.row(index), self.view.ticks.now);
        }
        (self.next, self.end) = (index, index + 1);
        Some(())
    }

    #[inline(always)]
    fn enter_table(&mut self) -> Option<()> {
        let matched = self.view.matched.get(self.slot)?;
        let span = self.view.table(self.slot);
        self.slot += 1;
        // SAFETY: the pointers are plain data, and the copy is never dropped.
        self.current.write(unsafe { core::ptr::read(matched) });
        if const { View::<D, F>::DENSE } {
            let ready = if D::marks(&matched.data) { 0 } else { span.end };
            (self.next, self.end, self.len) = (0, ready, span.end);
        } else {
            *self.blocks = Some(self.view.blocks(span));
        }
        Some(())
    }
}

impl<'w, D: QueryData, F: QueryFilter> Iterator for QueryIter<'w, D, F> {
    type Item = D::Item<'w>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        // Written as a `while`, this leaves register shuffles in the caller's loop.
        if self.next == self.end {
            if View::<D, F>::DENSE {
                core::hint::cold_path();
            }
            loop {
                self.ready_more().or_else(|| self.enter_table())?;
                if self.next < self.end {
                    break;
                }
            }
        }
        let index = self.next;
        self.next += 1;
        // SAFETY: a row is ready, so a table has been entered. Each row is yielded once.
        unsafe {
            let current = self.current.assume_init_ref();
            Some(D::item(&current.data, current.row(index), self.view.ticks.now))
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let later: usize = self.view.tables().skip(self.slot).map(|span| span.end).sum();
        let current = self.block.rows.count_ones() as usize
            + self.blocks.as_ref().map_or(0, Blocks::rows_left);
        let at_most = self.len.max(self.end) - self.next + current + later;
        (if View::<D, F>::DENSE { at_most } else { 0 }, Some(at_most))
    }

    #[inline]
    fn fold<A, S: FnMut(A, Self::Item) -> A>(mut self, mut sum: A, mut step: S) -> A {
        // A table that `next` has begun is finished by it.
        while self.next < self.end || self.ready_more().is_some() {
            if let Some(item) = self.next() {
                sum = step(sum, item);
            }
        }
        for slot in self.slot..self.view.matched.len() {
            // SAFETY: the iterator has the access, and has yielded no row of these tables.
            sum = unsafe { self.view.fold_span(self.view.table(slot), sum, &mut step) };
        }
        sum
    }
}

impl<D: QueryData, F: QueryFilter> FusedIterator for QueryIter<'_, D, F> {}

impl<D: QueryData, F: QueryFilter> Query<'_, D, F> {
    /// The matches, read-only: `&mut T` and `Mut<T>` yield `&T`, and nothing is marked.
    #[inline]
    pub fn iter(&self) -> QueryIter<'_, D::ReadOnly, F> {
        // SAFETY: it only reads, and the query is borrowed.
        unsafe { QueryIter::new(self.view.read_only()) }
    }

    /// The matches. A `&mut T` is marked as changed when it is yielded.
    #[inline]
    pub fn iter_mut(&mut self) -> QueryIter<'_, D, F> {
        // SAFETY: the query is borrowed exclusively.
        unsafe { QueryIter::new(*self.view) }
    }
}

impl<'w, D: QueryData, F: QueryFilter> IntoIterator for Query<'w, D, F> {
    type Item = D::Item<'w>;
    type IntoIter = QueryIter<'w, D, F>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        // SAFETY: the iterator takes over the query's access, and its state. Items point into the
        // world.
        QueryIter { _owner: self._owner, ..unsafe { QueryIter::new(*self.view) } }
    }
}

impl<'a, D: QueryData, F: QueryFilter> IntoIterator for &'a Query<'_, D, F> {
    type Item = <D::ReadOnly as QueryData>::Item<'a>;
    type IntoIter = QueryIter<'a, D::ReadOnly, F>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, D: QueryData, F: QueryFilter> IntoIterator for &'a mut Query<'_, D, F> {
    type Item = D::Item<'a>;
    type IntoIter = QueryIter<'a, D, F>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}
