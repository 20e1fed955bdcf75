//! Inserting, removing and despawning, one entity at a time.

use core::any::type_name;

use super::Storage;
use super::edge::{Direction, Edge, Edges, Slot};
use crate::bundle::Sparse;
use crate::entity::Location;
use crate::support::unwind::finally;
use crate::{Bundle, Entity, Error};

impl Storage {
    /// Inserts a bundle, and returns the values that it replaced.
    #[inline(always)]
    pub(crate) fn insert<B: Bundle>(
        &mut self,
        edges: &mut Edges,
        entity: Entity,
        bundle: B,
    ) -> Result<B::Taken, Error> {
        let at = self.entities.locate(entity)?;
        if B::IN_TABLE == 0 {
            let slots = self.no_slots::<B>(edges)?;
            // SAFETY: there is no table component to write.
            return Ok(unsafe { bundle.put(slots, 0, &mut Sparse(Some((self, entity.index())))) });
        }
        let edge = edges.from::<B>(at.table, Direction::Insert, self)?;
        // SAFETY: the edge is `B`'s from the entity's table, and `put` fills the new columns.
        unsafe {
            let row = self.follow(entity, at, edge);
            if edge.occupied > 0 {
                self.mark_replaced(edge, row);
            }
            let slots = edge.slots_to_fill::<B>(self.tables.get(edge.target));
            Ok(bundle.put(slots, row, &mut Sparse(Some((self, entity.index())))))
        }
    }

    /// Takes a whole bundle, or nothing.
    #[inline(always)]
    pub(crate) fn remove<B: Bundle>(
        &mut self,
        edges: &mut Edges,
        entity: Entity,
    ) -> Result<B, Error> {
        // A single component that is missing leaves nothing to undo, so it needs no check first.
        if B::IN_TABLE + B::IN_SPARSE > 1 {
            self.require::<B>(edges, entity)?;
        }
        match B::assemble(self.take::<B>(edges, entity)?) {
            Some(bundle) => Ok(bundle),
            None => Err(Error::MissingComponent { entity, component: type_name::<B>() }),
        }
    }

    pub(crate) fn require<B: Bundle>(
        &mut self,
        edges: &mut Edges,
        entity: Entity,
    ) -> Result<(), Error> {
        self.entities.locate(entity)?;
        for &id in edges.components::<B>(self)? {
            if let (None, Some(info)) = (self.place(entity.index(), id), self.registry[id].info) {
                return Err(Error::MissingComponent { entity, component: info.name });
            }
        }
        Ok(())
    }

    /// Takes those of a bundle's components that the entity has.
    #[inline(always)]
    pub(crate) fn take<B: Bundle>(
        &mut self,
        edges: &mut Edges,
        entity: Entity,
    ) -> Result<B::Taken, Error> {
        let at = self.entities.locate(entity)?;
        if B::IN_TABLE == 0 {
            let slots = self.no_slots::<B>(edges)?;
            // SAFETY: there is no table component to read.
            return Ok(unsafe { B::take(slots, 0, &mut Sparse(Some((self, entity.index())))) });
        }
        let edge = edges.from::<B>(at.table, Direction::Remove, self)?;
        // SAFETY: the edge is `B`'s from the entity's table. The target is readied first, so that
        // nothing can unwind between taking the values and forgetting them in the move.
        unsafe {
            self.tables.admit(edge.target, usize::from(edge.occupied > 0), &mut self.epoch);
            let slots = edge.slots_to_empty::<B>(self.tables.get(at.table));
            let taken = B::take(slots, at.row as usize, &mut Sparse(Some((self, entity.index()))));
            self.follow(entity, at, edge);
            Ok(taken)
        }
    }

    /// The slots of a bundle with no table component, once it is known to name none twice.
    #[inline(always)]
    fn no_slots<B: Bundle>(&mut self, edges: &mut Edges) -> Result<B::Slots, Error> {
        if B::IN_SPARSE > 1 {
            edges.bundle::<B>(self)?;
        }
        Ok(B::slots(&mut || Slot::ABSENT))
    }

    /// As `move_row`, for an edge that may lead back to its source.
    #[inline(always)]
    pub(super) unsafe fn follow(&mut self, entity: Entity, at: Location, edge: &Edge) -> usize {
        if edge.target == at.table {
            return at.row as usize;
        }
        // SAFETY: the caller's promise, and the tables differ.
        unsafe { self.move_row(entity.index(), at, edge) }
    }

    pub(super) fn mark_replaced(&mut self, edge: &Edge, row: usize) {
        let table = &mut self.tables.all[edge.target as usize];
        for part in edge.parts.iter().filter(|part| part.occupied) {
            table.mark_changed(table.columns[part.column as usize].component, row, &mut self.clock);
        }
    }

    #[inline]
    pub(crate) fn despawn(&mut self, entity: Entity) -> Result<(), Error> {
        let at = self.entities.locate(entity)?;
        // SAFETY: the location is the entity's, and the one that was last is still alive (or is
        // this one, whose record is then overwritten).
        unsafe {
            let table = self.tables.get_mut(at.table);
            let moved = table.swap_remove(at.row as usize);
            self.entities.set_row(moved, at.row);
            self.entities.free(entity.index());
            if table.has_drops || !self.sparse.all.is_empty() {
                self.drop_remains(at.table, &[entity.index()]);
            }
        }
        Ok(())
    }

    /// Drops the parked rows and the sparse components of entities that have just left `table`.
    ///
    /// # Safety
    /// The table must have parked one row for each.
    #[inline(never)]
    pub(super) unsafe fn drop_remains(&mut self, table: u32, ids: &[u32]) {
        let _then = finally(&mut self.sparse, |sparse| sparse.discard(ids));
        let table = &self.tables.all[table as usize];
        if table.has_drops {
            // SAFETY: the caller's promise.
            unsafe { table.drop_parked(ids.len()) };
        }
    }
}
