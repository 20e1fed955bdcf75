//! Inserting, removing and despawning for every row of a table at once.

use alloc::vec::Vec;
use core::mem;

use super::edge::{Direction, Edge, Edges};
use super::moves::place;
use super::{ABSENT, Storage};
use crate::bundle::Sparse;
use crate::entity::Location;
use crate::support::unwind::{exhaust, finally};
use crate::{Bundle, Error};

impl Storage {
    /// Checks that `B` names no component twice.
    pub(crate) fn validate<B: Bundle>(&mut self, edges: &mut Edges) -> Result<(), Error> {
        edges.bundle::<B>(self).map(drop)
    }

    /// Gives every row of a table a clone of `bundle`. Returns `false`, having done nothing, if the
    /// bundle has a sparse component or would replace one.
    pub(crate) fn insert_whole<B: Bundle + Clone>(
        &mut self,
        edges: &mut Edges,
        source: u32,
        bundle: &B,
    ) -> Result<bool, Error> {
        let count = self.tables.all[source as usize].len();
        let edge = edges.from::<B>(source, Direction::Insert, self)?;
        if B::IN_SPARSE > 0 || edge.occupied > 0 || edge.target == source || count == 0 {
            return Ok(false);
        }
        let target = &mut self.tables.all[edge.target as usize];
        target.reserve(count, &mut self.epoch);
        // SAFETY: the edge inserts `B` into another table, which has room. The clones go past its
        // end first, where they are dropped if one of them panics.
        unsafe {
            let (first, slots) = (target.len(), edge.slots_to_fill::<B>(target));
            let mut written = finally(0, |&mut count| {
                let columns = edge.parts.iter().map(|part| &target.columns[part.column as usize]);
                exhaust(columns, |column| column.drop_rows(first, count));
            });
            while *written < count {
                mem::forget(bundle.clone().put(slots, first + *written, &mut Sparse(None)));
                *written += 1;
            }
            mem::forget(written);
            self.move_whole(source, edge);
        }
        Ok(true)
    }

    /// Drops `B`'s components from every row of a table. Returns `false`, having done nothing, if
    /// one of them is sparse.
    pub(crate) fn remove_whole<B: Bundle>(
        &mut self,
        edges: &mut Edges,
        source: u32,
    ) -> Result<bool, Error> {
        if B::IN_SPARSE > 0 {
            return Ok(false);
        }
        let count = self.tables.all[source as usize].len();
        let edge = edges.from::<B>(source, Direction::Remove, self)?;
        if edge.occupied > 0 && count > 0 {
            // SAFETY: the edge leads to another table and adds nothing. The columns that it leaves
            // behind still hold their values, past the end of the now empty source.
            unsafe {
                self.move_whole(source, edge);
                let columns = self.tables.get(source).columns.iter().zip(&edge.moves);
                exhaust(columns.filter(|&(_, &to)| to == ABSENT), |(column, _)| {
                    column.drop_rows(0, count)
                });
            }
        }
        Ok(true)
    }

    /// Despawns every row of a table, in order. `gone` is a buffer.
    pub(crate) fn despawn_whole(&mut self, id: u32, gone: &mut Vec<u32>) {
        let table = &mut self.tables.all[id as usize];
        gone.clear();
        gone.extend_from_slice(table.ids());
        table.forget_from(0);
        // SAFETY: these entities were in the table, and their values now lie past its end.
        unsafe {
            gone.iter().for_each(|&id| self.entities.free(id));
            self.drop_remains(id, gone);
        }
    }

    /// Appends every row of a table to the edge's target. An empty target takes the buffers.
    ///
    /// # Safety
    /// The edge must lead from `id`, which has rows, to another table. Columns that the source
    /// lacks must already hold their values, past the target's end.
    unsafe fn move_whole(&mut self, id: u32, edge: &Edge) {
        // SAFETY: the tables differ, the target has room, and `moves` pairs their columns.
        unsafe {
            let count = self.tables.get(id).len();
            self.tables.admit(edge.target, count, &mut self.epoch);
            let [source, target] = self.tables.pair(id, edge.target);
            let first = target.len();
            for (&id, row) in source.ids().iter().zip(first as u32..) {
                self.entities.set_location(id, Location { table: edge.target, row });
            }
            for to in &mut target.tracks {
                match source.track(to.component, to.kind) {
                    Some(from) => (0..count).for_each(|row| to.set(first + row, from.get(row))),
                    None => to.fill(first..first + count, self.clock.now()),
                }
            }
            if first == 0 {
                self.epoch.advance();
                for (column, &to) in source.columns.iter_mut().zip(&edge.moves) {
                    if let Some(to) = target.columns.get_mut(to as usize) {
                        column.swap_memory(to);
                    }
                }
                source.give_ids(target);
                source.measure_capacity();
                target.measure_capacity();
            } else {
                for (column, &to) in
                    source.columns.iter().zip(&edge.moves).filter(|&(_, &to)| to != ABSENT)
                {
                    column.copy_to(count, place(target, to, first));
                }
                target.ids.extend_from_slice(source.ids());
                source.forget_from(0);
            }
        }
    }
}
