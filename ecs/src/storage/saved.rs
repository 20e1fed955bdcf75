//! Copying every row out of storage, and back in.

use alloc::vec::Vec;

use super::column::Column;
use super::track::TrackKind;
use super::{ComponentId, Registry, Storage, Table, Values};
use crate::change::Tick;
use crate::entity::{SavedEntities, Turnover};
use crate::hooks::Linkage;
use crate::support::unwind::{exhaust, finally};

#[derive(Default)]
pub(crate) struct SavedStorage {
    pub(crate) entities: SavedEntities,
    pub(crate) walk_order: Vec<u32>,
    /// By table id, and by index of set. Those past the end are empty.
    pub(crate) tables: Vec<SavedRows>,
    pub(crate) sets: Vec<SavedRows>,
}

/// The rows of one table or set.
#[derive(Default)]
pub(crate) struct SavedRows {
    pub(crate) ids: Vec<u32>,
    /// A value for each row, in each of the table's columns. With no rows there may be none.
    pub(crate) columns: Vec<Values>,
    pub(crate) tracks: Vec<SavedTrack>,
}

pub(crate) struct SavedTrack {
    pub(crate) component: ComponentId,
    pub(crate) kind: TrackKind,
    pub(crate) ticks: Vec<Tick>,
}

static NO_ROWS: SavedRows = SavedRows { ids: Vec::new(), columns: Vec::new(), tracks: Vec::new() };

/// Makes `to` a copy of `from`, with `room` for that many, so that a saved buffer grows only when
/// the world's own has.
pub(crate) fn copy_with_room<T: Copy>(to: &mut Vec<T>, from: &[T], room: usize) {
    to.clear();
    to.reserve_exact(room);
    to.extend_from_slice(from);
}

impl SavedRows {
    /// Copies the first `count` rows.
    fn save(&mut self, table: &Table, count: usize, registry: &Registry) {
        copy_with_room(&mut self.ids, &table.ids()[..count], table.capacity());
        self.columns.truncate(table.columns.len());
        for (at, column) in table.columns.iter().enumerate() {
            let ty = &registry[column.component].ty;
            if at == self.columns.len() {
                self.columns.push(Values::new(ty));
            }
            // SAFETY: the column holds that many values of its type.
            unsafe { self.columns[at].assign(ty, column.data(), count, table.capacity()) };
        }
        self.tracks.truncate(table.tracks.len());
        for (at, track) in table.tracks.iter().enumerate() {
            let (component, kind) = (track.component, track.kind);
            if at == self.tracks.len() {
                self.tracks.push(SavedTrack { component, kind, ticks: Vec::new() });
            }
            let saved = &mut self.tracks[at];
            (saved.component, saved.kind) = (component, kind);
            copy_with_room(&mut saved.ticks, track.ticks(count), table.capacity());
        }
    }

    /// Gives a table these rows.
    ///
    /// # Safety
    /// They must be of this table, which must have room. Its columns that are not copied by their
    /// bytes must hold a value for each already.
    unsafe fn commit(&self, table: &mut Table, now: Tick) {
        for (column, values) in table.columns.iter().zip(&self.columns) {
            if values.ty().bitwise {
                // SAFETY: the caller's promise, and what is overwritten has no destructor.
                unsafe { values.ty().clone_into(values.at(0), column.data(), values.len()) };
            }
        }
        for track in &mut table.tracks {
            let followed = (track.component, track.kind);
            match self.tracks.iter().find(|saved| (saved.component, saved.kind) == followed) {
                Some(saved) => track.set_ticks(&saved.ticks, now),
                // A track that began later counts every row as written, as it did then.
                None => track.fill(0..self.ids.len(), now),
            }
        }
        table.replace_ids(&self.ids);
    }
}

impl SavedStorage {
    pub(super) fn table(&self, id: usize) -> &SavedRows {
        self.tables.get(id).unwrap_or(&NO_ROWS)
    }

    pub(super) fn set(&self, index: usize) -> &SavedRows {
        self.sets.get(index).unwrap_or(&NO_ROWS)
    }
}

impl Storage {
    /// Every type that has a value must be cloneable, or left out.
    pub(crate) fn save(&self, saved: &mut SavedStorage) {
        self.entities.save(&mut saved.entities);
        copy_with_room(&mut saved.walk_order, self.tables.walk_order(), self.tables.all.len());
        saved.tables.resize_with(self.tables.all.len(), SavedRows::default);
        for (rows, table) in saved.tables.iter_mut().zip(&self.tables.all) {
            rows.save(table, table.len(), &self.registry);
        }
        saved.sets.resize_with(self.sparse.all.len(), SavedRows::default);
        for (rows, set) in saved.sets.iter_mut().zip(&self.sparse.all) {
            let left_out = self.registry[set.component()].ty.is_left_out();
            rows.save(&set.dense, if left_out { 0 } else { set.dense.len() }, &self.registry);
        }
    }

