//! What `spawn_columns` takes: a buffer of values for each component.

use alloc::vec::Vec;
use core::alloc::Layout;
use core::any::type_name;
use core::marker::PhantomData;
use core::ops::{Deref, DerefMut};
use core::slice;

use super::Storage;
use super::column::Column;
use crate::component::is_sparse;
use crate::support::for_tuples;
use crate::value::ValueType;
use crate::{Bundle, Component, Error, InTable};

/// What [`World::spawn_columns`](crate::World::spawn_columns) takes: a `&mut Vec` of components, a
/// `&mut` [`ColumnBuffer`], or a tuple of them.
pub trait Columns: sealed::Sealed {
    #[doc(hidden)]
    type Row: Bundle;

    /// Checks each column's length against `count`, which the first one sets.
    #[doc(hidden)]
    fn measure(&self, count: &mut Option<usize>) -> Result<(), Error>;

    /// # Safety
    /// The table must be `Row`'s, with room for every value past its end.
    #[doc(hidden)]
    unsafe fn move_to_table(&mut self, rows: &mut NewRows<'_>);

    #[doc(hidden)]
    fn move_to_sparse_sets(&mut self, _rows: &mut NewRows<'_>) {}

    /// With `pop`, this gives the rows one by one, and keeps those that are not asked for.
    #[doc(hidden)]
    fn reverse(&mut self);

    #[doc(hidden)]
    fn pop(&mut self) -> Option<Self::Row>;
}

mod sealed {
    pub trait Sealed {}
}

/// The rows of a table from `first` on.
pub struct NewRows<'a> {
    pub(super) storage: &'a mut Storage,
    pub(super) table: u32,
    pub(super) first: usize,
}

impl NewRows<'_> {
    fn column<C: Component>(&mut self) -> &mut Column {
        let table = &mut self.storage.tables.all[self.table as usize];
        let id = self.storage.registry.id(core::any::TypeId::of::<C>());
        &mut table.columns[table.column_index(id.expect("the bundle is registered")) as usize]
    }

    /// # Safety
    /// As for `Columns::move_to_table`, and the caller must give the values up.
    unsafe fn copy<C: Component>(&mut self, values: &[C]) {
        let column = self.column::<C>().data().cast::<C>();
        // SAFETY: the caller's promise.
        unsafe { column.add(self.first).copy_from_nonoverlapping(values.as_ptr(), values.len()) }
    }
}

fn measure<C>(values: &[C], count: &mut Option<usize>) -> Result<(), Error> {
    match *count.get_or_insert(values.len()) {
        expected if expected == values.len() => Ok(()),
        expected => Err(Error::UnequalColumns {
            component: type_name::<C>(),
            found: values.len(),
            expected,
        }),
    }
}

impl<C: Component> sealed::Sealed for &mut Vec<C> {}

impl<C: Component> Columns for &mut Vec<C> {
    type Row = C;

    fn measure(&self, count: &mut Option<usize>) -> Result<(), Error> {
        measure(self, count)
    }

    unsafe fn move_to_table(&mut self, rows: &mut NewRows<'_>) {
        if !is_sparse::<C>() {
            // SAFETY: the caller's promise, and the vector gives its values up.
            unsafe {
                rows.copy(self);
                self.set_len(0);
            }
        }
    }

    fn move_to_sparse_sets(&mut self, rows: &mut NewRows<'_>) {
        if is_sparse::<C>() {
            for (value, row) in self.drain(..).zip(rows.first..) {
                let id = rows.storage.tables.all[rows.table as usize].ids()[row];
                rows.storage.insert_sparse(id, value);
            }
        }
    }

    fn reverse(&mut self) {
        <[C]>::reverse(self);
    }

    fn pop(&mut self) -> Option<C> {
        Vec::pop(self)
    }
}

/// Table components, laid out as a table's column is, so that an empty table can take the memory
/// itself and nothing is copied. A loader can fill one on any thread.
///
/// ```
/// # use warpweft_ecs::{ColumnBuffer, prelude::*};
/// # #[derive(Component)] struct Height(f32);
/// # let mut world = World::new();
/// let mut heights: ColumnBuffer<Height> = (0..1000).map(|x| Height(x as f32)).collect();
/// assert_eq!(world.spawn_columns(&mut heights)?.len(), 1000);
/// # Ok::<(), warpweft_ecs::Error>(())
/// ```
pub struct ColumnBuffer<C: Component<Storage = InTable>> {
    column: Column,
    len: usize,
    /// Invariant, because the column's destructor is that of exactly this type.
    values: PhantomData<*mut C>,
}

// SAFETY: it owns its components, which are `Send + Sync`.
unsafe impl<C: Component<Storage = InTable>> Send for ColumnBuffer<C> {}
// SAFETY: as above.
unsafe impl<C: Component<Storage = InTable>> Sync for ColumnBuffer<C> {}

