//! Finding a component's values, ticks and presence for the rows of one table.

use core::any::TypeId;
use core::marker::PhantomData;
use core::ptr::NonNull;

use crate::Component;
use crate::component::is_sparse;
use crate::storage::{SparseIndex, SparseSet, Stamps, Storage, Table, TrackKind};

/// A table that a query is examining.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub(super) storage: &'a Storage,
    pub(super) table: &'a Table,
}

/// A row of a matched table.
#[derive(Clone, Copy)]
pub struct Row {
    pub(super) index: usize,
    /// The index of its entity.
    pub(super) id: u32,
}

/// Leads from a row to its component's place: the same row for a table component, and through the
/// set's index for a sparse one.
pub struct Locator<T> {
    index: SparseIndex,
    component: PhantomData<fn() -> T>,
}

impl<T: Component> Locator<T> {
    /// # Safety
    /// The storage's epoch must not have changed since this was made.
    #[inline(always)]
    pub(super) unsafe fn find(&self, row: Row) -> Option<usize> {
        // SAFETY: the caller's promise.
        if is_sparse::<T>() { unsafe { self.index.row(row.id) } } else { Some(row.index) }
    }
}

/// One component's values, and one kind of its ticks.
pub struct Place<T> {
    pub(super) values: NonNull<T>,
    pub(super) stamps: Stamps,
    pub(super) locator: Locator<T>,
}

impl Source<'_> {
    /// `None` if no row of the table can have a `T`.
    pub(super) fn place<T: Component>(self, kind: TrackKind) -> Option<Place<T>> {
        let (values, stamps, index) = self.find(TypeId::of::<T>(), is_sparse::<T>(), kind)?;
        Some(Place {
            values: NonNull::new(values.cast()).unwrap_or(NonNull::dangling()),
            stamps,
            locator: Locator { index, component: PhantomData },
        })
    }

    pub(super) fn locator<T: Component>(self) -> Option<Locator<T>> {
        Some(self.place::<T>(TrackKind::Changed)?.locator)
    }

    fn find(
        self,
        component: TypeId,
        sparse: bool,
        kind: TrackKind,
    ) -> Option<(*mut u8, Stamps, SparseIndex)> {
        let set = self.storage.sparse.get(component);
        if sparse && set.is_none() {
            return Some((core::ptr::null_mut(), Stamps::UNTRACKED, SparseIndex::EMPTY));
        }
        let id = self.storage.registry.id(component)?;
        let table = set.map_or(self.table, SparseSet::dense);
        Some((
            table.column(id)?.data(),
            table.track(id, kind).map_or(Stamps::UNTRACKED, |track| track.stamps()),
            set.map_or(SparseIndex::EMPTY, SparseSet::index),
        ))
    }
}
