//! Where components live, and every operation that adds, moves or removes a row.
//!
//! One rule keeps storage sound when user code panics: destructors, clones and iterators run only
//! while every table, set and entity record is whole. A value on its way out is first moved to the
//! stack or parked past its column's end, and is dropped last.

#[cfg(feature = "serde")]
mod arrivals;
mod batch;
mod column;
mod columns;
mod edge;
mod edit;
mod erased;
mod moves;
mod parcel;
mod registry;
mod saved;
mod sparse;
mod spawn;
mod table;
mod tables;
mod track;
mod values;
#[cfg(feature = "serde")]
mod view;
mod whole_table;

use alloc::vec::Vec;
use core::any::TypeId;

#[cfg(feature = "serde")]
pub(crate) use arrivals::{Arrivals, Delivery, Holders};
pub(crate) use batch::Requests;
pub use columns::{ColumnBuffer, Columns};
pub(crate) use edge::Edges;
pub use edge::Slot;
pub use parcel::Packing;
pub(crate) use parcel::Parcel;
pub use registry::ComponentInfo;
pub(crate) use registry::{ComponentId, Registry};
pub(crate) use saved::{SavedStorage, copy_with_room};
pub(crate) use sparse::{SparseIndex, SparseSet, SparseSets};
pub(crate) use table::Table;
pub(crate) use tables::Tables;
pub(crate) use track::{BLOCK, Stamp, Stamps, TrackKind};
pub(crate) use values::Values;
#[cfg(feature = "serde")]
pub(crate) use view::{Rows, View};

use crate::change::ChangeClock;
use crate::component::is_sparse;
use crate::entity::Entities;
use crate::support::unwind::exhaust;
use crate::{Component, Entity, EntitySlice, Error};

/// In place of the index of a column or a row that is not there.
const ABSENT: u32 = u32::MAX;

/// Rises whenever a buffer moves, a track starts or the walk order changes, and never winds back.
/// While it stands still, queries can trust the pointers that they have cached.
#[derive(Default)]
pub(crate) struct Epoch(u64);

impl Epoch {
    pub(crate) fn advance(&mut self) {
        self.0 += 1;
    }
}

#[derive(Default)]
pub(crate) struct Storage {
    pub(crate) entities: Entities,
    pub(crate) tables: Tables,
    pub(crate) sparse: SparseSets,
    pub(crate) registry: Registry,
    pub(crate) clock: ChangeClock,
    pub(crate) epoch: Epoch,
    /// A buffer for a restore: how many rows each table is left with past its end.
    surplus: Vec<usize>,
}

impl Storage {
    /// Changes whenever a pointer that a query has cached may have gone stale.
    #[inline(always)]
    pub(crate) fn epochs(&self) -> u64 {
        self.epoch.0 + self.entities.epoch.0
    }

    /// Every table, and then the rows of every sparse set.
    pub(crate) fn stores(&self) -> impl Iterator<Item = &Table> {
        self.tables.all.iter().chain(self.sparse.all.iter().map(SparseSet::dense))
    }

    /// The entities of a table's rows from `first` on.
    pub(crate) fn entities_from(&self, table: u32, first: usize) -> EntitySlice<'_> {
        // SAFETY: a table's entities are alive.
        unsafe { self.entities.slice(&self.tables.all[table as usize].ids()[first..]) }
    }

    /// The place of an entity's `C`.
    #[inline(always)]
    pub(crate) fn find<C: Component>(&self, entity: Entity) -> Result<*mut C, Error> {
        let at = self.entities.locate(entity)?;
        let found = if is_sparse::<C>() {
            let set = self.sparse.get(TypeId::of::<C>());
            set.and_then(|set| Some((set.values(), set.row(entity.index())?)))
        } else {
            // SAFETY: the id comes from this world's records.
            let table = unsafe { self.tables.get(at.table) };
            let column = self.registry.id(TypeId::of::<C>()).and_then(|id| table.column(id));
            column.map(|column| (column.data(), at.row as usize))
        };
        match found {
            // SAFETY: the column holds `C`s, and the row is in use.
            Some((values, row)) => Ok(unsafe { values.cast::<C>().add(row) }),
            None => Err(Error::MissingComponent { entity, component: core::any::type_name::<C>() }),
        }
    }

    /// Marks an entity's `C` as changed, if it has one and anything tracks that.
    #[inline]
    pub(crate) fn mark_changed<C: Component>(&mut self, entity: Entity) {
        if is_sparse::<C>() {
            if self.entities.records().locate(entity).is_some()
                && let Some(set) = self.sparse.get_mut(TypeId::of::<C>())
                && let Some(row) = set.row(entity.index())
            {
                set.mark_changed(row, &mut self.clock);
            }
        } else if let Some(at) = self.entities.records().locate(entity)
            && let table = &mut self.tables.all[at.table as usize]
            && !table.tracks.is_empty()
            && let Some(id) = self.registry.id(TypeId::of::<C>())
        {
            table.mark_changed(id, at.row as usize, &mut self.clock);
        }
    }

    /// Turns on one kind of tracking for one component type.
    pub(crate) fn track(&mut self, id: ComponentId, kind: TrackKind) {
        if core::mem::replace(&mut self.registry[id].tracked[kind as usize], true) {
            return;
        }
        self.epoch.advance();
        let now = self.clock.now();
        let sets = self.sparse.all.iter_mut().map(|set| &mut set.dense);
        for table in self.tables.all.iter_mut().chain(sets) {
            table.start_track(id, kind, now);
        }
    }

    pub(crate) fn clear(&mut self) {
        enum Store<'a> {
            Table(&'a mut Table),
            Set(&'a mut SparseSet),
        }
        self.entities.free_all();
        let tables = self.tables.all.iter_mut().map(Store::Table);
        exhaust(tables.chain(self.sparse.all.iter_mut().map(Store::Set)), |store| match store {
            Store::Table(table) => table.clear(),
            Store::Set(set) => set.clear(),
        });
    }

    pub(crate) fn shrink(&mut self) {
        self.entities.shrink();
        self.tables.all.iter_mut().for_each(|table| table.shrink(&mut self.epoch));
        self.sparse.all.iter_mut().for_each(|set| set.shrink(&mut self.epoch));
    }
}
