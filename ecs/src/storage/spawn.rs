//! Making entities: one at a time, from an iterator, and from columns.

use super::Storage;
use super::columns::{Columns, NewRows};
use super::edge::{Edge, Edges};
use crate::bundle::Sparse;
use crate::entity::Location;
use crate::support::unwind::finally;
use crate::{Bundle, Entity, EntitySlice, Error};

impl Storage {
    /// Spawns with a new id, or with one that was reserved in this world and is still unplaced.
    #[inline(always)]
    pub(crate) fn spawn<B: Bundle>(
        &mut self,
        edges: &mut Edges,
        reserved: Option<Entity>,
        bundle: B,
    ) -> Result<Entity, Error> {
        let edge = edges.spawn::<B>(self)?;
        // SAFETY: the edge spawns `B`, so `put` fills every column of the new row.
        unsafe {
            let table = self.tables.admit(edge.target, 1, &mut self.epoch);
            let (row, slots) = (table.len(), edge.slots_to_fill::<B>(table));
            let location = Location { table: edge.target, row: row as u32 };
            let entity = self.entities.place_or_allocate(reserved, location);
            table.push(entity.index());
            table.mark_new(row..row + 1, &mut self.clock);
            // A new entity has nothing to replace.
            core::mem::forget(bundle.put(slots, row, &mut Sparse(Some((self, entity.index())))));
            Ok(entity)
        }
    }

    /// Makes room for `additional` more entities spawned with `B`.
    pub(crate) fn reserve<B: Bundle>(
        &mut self,
        edges: &mut Edges,
        additional: usize,
    ) -> Result<(), Error> {
        let table = edges.spawn::<B>(self)?.target;
        let slots = self.entities.make_room(additional)?;
        self.tables.all[table as usize].reserve(additional, &mut self.epoch);
        if B::IN_SPARSE > 0 {
            for &id in edges.components::<B>(self)? {
                if self.registry[id].sparse {
                    let set = self.set_of(id);
                    self.sparse.all[set].reserve(additional, slots, &mut self.epoch);
                }
            }
        }
        Ok(())
    }

    pub(crate) fn spawn_batch<B: Bundle>(
        &mut self,
        edges: &mut Edges,
        mut bundles: impl Iterator<Item = B>,
    ) -> Result<EntitySlice<'_>, Error> {
        let expected = bundles.size_hint().0;
        self.reserve::<B>(edges, expected)?;
        let edge = edges.spawn::<B>(self)?;
        let table = edge.target as usize;
        let first = self.tables.all[table].len();
        // SAFETY: the edge spawns `B`, which has no sparse part, and the rows were reserved.
        let ended =
            B::IN_SPARSE == 0 && unsafe { self.fill_rows(edge, &mut bundles, expected) } < expected;
        if !ended {
            for bundle in bundles {
                self.spawn(edges, None, bundle)?;
            }
        }
        Ok(self.entities_from(table as u32, first))
    }

    /// Spawns up to `limit` bundles, and returns how many there were. Values go past the table's
    /// end, and become rows together, even if the iterator panics.
    ///
    /// # Safety
    /// The edge must spawn `B`, which must have no sparse part, into a table with that much room.
    #[inline(always)]
    unsafe fn fill_rows<B: Bundle>(
        &mut self,
        edge: &Edge,
        bundles: &mut impl Iterator<Item = B>,
        limit: usize,
    ) -> usize {
        // SAFETY: the caller's promise. Exactly the rows that were written are committed.
        unsafe {
            let table = self.tables.get(edge.target);
            let (first, slots) = (table.len(), edge.slots_to_fill::<B>(table));
            let mut written = finally(0, |&mut count| self.commit_rows(edge.target, count));
            while *written < limit {
                let Some(bundle) = bundles.next() else { break };
                core::mem::forget(bundle.put(slots, first + *written, &mut Sparse(None)));
                *written += 1;
            }
            *written
        }
    }

    /// Gives ids to `count` rows past the end of a table.
    ///
    /// # Safety
    /// The table must be this world's, and every column must hold values there.
    unsafe fn commit_rows(&mut self, id: u32, count: usize) {
        if count == 0 {
            return;
        }
        // SAFETY: the caller's promise, and `allocate_run` writes every entity.
        unsafe {
            let table = self.tables.admit(id, count, &mut self.epoch);
            let first = table.len();
            let location = Location { table: id, row: first as u32 };
            table.extend(count, |ids| self.entities.allocate_run(location, ids));
            table.mark_new(first..first + count, &mut self.clock);
        }
    }

    pub(crate) fn spawn_columns<C: Columns>(
        &mut self,
        edges: &mut Edges,
        mut columns: C,
    ) -> Result<EntitySlice<'_>, Error> {
        let mut count = None;
        columns.measure(&mut count)?;
        let count = count.unwrap_or(0);
        self.reserve::<C::Row>(edges, count)?;
        let table = edges.spawn::<C::Row>(self)?.target;
        let first = self.tables.all[table as usize].len();
        let mut rows = NewRows { storage: self, table, first };
        // SAFETY: every column has `count` values, and the table has room for them.
        unsafe {
            columns.move_to_table(&mut rows);
            rows.storage.commit_rows(table, count);
        }
        columns.move_to_sparse_sets(&mut rows);
        Ok(self.entities_from(table, first))
    }
}
