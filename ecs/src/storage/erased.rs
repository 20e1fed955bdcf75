//! The operations on one entity again, by way of a [`Parcel`]. They give the ids, rows and ticks
//! that the typed ones would.
//!
//! Each needs a parcel that was filled for this world, and that names no component twice.

use core::mem::MaybeUninit;
use core::ptr;

use super::edge::{Direction, Edges};
use super::{ComponentId, Parcel, Storage, Table};
use crate::entity::Location;
use crate::{Entity, Error};

impl Storage {
    /// The place of a component of the living entity with this index.
    #[inline]
    pub(crate) fn place(&self, id: u32, component: ComponentId) -> Option<*mut u8> {
        let (column, row) = match self.registry[component].set {
            Some(set) => (&self.sparse.all[set].dense.columns[0], self.sparse.all[set].row(id)?),
            None => {
                let at = self.entities.records().location_of(id);
                (self.tables.all[at.table as usize].column(component)?, at.row as usize)
            }
        };
        // SAFETY: the row is in use.
        Some(unsafe { column.at(row) })
    }

    /// The table or set that holds a component of the entity `id`, which is at `row` of `table`, and
    /// the value's row there.
    #[inline]
    pub(crate) fn home_of<'a>(
        &'a self,
        component: ComponentId,
        table: &'a Table,
        row: usize,
        id: u32,
    ) -> Option<(&'a Table, usize)> {
        match self.registry[component].set {
            Some(set) => Some((&self.sparse.all[set].dense, self.sparse.all[set].row(id)?)),
            None => table.column(component).map(|_| (table, row)),
        }
    }

    /// Marks a component of the living entity with this index as changed, if it has one.
    #[inline]
    pub(crate) fn mark_place_changed(&mut self, id: u32, component: ComponentId) {
        match self.registry[component].set {
            Some(set) => {
                let set = &mut self.sparse.all[set];
                set.row(id).into_iter().for_each(|row| set.mark_changed(row, &mut self.clock));
            }
            None => {
                let at = self.entities.records().location_of(id);
                let table = &mut self.tables.all[at.table as usize];
                table.mark_changed(component, at.row as usize, &mut self.clock);
            }
        }
    }

    /// Whether despawning the living entity with this index needs the hooks.
    #[inline]
    pub(crate) fn is_hooked(&self, id: u32) -> bool {
        self.tables.all[self.entities.records().location_of(id).table as usize].hooked
            || self.sparse.all.iter().any(|set| set.dense.hooked && set.row(id).is_some())
    }

    /// Whether any entity's despawning does.
    pub(crate) fn has_hooked_rows(&self) -> bool {
        self.stores().any(|table| table.hooked && table.len() > 0)
    }

    /// Passes a change of the registry's `hooked` on to the tables and the bundles.
    pub(crate) fn spread_hooks(&mut self, edges: &mut Edges) {
        let sets = self.sparse.all.iter_mut().map(|set| &mut set.dense);
        for table in self.tables.all.iter_mut().chain(sets) {
            let hooked = table.components().any(|id| self.registry[id].hooked);
            table.hooked = hooked;
        }
        edges.spread_hooks(&self.registry);
    }

    /// # Safety
    /// Every pocket must be full. For the rest, see the module, and `spawn`.
    pub(crate) unsafe fn spawn_parcel(
        &mut self,
        edges: &mut Edges,
        reserved: Option<Entity>,
        parcel: &mut Parcel,
    ) -> Result<Entity, Error> {
        let list = edges.list(parcel.components(), self);
        let target = edges.spawn_list(list, self)?.target;
        // SAFETY: the table has a column for each table component of the parcel, and no other.
        unsafe {
            let table = self.tables.admit(target, 1, &mut self.epoch);
            let row = table.len();
            let at = Location { table: target, row: row as u32 };
            let entity = self.entities.place_or_allocate(reserved, at);
            table.push(entity.index());
            table.mark_new(row..row + 1, &mut self.clock);
            self.unload(entity.index(), at, None, parcel);
            Ok(entity)
        }
    }

    /// Leaves in the parcel the values that were replaced.
    ///
    /// # Safety
    /// Every pocket must be full. For the rest, see the module.
    pub(crate) unsafe fn insert_parcel(
        &mut self,
        edges: &mut Edges,
        entity: Entity,
        parcel: &mut Parcel,
    ) -> Result<(), Error> {
        let from = self.entities.locate(entity)?;
        let list = edges.list(parcel.components(), self);
        let edge = edges.list_from(list, from.table, Direction::Insert, self)?;
        // SAFETY: the edge is the parcel's from the entity's table, and the new columns are filled.
        unsafe {
            let row = self.follow(entity, from, edge);
            if edge.occupied > 0 {
                self.mark_replaced(edge, row);
            }
            let at = Location { table: edge.target, row: row as u32 };
            self.unload(entity.index(), at, Some(from.table), parcel);
        }
        Ok(())
    }

    /// Moves the values to an entity that has come `at` a row from the table `from`. Nothing here
    /// unwinds.
    unsafe fn unload(&mut self, id: u32, at: Location, from: Option<u32>, parcel: &mut Parcel) {
        for pocket in 0..parcel.components().len() {
            let component = parcel.components()[pocket];
            let size = self.registry[component].ty.layout.size();
            // SAFETY: the caller's promise. The place holds a value exactly if it is `occupied`.
            unsafe {
                let (place, occupied) = if self.registry[component].sparse {
                    self.enter_set(id, component)
                } else {
                    let column = self.tables.get(at.table).column(component).unwrap_unchecked();
                    let had = |from| self.tables.get(from).column(component).is_some();
                    (column.at(at.row as usize), from.is_some_and(had))
                };
                let value = parcel.place(pocket);
                match occupied {
                    true => ptr::swap_nonoverlapping(
                        place.cast::<MaybeUninit<u8>>(),
                        value.cast(),
                        size,
                    ),
                    false => ptr::copy_nonoverlapping(value, place, size),
                }
                parcel.set_full(pocket, occupied);
            }
        }
    }

    /// Fills each pocket whose component the entity has.
    ///
    /// # Safety
    /// Every pocket must be empty. For the rest, see the module.
    pub(crate) unsafe fn take_parcel(
        &mut self,
        edges: &mut Edges,
        entity: Entity,
        parcel: &mut Parcel,
    ) -> Result<(), Error> {
        let at = self.entities.locate(entity)?;
        let list = edges.list(parcel.components(), self);
        let edge = edges.list_from(list, at.table, Direction::Remove, self)?;
        // SAFETY: as in `take`. Each value that is copied out is then forgotten where it was.
        unsafe {
            self.tables.admit(edge.target, usize::from(edge.occupied > 0), &mut self.epoch);
            for pocket in 0..parcel.components().len() {
                let component = parcel.components()[pocket];
                let Some(place) = self.place(entity.index(), component) else { continue };
                let registered = &self.registry[component];
                ptr::copy_nonoverlapping(place, parcel.place(pocket), registered.ty.layout.size());
                parcel.set_full(pocket, true);
                if let Some(set) = registered.set {
                    self.sparse.all[set].forget(entity.index());
                }
            }
            self.follow(entity, at, edge);
        }
        Ok(())
    }

    /// Moves a sparse component of the living entity with this index to the end of the parcel.
    pub(crate) fn take_from_set(&mut self, id: u32, component: ComponentId, parcel: &mut Parcel) {
        if let Some(set) = self.registry[component].set
            && let Some(place) = self.place(id, component)
        {
            // SAFETY: the value is the component's, and the set forgets it at once.
            unsafe {
                parcel.push_bytes(component, &self.registry[component].ty, place);
                self.sparse.all[set].forget(id);
            }
        }
    }

    /// Adds to the parcel each of the entity's values that is hooked or has a destructor.
    pub(crate) fn despawn_into(
        &mut self,
        entity: Entity,
        parcel: &mut Parcel,
    ) -> Result<(), Error> {
        let (at, id) = (self.entities.locate(entity)?, entity.index());
        // SAFETY: the location is the entity's. What `swap_remove` parks is never dropped there.
        unsafe {
            let table = self.tables.get_mut(at.table);
            for column in &table.columns {
                let registered = &self.registry[column.component];
                if registered.hooked || column.drop.is_some() {
                    parcel.push_bytes(column.component, &registered.ty, column.at(at.row as usize));
                }
            }
            let moved = table.swap_remove(at.row as usize);
            self.entities.set_row(moved, at.row);
            for set in 0..self.sparse.all.len() {
                if self.sparse.all[set].row(id).is_some() {
                    self.take_from_set(id, self.sparse.all[set].component(), parcel);
                }
            }
            self.entities.free(id);
        }
        Ok(())
    }
}
