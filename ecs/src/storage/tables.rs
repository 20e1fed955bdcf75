//! Every table of a world, and the order in which walks visit them.

use alloc::collections::btree_map::{BTreeMap, Entry};
use alloc::{boxed::Box, vec::Vec};

use super::Epoch;
use super::registry::{ComponentId, Registry};
use super::table::Table;
use crate::Error;
use crate::entity::MAX_TABLES;

/// Tables are never removed or renumbered, so a table id from this world is always valid.
#[derive(Default)]
pub(crate) struct Tables {
    pub(super) all: Vec<Table>,
    by_components: BTreeMap<Box<[ComponentId]>, u32>,
    /// The tables that have had a row, by when each got its first. Ids would not do: they depend
    /// on tables that were made and never used.
    walk_order: Vec<u32>,
    /// Rises when the walk order changes other than at its end.
    pub(crate) reorders: u64,
}

impl Tables {
    pub(crate) fn all(&self) -> &[Table] {
        &self.all
    }

    pub(crate) fn walk_order(&self) -> &[u32] {
        &self.walk_order
    }

    pub(super) fn reserve_walk_order(&mut self) {
        self.walk_order.reserve(self.all.len() - self.walk_order.len());
    }

    /// Every table that is to have a row must be in `order`.
    pub(super) fn set_walk_order(&mut self, order: &[u32], epoch: &mut Epoch) {
        if self.walk_order != order {
            self.walk_order.drain(..).for_each(|id| self.all[id as usize].listed = false);
            self.walk_order.extend_from_slice(order);
            order.iter().for_each(|&id| self.all[id as usize].listed = true);
            self.reorders += 1;
            epoch.advance();
        }
    }

    /// # Safety
    /// `id` must come from this world.
    #[inline(always)]
    pub(crate) unsafe fn get(&self, id: u32) -> &Table {
        // SAFETY: the caller's promise.
        unsafe { self.all.get_unchecked(id as usize) }
    }

    /// # Safety
    /// `id` must come from this world.
    #[inline(always)]
    pub(super) unsafe fn get_mut(&mut self, id: u32) -> &mut Table {
        // SAFETY: the caller's promise.
        unsafe { self.all.get_unchecked_mut(id as usize) }
    }

    /// # Safety
    /// The ids must come from this world, and differ.
    #[inline(always)]
    pub(super) unsafe fn pair(&mut self, a: u32, b: u32) -> [&mut Table; 2] {
        // SAFETY: the caller's promise.
        unsafe { self.all.get_disjoint_unchecked_mut([a as usize, b as usize]) }
    }

    /// Whether there is a table of these components, which must be in order.
    #[cfg(feature = "serde")]
    pub(super) fn has(&self, components: &[ComponentId]) -> bool {
        self.by_components.contains_key(components)
    }

    pub(super) fn find_or_create(
        &mut self,
        mut components: Vec<ComponentId>,
        registry: &Registry,
    ) -> Result<u32, Error> {
        components.sort_unstable();
        components.dedup();
        match self.by_components.entry(components.into()) {
            Entry::Occupied(found) => Ok(*found.get()),
            Entry::Vacant(_) if self.all.len() == MAX_TABLES => Err(Error::TooManyTables),
            Entry::Vacant(place) => {
                self.all.push(Table::new(place.key(), registry));
                Ok(*place.insert(self.all.len() as u32 - 1))
            }
        }
    }

    /// Readies a table for `count` rows, at least one of which is certain to come.
    ///
    /// # Safety
    /// `id` must come from this world.
    #[inline(always)]
    pub(super) unsafe fn admit(&mut self, id: u32, count: usize, epoch: &mut Epoch) -> &mut Table {
        // SAFETY: the caller's promise.
        unsafe {
            let table = self.get(id);
            if table.room() < count || !table.listed {
                self.admit_slowly(id, count, epoch);
            }
            self.get_mut(id)
        }
    }

    #[cold]
    fn admit_slowly(&mut self, id: u32, count: usize, epoch: &mut Epoch) {
        let table = &mut self.all[id as usize];
        table.reserve(count, epoch);
        if !table.listed {
            table.listed = true;
            self.walk_order.push(id);
            epoch.advance();
        }
    }
}
