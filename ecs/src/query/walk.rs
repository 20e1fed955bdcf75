//! Walks that call a closure on one thread.

use alloc::vec::Vec;

use super::view::{Span, View};
use super::{Query, QueryData, QueryFilter, SliceData};
use crate::Entity;

impl<'w, D: QueryData, F: QueryFilter> View<'w, D, F> {
    /// Each instance calls `step` from one place, so that even a large closure is inlined.
    ///
    /// # Safety
    /// The caller must have the query's access to the rows of `span` for `'w`.
    #[inline(always)]
    pub(super) unsafe fn fold_span<A>(
        &self,
        span: Span,
        mut sum: A,
        mut step: impl FnMut(A, D::Item<'w>) -> A,
    ) -> A {
        let now = self.ticks.now;
        // SAFETY: the caller's promise, and each matching row is visited once. The copy of the
        // pointers is plain data, which the compiler then knows that `step` cannot change.
        unsafe {
            let matched = core::mem::ManuallyDrop::new(core::ptr::read(&self.matched[span.slot]));
            let marks = D::marks(&matched.data);
            let marked = |index: usize| {
                let row = matched.row(index);
                if marks {
                    D::mark(&matched.data, row, now);
                }
                D::item(&matched.data, row, now)
            };
            if const { Self::DENSE } {
                if marks {
                    D::mark_all(&matched.data, span.start, matched.ids(span.start..span.end), now);
                }
                for index in span.start..span.end {
                    sum = step(sum, D::item(&matched.data, matched.row(index), now));
                }
            } else if const { Self::LISTED } {
                for &index in self.listed(span) {
                    sum = step(sum, marked(index as usize));
                }
            } else {
                for block in self.blocks(span) {
                    for index in block {
                        sum = step(sum, marked(index));
                    }
                }
            }
        }
        sum
    }

    /// # Safety
    /// The caller must have the query's access for `'w`.
    #[inline(always)]
    pub(super) unsafe fn for_each(self, mut visit: impl FnMut(D::Item<'w>)) {
        for span in self.tables() {
            // Among small tables, the wait for each one's earliest rows adds up.
            if let Some(next) = self.matched.get(span.slot + 1) {
                D::prefetch(&next.data);
            }
            // SAFETY: the caller's promise, and tables do not overlap.
            unsafe {
                self.fold_span(
                    span,
                    (),
                    #[inline(always)]
                    |(), item| visit(item),
                )
            }
        }
    }

    /// # Safety
    /// As for `fold_span`.
    #[inline(always)]
    pub(super) unsafe fn slices_of_span(&self, span: Span, visit: &mut impl FnMut(D::Slice<'w>))
    where
        D: SliceData,
    {
        let matched = &self.matched[span.slot];
        // SAFETY: the caller's promise, and stretches do not overlap.
        self.stretches(span, |rows| unsafe {
            let (first, ids) = (rows.start, matched.ids(rows));
            D::mark_all(&matched.data, first, ids, self.ticks.now);
            visit(D::slice(&matched.data, first, ids));
        });
    }
}

impl<D: QueryData, F: QueryFilter> Query<'_, D, F> {
    /// Calls `visit` for each match. The loop over a table is plain enough to be vectorised.
    #[inline]
    pub fn for_each<'a>(&'a mut self, visit: impl FnMut(D::Item<'a>)) {
        // SAFETY: the query is borrowed exclusively for `'a`.
        unsafe { View::<'a, D, F>::for_each(*self.view, visit) }
    }

    /// Calls `visit` for each longest stretch of consecutive matches, with a slice for each term.
    ///
    /// Unless a filter picks single rows, a stretch is a whole table, and its slices start on a
    /// 64-byte boundary.
    ///
    /// ```
    /// # use warpweft_ecs::prelude::*;
    /// # #[derive(Component)] struct Mass(f32);
    /// # let mut world = World::new();
    /// # world.spawn_batch([Mass(1.0), Mass(2.0)])?;
    /// let mut total = 0.0;
    /// world.query::<&Mass>().for_each_slice(|masses: &[Mass]| {
    ///     total += masses.iter().map(|mass| mass.0).sum::<f32>();
    /// });
    /// # assert_eq!(total, 3.0);
    /// # Ok::<(), warpweft_ecs::Error>(())
    /// ```
    #[inline]
    pub fn for_each_slice<'a>(&'a mut self, mut visit: impl FnMut(D::Slice<'a>))
    where
        D: SliceData,
    {
        let view: View<'a, D, F> = *self.view;
        for span in view.tables() {
            // SAFETY: the query is borrowed exclusively for `'a`, and tables do not overlap.
            unsafe { view.slices_of_span(span, &mut visit) }
        }
    }

    /// How many entities match. It marks nothing, and costs a step a table, or a step for every 64
    /// rows if a filter picks single rows.
    pub fn count(&self) -> usize {
        self.view.tables().map(|span| self.view.count(span)).sum()
    }

    /// Whether nothing matches.
    pub fn is_empty(&self) -> bool {
        self.view.tables().all(|span| self.view.blocks(span).next().is_none())
    }

    /// Lists the matches, table by table, for a query-wide change. `rows` gets the entities of the
    /// tables that match only in part.
    pub(crate) fn select(&self, tables: &mut Vec<Selected>, rows: &mut Vec<Entity>) {
        let handles = self.view.world.storage.entities.handles();
        for span in self.view.tables() {
            let (matched, count) = (&self.view.matched[span.slot], self.view.count(span));
            if count > 0 {
                tables.push(Selected { table: matched.table, count, whole: count == span.end });
            }
            if count < span.end {
                // SAFETY: the rows are in use.
                rows.extend(
                    self.view
                        .blocks(span)
                        .flatten()
                        .map(|index| unsafe { handles.get(matched.row(index).id) }),
                );
            }
        }
    }
}

/// How many rows of a table matched, and whether that was all of them.
#[derive(Clone, Copy)]
pub(crate) struct Selected {
    pub(crate) table: u32,
    pub(crate) count: usize,
    pub(crate) whole: bool,
}
