//! The walk in an order of the caller's choosing.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::lookup::ReadItem;
use super::view::View;
use super::{Query, QueryData, QueryFilter};

/// Where a match is. Positions compare in walk order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Position {
    slot: u32,
    row: u32,
}

impl<'w, D: QueryData, F: QueryFilter> View<'w, D, F> {
    /// Puts the position of every match in `positions`, in place of what was there.
    fn list_positions(&self, positions: &mut Vec<Position>) {
        positions.clear();
        for span in self.tables() {
            let position = |row: usize| Position { slot: span.slot as u32, row: row as u32 };
            for block in self.blocks(span) {
                positions.reserve(block.rows.count_ones() as usize);
                positions.extend(block.map(position));
            }
        }
    }

    /// # Safety
    /// The position must be that of a match, and the caller must have the query's access to it for
    /// as long as the item lives.
    #[inline(always)]
    unsafe fn lend_at(&self, Position { slot, row }: Position) -> D::Item<'w> {
        // SAFETY: the caller's promise.
        unsafe {
            let table = self.matched.get_unchecked(slot as usize);
            self.lend((table, table.row(row as usize)))
        }
    }
}

impl<D: QueryData, F: QueryFilter> Query<'_, D, F> {
    /// The matches, sorted by `compare`. Those that it finds equal keep their walk order.
    ///
    /// `compare` gets read-only items, and a `&mut T` is marked only when the iterator yields it.
    /// Each call sorts afresh, in O(n log n) time, and no row moves. The query keeps a list of 8
    /// bytes a match, so it allocates nothing once warm.
    ///
    /// ```
    /// # use warpweft_ecs::prelude::*;
    /// # #[derive(Component)] struct Depth(f32);
    /// # #[derive(Component)] struct Layer(usize);
    /// fn stack(mut sprites: Query<(&Depth, &mut Layer)>) {
    ///     let far_to_near = sprites.sorted_by(|(a, _), (b, _)| b.0.total_cmp(&a.0));
    ///     for (place, (_, layer)) in far_to_near.enumerate() {
    ///         layer.0 = place;
    ///     }
    /// }
    /// # let mut world = World::new();
    /// # let [near, _] = [1.0, 2.0].map(|depth| world.spawn((Depth(depth), Layer(0))));
    /// # world.run_once(stack)?;
    /// # assert_eq!(world.get::<Layer>(near)?.0, 1);
    /// # Ok::<(), warpweft_ecs::Error>(())
    /// ```
    ///
    /// What `compare` reads may be written afterwards, so it cannot keep an item:
    ///
    /// ```compile_fail,E0521
    /// # use warpweft_ecs::prelude::*;
    /// # #[derive(Component)] struct Layer(usize);
    /// fn keep(mut layers: Query<&mut Layer>) {
    ///     let mut kept = None;
    ///     _ = layers.sorted_by(|a, b| kept.insert(a).0.cmp(&b.0));
    /// }
    /// ```
    ///
    /// # Panics
    /// It may, if `compare` is not a total order, as a slice's sort may.
    pub fn sorted_by(
        &mut self,
        mut compare: impl for<'a> FnMut(ReadItem<'a, D>, ReadItem<'a, D>) -> Ordering,
    ) -> impl DoubleEndedIterator<Item = D::Item<'_>> + ExactSizeIterator {
        let view: View<'_, D, F> = *self.view;
        let reader = view.read_only();
        let positions = &mut self.workspace.positions;
        view.list_positions(positions);
        // The stable sort allocates. Settling ties by position gives its result without that.
        positions.sort_unstable_by(|&a, &b| {
            // SAFETY: both match. It only reads, and `compare` cannot keep an item.
            unsafe { compare(reader.lend_at(a), reader.lend_at(b)) }.then(a.cmp(&b))
        });
        // SAFETY: the query is borrowed exclusively. Each match was listed once, and a sort only
        // permutes, whatever `compare` says.
        positions.iter().map(move |&position| unsafe { view.lend_at(position) })
    }
}
