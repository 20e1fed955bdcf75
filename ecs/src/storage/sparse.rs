//! Sparse sets: a table of one column, and an index into it by entity.

use alloc::vec::Vec;
use core::any::TypeId;

use super::registry::{ComponentId, ComponentInfo};
use super::table::Table;
use super::{ABSENT, Epoch, Storage};
use crate::Component;
use crate::change::ChangeClock;
use crate::support::SmallTypeMap;
use crate::support::unwind::{exhaust, or_abort};

pub(crate) struct SparseSet {
    /// The row of each entity index, or `ABSENT`. Despawning removes an entity from every set, so
    /// the generation needs no check here.
    index: Vec<u32>,
    pub(super) dense: Table,
}

impl SparseSet {
    #[inline(always)]
    pub(crate) fn dense(&self) -> &Table {
        &self.dense
    }

    #[inline]
    pub(crate) fn component(&self) -> ComponentId {
        self.dense.columns[0].component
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
    pub(crate) fn row(&self, id: u32) -> Option<usize> {
        // SAFETY: the index is borrowed.
        unsafe { self.index().row(id) }
    }

    #[inline]
    pub(super) fn mark_changed(&mut self, row: usize, clock: &mut ChangeClock) {
        self.dense.mark_changed(self.component(), row, clock);
    }

    /// Adds a member, and returns its row and the start of the values.
    ///
    /// # Safety
    /// It must not be a member. The row must get a value before anything can unwind.
    #[inline(always)]
    unsafe fn admit(
        &mut self,
        id: u32,
        epoch: &mut Epoch,
        clock: &mut ChangeClock,
    ) -> (usize, *mut u8) {
        if self.dense.room() == 0 || id as usize >= self.index.len() {
            self.make_room(id, epoch);
        }
        let (row, values, index) = (self.dense.len(), self.values(), self.index.as_mut_ptr());
        self.dense.mark_new(row..row + 1, clock);
        // SAFETY: there is room in both.
        unsafe {
            self.dense.push(id);
            *index.add(id as usize) = row as u32;
        }
        (row, values)
    }

    /// A bundle is half written when this runs, so it must not unwind.
    #[cold]
    fn make_room(&mut self, id: u32, epoch: &mut Epoch) {
        or_abort(|| self.reserve(1, id as usize + 1, epoch));
    }

    /// Makes room for `additional` more members, whose indices are below `slots`.
    pub(super) fn reserve(&mut self, additional: usize, slots: usize, epoch: &mut Epoch) {
        self.dense.reserve(additional, epoch);
        if slots > self.index.len() {
            epoch.advance();
            self.index.resize(slots.max(self.index.len() * 2).max(64), ABSENT);
        }
    }

    /// Points the index at the row that `moved` now has in place of `id`.
    ///
    /// # Safety
    /// Both must have been members.
    #[inline(always)]
    unsafe fn reindex(&mut self, id: u32, moved: u32, row: usize) {
        let index = self.index.as_mut_ptr();
        // SAFETY: the index covers members. The two may be one entity, so the order matters.
        unsafe {
            *index.add(moved as usize) = row as u32;
            *index.add(id as usize) = ABSENT;
        }
    }

    /// Takes a living entity out, and leaves its value parked. Returns whether it was a member.
    #[inline]
    pub(super) fn forget(&mut self, id: u32) -> bool {
        let Some(row) = self.row(id) else { return false };
        // SAFETY: the index gave the row.
        unsafe {
            let moved = self.dense.swap_remove(row);
            self.reindex(id, moved, row);
        }
        true
    }

    /// Drops a living entity's value, if it has one.
    #[inline]
    pub(super) fn discard(&mut self, id: u32) {
        if self.forget(id) && self.dense.has_drops {
            // SAFETY: it has just been parked, and the set is whole again.
            unsafe { self.dense.drop_parked(1) };
        }
    }

    /// Lets `replace` change the rows, to those of entities that the index covers.
    pub(super) fn replace_members(&mut self, replace: impl FnOnce(&mut Table)) {
        self.dense.ids().iter().for_each(|&id| self.index[id as usize] = ABSENT);
        replace(&mut self.dense);
        self.dense.ids().iter().zip(0..).for_each(|(&id, row)| self.index[id as usize] = row);
    }

    pub(super) fn clear(&mut self) {
        for &id in self.dense.ids() {
            self.index[id as usize] = ABSENT;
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
    pub(crate) unsafe fn row(self, id: u32) -> Option<usize> {
        let index = id as usize;
        // SAFETY: the caller's promise, and the bound is checked.
        let row = if index < self.len { unsafe { *self.rows.add(index) } } else { ABSENT };
        (row != ABSENT).then_some(row as usize)
    }
}

#[derive(Default)]
pub(crate) struct SparseSets {
    pub(super) all: Vec<SparseSet>,
    by_type: SmallTypeMap,
}

impl SparseSets {
    pub(crate) fn all(&self) -> &[SparseSet] {
        &self.all
    }

    #[inline(always)]
    pub(crate) fn get(&self, type_id: TypeId) -> Option<&SparseSet> {
        // SAFETY: the map holds indices of `all`, which never shrinks.
        self.by_type.get(type_id).map(|set| unsafe { self.all.get_unchecked(set) })
    }

    #[inline(always)]
    pub(super) fn get_mut(&mut self, type_id: TypeId) -> Option<&mut SparseSet> {
        // SAFETY: as in `get`.
        self.by_type.get(type_id).map(|set| unsafe { self.all.get_unchecked_mut(set) })
    }

    /// The sets in which despawning an entity could run user code.
    #[inline]
    pub(super) fn delicate(&self) -> impl Iterator<Item = &SparseSet> {
        let delicate = |dense: &Table| (dense.has_drops || dense.hooked) && dense.len() > 0;
        self.all.iter().filter(move |set| delicate(&set.dense))
    }

    /// Drops every sparse component of entities that are being despawned.
    pub(super) fn discard(&mut self, ids: &[u32]) {
        exhaust(self.all.iter_mut(), |set| {
            if set.dense.has_drops {
                exhaust(ids.iter(), |&id| set.discard(id));
            } else if set.dense.len() > 0 {
                ids.iter().for_each(|&id| set.discard(id));
            }
        });
    }
}

impl Storage {
    #[cold]
    fn create_sparse_set(&mut self, info: ComponentInfo) -> usize {
        let component = self.registry.register(info);
        self.set_of(component)
    }

    /// The index of a sparse component's set, which is made if there is none.
    #[inline]
    pub(crate) fn set_of(&mut self, component: ComponentId) -> usize {
        self.registry[component].set.unwrap_or_else(|| {
            let (set, dense) = (self.sparse.all.len(), Table::new(&[component], &self.registry));
            self.sparse.all.push(SparseSet { index: Vec::new(), dense });
            if let Some(info) = self.registry[component].info {
                self.sparse.by_type.insert(info.type_id, set);
            }
            *self.registry[component].set.insert(set)
        })
    }

    /// Makes a living entity a member of a sparse component's set. Returns the place of its value,
    /// and whether that holds one.
    ///
    /// # Safety
    /// An empty place must get a value before anything can unwind.
    pub(crate) unsafe fn enter_set(&mut self, id: u32, component: ComponentId) -> (*mut u8, bool) {
        let set = self.set_of(component);
        let set = &mut self.sparse.all[set];
        let found = set.row(id);
        // SAFETY: the caller's promise, and the row is in use.
        unsafe {
            let row = match found {
                Some(row) => {
                    set.mark_changed(row, &mut self.clock);
                    row
                }
                None => set.admit(id, &mut self.epoch, &mut self.clock).0,
            };
            (set.dense.columns[0].at(row), found.is_some())
        }
    }

    /// Gives a living entity a sparse component, and returns the one that it had.
    #[inline(always)]
    pub(crate) fn insert_sparse<C: Component>(&mut self, id: u32, value: C) -> Option<C> {
        let set = match self.sparse.by_type.get(TypeId::of::<C>()) {
            Some(set) => set,
            None => self.create_sparse_set(ComponentInfo::of::<C>()),
        };
        // SAFETY: the set is `C`'s. An indexed row holds a value, and room is made for a new one.
        unsafe {
            let set = self.sparse.all.get_unchecked_mut(set);
            if let Some(row) = set.row(id) {
                core::hint::cold_path();
                set.mark_changed(row, &mut self.clock);
                return Some(set.values().cast::<C>().add(row).replace(value));
            }
            let (row, values) = set.admit(id, &mut self.epoch, &mut self.clock);
            values.cast::<C>().add(row).write(value);
            None
        }
    }

    /// Takes a sparse component from a living entity.
    #[inline(always)]
    pub(crate) fn take_sparse<C: Component>(&mut self, id: u32) -> Option<C> {
        let set = self.sparse.get_mut(TypeId::of::<C>())?;
        let row = set.row(id)?;
        // SAFETY: the set is `C`'s, and the index gave the row. The last value fills the hole.
        unsafe {
            let (len, values) = (set.dense.len(), set.values().cast::<C>());
            set.dense.remove_ticks(&[row as u32], len);
            let moved = set.dense.unlist(row);
            set.reindex(id, moved, row);
            let value = values.add(row).read();
            values.add(row).copy_from(values.add(len - 1), 1);
            Some(value)
        }
    }
}
