//! Sparse sets: a table of one column, and an index into it by entity.

use alloc::vec::Vec;
use core::any::TypeId;

use super::registry::{ComponentId, ComponentInfo};
use super::table::Table;
use super::{ABSENT, Epoch, Storage};
use crate::support::TypeMap;
use crate::support::unwind::{exhaust, or_abort};
use crate::{Component, Entity};

pub(crate) struct SparseSet {
    /// The row of each entity index, or `ABSENT`. Despawning removes an entity from every set, so
    /// the generation needs no check here.
    index: Vec<u32>,
    pub(super) component: ComponentId,
    pub(super) dense: Table,
}

impl SparseSet {
    #[inline(always)]
    pub(crate) fn dense(&self) -> &Table {
        &self.dense
    }

    #[inline(always)]
    pub(crate) fn values(&self) -> *mut u8 {
        // SAFETY: the table was made with one column.
        unsafe { self.dense.columns.get_unchecked(0).data() }
    }

    #[inline(always)]
    pub(crate) fn index(&self) -> SparseIndex {
        SparseIndex { rows: self.index.as_ptr(), len: self.index.len() }
    }

    /// The row of a living entity's value.
    #[inline(always)]
    pub(crate) fn row(&self, entity: Entity) -> Option<usize> {
        // SAFETY: the index is borrowed.
        unsafe { self.index().row(entity) }
    }

    /// A bundle is half written when this runs, so it must not unwind.
    #[cold]
    fn make_room(&mut self, entity: Entity, epoch: &mut Epoch) {
        or_abort(|| {
            self.dense.reserve(1, epoch);
            if entity.index() as usize >= self.index.len() {
                epoch.advance();
                let len = (entity.index() as usize + 1).max(self.index.len() * 2).max(64);
                self.index.resize(len, ABSENT);
            }
        });
    }

    /// Points the index at the row that `moved` now has in place of `entity`.
    ///
    /// # Safety
    /// Both must have been members.
    #[inline(always)]
    unsafe fn reindex(&mut self, entity: Entity, moved: Entity, row: usize) {
        // SAFETY: the index covers members. The two may be one entity, so the order matters.
        unsafe {
            *self.index.get_unchecked_mut(moved.index() as usize) = row as u32;
            *self.index.get_unchecked_mut(entity.index() as usize) = ABSENT;
        }
    }

    /// Drops a living entity's value, if it has one.
    #[inline]
    fn discard(&mut self, entity: Entity) {
        let Some(row) = self.row(entity) else { return };
        // SAFETY: the index gave the row, and the set is whole again before the destructor runs.
        unsafe {
            let moved = self.dense.swap_remove(row);
            self.reindex(entity, moved, row);
            if self.dense.has_drops {
                self.dense.drop_parked(1);
            }
        }
    }

    pub(super) fn clear(&mut self) {
        for entity in self.dense.entities() {
            self.index[entity.index() as usize] = ABSENT;
        }
        self.dense.clear();
    }

    pub(super) fn shrink(&mut self, epoch: &mut Epoch) {
        self.dense.shrink(epoch);
        let last = self.index.iter().rposition(|&row| row != ABSENT);
        self.index.truncate(last.map_or(0, |last| last + 1));
        self.index.shrink_to_fit();
    }

    pub(crate) fn bytes(&self) -> usize {
        self.dense.bytes() + self.index.capacity() * size_of::<u32>()
    }
}

/// A pointer to a set's index, valid until the storage's epoch changes.
#[derive(Clone, Copy)]
pub(crate) struct SparseIndex {
    rows: *const u32,
    len: usize,
}

impl SparseIndex {
    pub(crate) const EMPTY: Self = Self { rows: core::ptr::null(), len: 0 };