impl<C: Component<Storage = InTable>> Default for ColumnBuffer<C> {
    fn default() -> Self {
        Self {
            column: Column::loose(Layout::new::<C>(), ValueType::destructor::<C>()),
            len: 0,
            values: PhantomData,
        }
    }
}

impl<C: Component<Storage = InTable>> ColumnBuffer<C> {
    /// Adds a value at the end.
    #[inline]
    pub fn push(&mut self, value: C) {
        self.reserve(1);
        // SAFETY: there is room.
        unsafe { self.column.data().cast::<C>().add(self.len).write(value) };
        self.len += 1;
    }

    #[inline]
    fn reserve(&mut self, additional: usize) {
        if self.column.capacity() - self.len < additional {
            let needed =
                self.len.checked_add(additional).expect("a column's length fits in a `usize`");
            self.column.set_capacity(needed.max(self.len.saturating_mul(2)));
        }
    }
}

impl<C: Component<Storage = InTable>> Extend<C> for ColumnBuffer<C> {
    fn extend<I: IntoIterator<Item = C>>(&mut self, values: I) {
        let values = values.into_iter();
        self.reserve(values.size_hint().0);
        values.for_each(|value| self.push(value));
    }
}

impl<C: Component<Storage = InTable>> FromIterator<C> for ColumnBuffer<C> {
    fn from_iter<I: IntoIterator<Item = C>>(values: I) -> Self {
        let mut buffer = Self::default();
        buffer.extend(values);
        buffer
    }
}

impl<C: Component<Storage = InTable>> Deref for ColumnBuffer<C> {
    type Target = [C];

    fn deref(&self) -> &[C] {
        // SAFETY: the first `len` rows hold values.
        unsafe { slice::from_raw_parts(self.column.data().cast(), self.len) }
    }
}

impl<C: Component<Storage = InTable>> DerefMut for ColumnBuffer<C> {
    fn deref_mut(&mut self) -> &mut [C] {
        // SAFETY: as above, and they are borrowed exclusively.
        unsafe { slice::from_raw_parts_mut(self.column.data().cast(), self.len) }
    }
}

impl<C: Component<Storage = InTable>> Drop for ColumnBuffer<C> {
    fn drop(&mut self) {
        // SAFETY: the first `len` rows hold values, and this is their last use.
        unsafe { self.column.drop_rows(0, self.len) }
    }
}

impl<C: Component<Storage = InTable>> sealed::Sealed for &mut ColumnBuffer<C> {}

impl<C: Component<Storage = InTable>> Columns for &mut ColumnBuffer<C> {
    type Row = C;

    fn measure(&self, count: &mut Option<usize>) -> Result<(), Error> {
        measure(self, count)
    }

    unsafe fn move_to_table(&mut self, rows: &mut NewRows<'_>) {
        let room = rows.storage.tables.all[rows.table as usize].capacity();
        if rows.first == 0 && self.column.capacity() >= room {
            rows.storage.epoch.advance();
            rows.column::<C>().swap_memory(&mut self.column);
        } else {
            // SAFETY: the caller's promise, and the buffer gives its values up below.
            unsafe { rows.copy(self) };
        }
        self.len = 0;
    }

    fn reverse(&mut self) {
        <[C]>::reverse(self);
    }

    fn pop(&mut self) -> Option<C> {
        self.len = self.len.checked_sub(1)?;
        // SAFETY: that row held a value, which the buffer has just given up.
        Some(unsafe { self.column.data().cast::<C>().add(self.len).read() })
    }
}

macro_rules! tuple_columns {
    () => {};
    ($($T:ident $i:tt),*) => {
        impl<$($T: Columns),*> sealed::Sealed for ($($T,)*) {}

        impl<$($T: Columns),*> Columns for ($($T,)*) {
            type Row = ($($T::Row,)*);

            fn measure(&self, count: &mut Option<usize>) -> Result<(), Error> {
                $(self.$i.measure(count)?;)*
                Ok(())
            }

            unsafe fn move_to_table(&mut self, rows: &mut NewRows<'_>) {
                // SAFETY: the caller's promise covers each field.
                unsafe { $(self.$i.move_to_table(rows);)* }
            }

            fn move_to_sparse_sets(&mut self, rows: &mut NewRows<'_>) {
                $(self.$i.move_to_sparse_sets(rows);)*
            }

            fn reverse(&mut self) {
                $(self.$i.reverse();)*
            }

            fn pop(&mut self) -> Option<Self::Row> {
                Some(($(self.$i.pop()?,)*))
            }
        }
    };
}
for_tuples!(tuple_columns);