    /// Values are cloned over the present ones, or past the end, while the present rows stand. The
    /// rows are then exchanged with no user code between, and the values left over are dropped
    /// last. So a panic can leave values from both worlds, and never a row without one.
    ///
    /// # Safety
    /// `saved` must be whole, and in terms of this storage's tables and sets.
    pub(crate) unsafe fn restore(&mut self, saved: &SavedStorage, turnover: &mut Turnover) {
        self.entities.compare(&saved.entities, turnover);
        let left_out =
            |set: &&mut super::SparseSet| self.registry[set.component()].ty.is_left_out();
        exhaust(self.sparse.all.iter_mut().filter(left_out), |set| {
            exhaust(turnover.removed.iter(), |entity| set.discard(entity.index()));
        });
        self.make_room_for(saved);
        let mut surplus = core::mem::take(&mut self.surplus);
        surplus.clear();
        let stores = self.restored_stores(saved);
        surplus.extend(stores.map(|(table, rows)| table.len().saturating_sub(rows.ids.len())));
        // SAFETY: the caller's promise, and each step readies the next.
        unsafe {
            self.clone_values(saved);
            self.commit(saved);
            let stores = self.restored_stores(saved).zip(&surplus);
            exhaust(stores.filter(|&(_, &count)| count > 0), |((table, _), &count)| {
                table.drop_parked(count)
            });
        }
        self.surplus = surplus;
    }

    /// The tables and the sets that a restore changes, with what each is to hold.
    fn restored_stores<'a>(
        &'a self,
        saved: &'a SavedStorage,
    ) -> impl Iterator<Item = (&'a Table, &'a SavedRows)> {
        let tables = self.tables.all.iter().enumerate().map(|(id, table)| (table, saved.table(id)));
        let sets = self.sparse.all.iter().enumerate();
        let sets = sets.filter(|(_, set)| !self.registry[set.component()].ty.is_left_out());
        tables.chain(sets.map(|(index, set)| (&set.dense, saved.set(index))))
    }

    fn make_room_for(&mut self, saved: &SavedStorage) {
        self.entities.make_room_for(&saved.entities);
        self.tables.reserve_walk_order();
        for (table, rows) in self.tables.all.iter_mut().zip(&saved.tables) {
            table.reserve(rows.ids.len().saturating_sub(table.len()), &mut self.epoch);
        }
        for (set, rows) in self.sparse.all.iter_mut().zip(&saved.sets) {
            let slots = rows.ids.iter().copied().max().map_or(0, |id| id as usize + 1);
            set.reserve(rows.ids.len().saturating_sub(set.dense.len()), slots, &mut self.epoch);
        }
    }

    /// Gives each saved row its value in the columns that are not copied by their bytes.
    unsafe fn clone_values(&self, saved: &SavedStorage) {
        let cloned = |back_links: bool| {
            let columns = self.restored_stores(saved).flat_map(|(table, rows)| {
                table.columns.iter().zip(&rows.columns).map(|(to, from)| (to, table.len(), from))
            });
            columns.filter(move |&(column, _, values): &(&Column, _, &Values)| {
                let linkage = self.registry[column.component].linkage;
                !values.ty().bitwise && matches!(linkage, Linkage::Back { .. }) == back_links
            })
        };
        // Back links cannot panic. They come last, so that they stay true if another clone does.
        let columns = || cloned(false).chain(cloned(true));
        // SAFETY: the caller's promise. A column has `len` values, and room for the saved ones.
        unsafe {
            let mut done = finally(0, |&mut done| {
                exhaust(columns().take(done), |(column, len, values)| {
                    column.drop_rows(len, values.len().saturating_sub(len))
                });
            });
            for (column, len, values) in columns() {
                let (ty, reused) = (values.ty(), len.min(values.len()));
                ty.clone_over(values.at(0), column.data(), reused);
                ty.clone_into(values.at(reused), column.at(reused), values.len() - reused);
                *done += 1;
            }
            core::mem::forget(done);
        }
    }

    /// Nothing here allocates or runs user code.
    unsafe fn commit(&mut self, saved: &SavedStorage) {
        let now = self.clock.now();
        self.entities.restore(&saved.entities);
        self.tables.set_walk_order(&saved.walk_order, &mut self.epoch);
        // SAFETY: the caller's promise.
        unsafe {
            for (id, table) in self.tables.all.iter_mut().enumerate() {
                saved.table(id).commit(table, now);
            }
            for (index, set) in self.sparse.all.iter_mut().enumerate() {
                if !self.registry[set.component()].ty.is_left_out() {
                    set.replace_members(|dense| saved.set(index).commit(dense, now));
                }
            }
        }
    }
}
