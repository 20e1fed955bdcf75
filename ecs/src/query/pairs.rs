//! The walk over every pair of matches.

use super::view::{Block, MatchedOf, Span, View};
use super::{Query, QueryData, QueryFilter};
use crate::storage::BLOCK;

impl<'w, D: QueryData, F: QueryFilter> View<'w, D, F> {
    /// Calls `visit` with the rows of `rest`, which is what is left of one block of the table in
    /// `slot`, and then with every match after that block.
    #[inline(always)]
    fn matches_from(
        &self,
        slot: usize,
        mut rest: Block,
        mut visit: impl FnMut(&'w MatchedOf<D, F>, usize),
    ) {
        let mut start = rest.first + BLOCK;
        for slot in slot..self.matched.len() {
            let span = self.table(slot);
            let mut blocks = self.blocks(Span { start, ..span });
            let table = blocks.matched;
            // One call site, so that even a large closure is inlined.
            loop {
                for index in &mut rest {
                    visit(table, index);
                }
                let Some(block) = blocks.next() else { break };
                rest = block;
            }
            start = 0;
        }
    }
}

impl<D: QueryData, F: QueryFilter> Query<'_, D, F> {
    /// Calls `visit` once for every two matches, with the earlier in walk order first. The matches
    /// `a`, `b` and `c` give `(a, b)`, `(a, c)` and `(b, c)`. A lone match is in no pair, and is not
    /// marked.
    ///
    /// It keeps no list, so a filter that picks single rows is tested again for each first item.
    ///
    /// ```
    /// # use warpweft_ecs::prelude::*;
    /// # #[derive(Component)] struct Position(f32);
    /// # #[derive(Component)] struct Force(f32);
    /// fn attract(mut bodies: Query<(&Position, &mut Force)>) {
    ///     bodies.for_each_pair(|(here, ours), (there, theirs)| {
    ///         ours.0 += there.0 - here.0;
    ///         theirs.0 -= there.0 - here.0;
    ///     });
    /// }
    /// # let mut world = World::new();
    /// # let [left, _, _] = [0.0, 1.0, 3.0].map(|x| world.spawn((Position(x), Force(0.0))));
    /// # world.run_once(attract)?;
    /// # assert_eq!(world.get::<Force>(left)?.0, 4.0);
    /// # Ok::<(), warpweft_ecs::Error>(())
    /// ```
    ///
    /// An entity is in many pairs, so an item cannot outlive its call:
    ///
    /// ```compile_fail,E0521
    /// # use warpweft_ecs::prelude::*;
    /// # #[derive(Component)] struct Force(f32);
    /// fn keep(mut forces: Query<&mut Force>) {
    ///     let mut kept = Vec::new();
    ///     forces.for_each_pair(|first, _| kept.push(first));
    /// }
    /// ```
    #[inline]
    pub fn for_each_pair(&mut self, mut visit: impl for<'a> FnMut(D::Item<'a>, D::Item<'a>)) {
        let view = *self.view;
        for span in view.tables() {
            let table = &view.matched[span.slot];
            for mut block in view.blocks(span) {
                while let Some(first) = block.next() {
                    // SAFETY: both rows match, the second comes after the first, and the query is
                    // borrowed exclusively. `visit` cannot keep an item, so none is on loan when its
                    // row is lent again, or when a filter reads its ticks.
                    view.matches_from(span.slot, block, |other, second| unsafe {
                        let first = view.lend((table, table.row(first)));
                        visit(first, view.lend((other, other.row(second))));
                    });
                }
            }
        }
    }
}
