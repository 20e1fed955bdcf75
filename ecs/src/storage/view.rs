//! Every row of a world, or of one of its checkpoints, in one shape for a snapshot to be made from.

use alloc::vec::Vec;

use super::saved::{SavedRows, SavedTrack};
use super::{ComponentId, SavedStorage, Storage, Table};
use crate::entity::Slots;

pub(crate) struct View<'a> {
    pub(crate) slots: Slots<'a>,
    /// In walk order.
    pub(crate) tables: Vec<Rows<'a>>,
    pub(crate) sets: Vec<Rows<'a>>,
}

pub(crate) struct Rows<'a> {
    pub(crate) ids: &'a [u32],
    /// Where each component's values start. There is one for each of `ids`.
    pub(crate) columns: Vec<(ComponentId, *const u8)>,
    /// Only a checkpoint's are shown.
    pub(crate) tracks: &'a [SavedTrack],
}

impl<'a> Rows<'a> {
    fn of(table: &'a Table, saved: Option<&'a SavedRows>) -> Self {
        let columns = table.columns.iter().enumerate().map(|(at, column)| {
            let copy = saved.and_then(|saved| saved.columns.get(at));
            (column.component, copy.map_or(column.data().cast_const(), |values| values.at(0)))
        });
        Self {
            ids: saved.map_or(table.ids(), |saved| &saved.ids),
            columns: columns.collect(),
            tracks: saved.map_or(&[], |saved| &saved.tracks),
        }
    }
}

impl Storage {
    /// `saved` must be a whole copy of this storage.
    pub(crate) fn view<'a>(&'a self, saved: Option<&'a SavedStorage>) -> View<'a> {
        let order = saved.map_or(self.tables.walk_order(), |saved| &saved.walk_order);
        let table = |id: usize| Rows::of(&self.tables.all[id], saved.map(|saved| saved.table(id)));
        let set =
            |at: usize| Rows::of(&self.sparse.all[at].dense, saved.map(|saved| saved.set(at)));
        View {
            slots: saved.map_or_else(|| self.entities.slots(), |saved| saved.entities.slots()),
            tables: order.iter().map(|&id| table(id as usize)).collect(),
            sets: (0..self.sparse.all.len()).map(set).collect(),
        }
    }
}