    /// # Safety
    /// The pointer must still be valid.
    #[inline(always)]
    pub(crate) unsafe fn row(self, entity: Entity) -> Option<usize> {
        let index = entity.index() as usize;
        // SAFETY: the caller's promise, and the bound is checked.
        let row = if index < self.len { unsafe { *self.rows.add(index) } } else { ABSENT };
        (row != ABSENT).then_some(row as usize)
    }
}

#[derive(Default)]
pub(crate) struct SparseSets {
    pub(super) all: Vec<SparseSet>,
    by_type: TypeMap<u32>,
}

impl SparseSets {
    pub(crate) fn all(&self) -> &[SparseSet] {
        &self.all
    }

    #[inline(always)]
    pub(crate) fn get(&self, type_id: TypeId) -> Option<&SparseSet> {
        // SAFETY: the map holds indices of `all`, which never shrinks.
        self.by_type.get(type_id).map(|&set| unsafe { self.all.get_unchecked(set as usize) })
    }

    #[inline(always)]
    pub(super) fn get_mut(&mut self, type_id: TypeId) -> Option<&mut SparseSet> {
        // SAFETY: as in `get`.
        self.by_type.get(type_id).map(|&set| unsafe { self.all.get_unchecked_mut(set as usize) })
    }

    /// Drops every sparse component of entities that are being despawned.
    pub(super) fn discard(&mut self, entities: &[Entity]) {
        exhaust(self.all.iter_mut(), |set| {
            if set.dense.has_drops {
                exhaust(entities.iter(), |&entity| set.discard(entity));
            } else if set.dense.len() > 0 {
                entities.iter().for_each(|&entity| set.discard(entity));
            }
        });
    }
}

impl Storage {
    #[cold]
    pub(super) fn create_sparse_set(&mut self, info: ComponentInfo) -> u32 {
        let component = self.registry.register(info);
        let dense = Table::new(&[component], &self.registry);
        let set = self.sparse.all.len() as u32;
        self.sparse.all.push(SparseSet { index: Vec::new(), component, dense });
        self.sparse.by_type.insert(info.type_id, set);
        set
    }

    /// Gives a living entity a sparse component, and returns the one that it had.
    #[inline(always)]
    pub(crate) fn insert_sparse<C: Component>(&mut self, entity: Entity, value: C) -> Option<C> {
        let set = match self.sparse.by_type.get(TypeId::of::<C>()) {
            Some(&set) => set,
            None => self.create_sparse_set(ComponentInfo::of::<C>()),
        };
        // SAFETY: the set is `C`'s. An indexed row holds a value, and room is made for a new one.
        unsafe {
            let set = self.sparse.all.get_unchecked_mut(set as usize);
            if let Some(row) = set.row(entity) {
                set.dense.mark_changed(set.component, row, &mut self.clock);
                return Some(set.values().cast::<C>().add(row).replace(value));
            }
            if set.dense.room() == 0 || entity.index() as usize >= set.index.len() {
                set.make_room(entity, &mut self.epoch);
            }
            let (row, values) = (set.dense.len(), set.values().cast::<C>());
            set.dense.push(entity);
            *set.index.get_unchecked_mut(entity.index() as usize) = row as u32;
            values.add(row).write(value);
            set.dense.mark_new(row..row + 1, &mut self.clock);
            None
        }
    }

    /// Takes a sparse component from a living entity.
    #[inline(always)]
    pub(crate) fn take_sparse<C: Component>(&mut self, entity: Entity) -> Option<C> {
        let set = self.sparse.get_mut(TypeId::of::<C>())?;
        let row = set.row(entity)?;
        // SAFETY: the set is `C`'s, and the index gave the row. The last value fills the hole.
        unsafe {
            let (len, values) = (set.dense.len(), set.values().cast::<C>());
            let value = values.add(row).read();
            values.add(row).copy_from(values.add(len - 1), 1);
            let moved = set.dense.unlist(row);
            set.reindex(entity, moved, row);
            set.dense.remove_ticks(&[row as u32], len);
            Some(value)
        }
    }
}
