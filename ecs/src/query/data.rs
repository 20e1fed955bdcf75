//! The terms that a query can yield.

use core::marker::PhantomData;
use core::ops::Range;
use core::slice;

use super::source::{Locator, Place, Row, Source};
use super::terms::Terms;
use crate::component::is_sparse;
use crate::entity::Handles;
use crate::storage::TrackKind;
use crate::support::{for_tuples, prefetch};
use crate::{Component, Entity, EntitySlice, InTable, Mut, Mutable};

/// What a query yields for each entity.
///
/// | Term | Matches | Yields |
/// |---|---|---|
/// | `&T` | entities with `T` | `&T` |
/// | `&mut T` | entities with `T` | `&mut T`, and marks it as changed |
/// | [`Mut<T>`] | entities with `T` | a reference that marks only if written |
/// | `Option<D>` | all | `D`'s item where `D` matches |
/// | [`Has<T>`] | all | `bool` |
/// | [`Entity`] | all | the handle |
/// | a tuple, or a struct with `#[derive(QueryData)]` | where every field does | the same shape |
///
/// # Safety
/// Implement it only by deriving. `describe` must declare all that the other methods touch.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not something that a query can yield",
    note = "use `&T`, `&mut T`, `Mut<T>`, `Option`, `Has<T>`, `Entity`, or a tuple of them"
)]
pub unsafe trait QueryData {
    /// What one entity gives.
    type Item<'w>;
    /// The same terms with every write turned into a read.
    type ReadOnly: ReadOnlyQueryData<Fetch = Self::Fetch>;
    /// Pointers for one table, valid until the storage's epoch changes.
    #[doc(hidden)]
    type Fetch: 'static;
    /// Whether a sparse component is required.
    #[doc(hidden)]
    const JOINS: bool;
    /// The size of the largest component.
    #[doc(hidden)]
    const WIDEST: usize;

    #[doc(hidden)]
    fn describe(terms: &mut Terms);

    /// `None` if no row of the table can match.
    #[doc(hidden)]
    fn locate(source: Source<'_>) -> Option<Self::Fetch>;

    /// Whether the row has the required sparse components.
    ///
    /// # Safety
    /// Here and below, `fetch` must be valid, and the rows must be in use in its table.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn contains(_fetch: &Self::Fetch, _row: Row) -> bool {
        true
    }

    /// Asks the CPU to start loading a table's earliest rows.
    #[doc(hidden)]
    #[inline(always)]
    fn prefetch(_fetch: &Self::Fetch) {}

    /// Whether `mark` has anything to do.
    #[doc(hidden)]
    #[inline(always)]
    fn marks(_fetch: &Self::Fetch) -> bool {
        false
    }

    /// Marks what `item` lends as `&mut`, for one row.
    ///
    /// # Safety
    /// As for `item`.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn mark(_fetch: &Self::Fetch, _row: Row, _now: u64) {}

    /// Does `mark` for consecutive rows, whose entities have the indices `ids`.
    ///
    /// # Safety
    /// As for `item`.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn mark_all(_fetch: &Self::Fetch, _first: usize, _ids: &[u32], _now: u64) {}

    /// # Safety
    /// The row must match, and the caller must have the declared access to it for `'w`.
    #[doc(hidden)]
    unsafe fn item<'w>(fetch: &Self::Fetch, row: Row, now: u64) -> Self::Item<'w>;
}

/// [`QueryData`] that writes nothing.
///
/// # Safety
/// Implement it only by deriving.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can write, and only reading is possible here",
    note = "use `World::query_mut`; or, on a derived struct that nests one that writes, add `#[query(mutable)]`"
)]
pub unsafe trait ReadOnlyQueryData: QueryData {}

/// [`QueryData`] that can yield consecutive rows as slices: any without a sparse component or a
/// [`Mut`].
///
/// # Safety
/// Implement it only by deriving.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be walked as slices",
    note = "slices come only from `&T` and `&mut T` of table components; use `for_each`"
)]
pub unsafe trait SliceData: QueryData {
    /// What a stretch of rows gives: `&[T]`, `&mut [T]`, an [`EntitySlice`], an `Option` or a
    /// `bool`.
    type Slice<'w>;

    /// # Safety
    /// As for `QueryData::item`, for each of the rows from `first` that `ids` are in.
    #[doc(hidden)]
    unsafe fn slice<'w>(fetch: &Self::Fetch, first: usize, ids: &'w [u32]) -> Self::Slice<'w>;
}

impl<T: Component> Place<T> {
    /// Saying that it is not null spares a `for` loop a test of each `Option<&T>`.
    #[inline(always)]
    fn values(&self) -> *mut T {
        let values = self.values.as_ptr();
        // SAFETY: it comes from a `NonNull`.
        unsafe { core::hint::assert_unchecked(values.addr() != 0) };
        values
    }

    /// # Safety
    /// The place must be valid, and the row must have a `T`.
    #[inline(always)]
    unsafe fn index(&self, row: Row) -> usize {
        // SAFETY: the caller's promise.
        unsafe { self.locator.find(row).unwrap_unchecked() }
    }
}

/// The items that `&T`, `&mut T` and `Mut<T>` have in common.
macro_rules! component_term {
    ($T:ident, writes: $writes:literal) => {
        type ReadOnly = &'static $T;
        type Fetch = Place<$T>;
        const JOINS: bool = is_sparse::<$T>();
        const WIDEST: usize = size_of::<$T>();

        fn describe(terms: &mut Terms) {
            terms.borrow::<$T>($writes);
        }

        fn locate(source: Source<'_>) -> Option<Place<$T>> {
            source.place(TrackKind::Changed)
        }

        #[inline(always)]
        fn prefetch(place: &Place<$T>) {
            if !is_sparse::<$T>() {
                prefetch(place.values().cast());
            }
        }

        #[inline(always)]
        unsafe fn contains(place: &Place<$T>, row: Row) -> bool {
            // SAFETY: the caller's promise.
            unsafe { place.locator.find(row).is_some() }
        }
    };
}

// SAFETY: declares a read of `T`, and makes only that.
unsafe impl<T: Component> QueryData for &T {
    type Item<'w> = &'w T;
    component_term!(T, writes: false);

    #[inline(always)]
    unsafe fn item<'w>(place: &Place<T>, row: Row, _now: u64) -> &'w T {
        // SAFETY: the caller's promise.
        unsafe { &*place.values().add(place.index(row)) }
    }
}

// SAFETY: see above.
unsafe impl<T: Component> ReadOnlyQueryData for &T {}

// SAFETY: a table component's rows are consecutive.
unsafe impl<T: Component<Storage = InTable>> SliceData for &T {
    type Slice<'w> = &'w [T];

    #[inline(always)]
    unsafe fn slice<'w>(place: &Place<T>, first: usize, ids: &'w [u32]) -> &'w [T] {
        // SAFETY: the caller's promise.
        unsafe { slice::from_raw_parts(place.values().add(first), ids.len()) }
    }
}

// SAFETY: declares a write of `T`, which covers its ticks.
unsafe impl<T: Component<Mutability = Mutable>> QueryData for &mut T {
    type Item<'w> = &'w mut T;
    component_term!(T, writes: true);

    #[inline(always)]
    fn marks(place: &Place<T>) -> bool {
        place.stamps.is_tracked()
    }

    #[inline(always)]
    unsafe fn mark(place: &Place<T>, row: Row, now: u64) {
        if place.stamps.is_tracked() {
            // SAFETY: the caller's promise.
            unsafe { place.stamps.stamp(place.index(row), now).apply() }
        }
    }

    #[inline(always)]
    unsafe fn mark_all(place: &Place<T>, first: usize, ids: &[u32], now: u64) {
        // SAFETY: the caller's promise.
        unsafe {
            if is_sparse::<T>() {
                rows(first, ids).for_each(|row| Self::mark(place, row, now));
            } else if place.stamps.is_tracked() {
                place.stamps.mark(first..first + ids.len(), now);
            }
        }
    }

    #[inline(always)]
    unsafe fn item<'w>(place: &Place<T>, row: Row, _now: u64) -> &'w mut T {
        // SAFETY: the caller's promise.
        unsafe { &mut *place.values().add(place.index(row)) }
    }
}

// SAFETY: a table component's rows are consecutive.
unsafe impl<T: Component<Storage = InTable, Mutability = Mutable>> SliceData for &mut T {
    type Slice<'w> = &'w mut [T];

    #[inline(always)]
    unsafe fn slice<'w>(place: &Place<T>, first: usize, ids: &'w [u32]) -> &'w mut [T] {
        // SAFETY: the caller's promise.
        unsafe { slice::from_raw_parts_mut(place.values().add(first), ids.len()) }
    }
}

// SAFETY: declares a write of `T`, which covers its ticks.
unsafe impl<T: Component<Mutability = Mutable>> QueryData for Mut<'_, T> {
    type Item<'w> = Mut<'w, T>;
    component_term!(T, writes: true);

    #[inline(always)]
    unsafe fn item<'w>(place: &Place<T>, row: Row, now: u64) -> Mut<'w, T> {
        // SAFETY: the caller's promise.
        unsafe {
            let index = place.index(row);
            let stamp = place.stamps.is_tracked().then(|| place.stamps.stamp(index, now));
            Mut { value: &mut *place.values().add(index), stamp }
        }
    }
}

#[inline(always)]
fn rows(first: usize, ids: &[u32]) -> impl Iterator<Item = Row> {
    let indices: Range<usize> = first..first + ids.len();
    indices.zip(ids).map(|(index, &id)| Row { index, id })
}

// SAFETY: touches no component.
unsafe impl QueryData for Entity {
    type Item<'w> = Entity;
    type ReadOnly = Self;
    type Fetch = Handles;
    const JOINS: bool = false;
    const WIDEST: usize = size_of::<Entity>();

    fn describe(_: &mut Terms) {}

    fn locate(source: Source<'_>) -> Option<Handles> {
        Some(source.storage.entities.handles())
    }

    #[inline(always)]
    unsafe fn item<'w>(handles: &Handles, row: Row, _now: u64) -> Self::Item<'w> {
        // SAFETY: the caller's promise.
        unsafe { handles.get(row.id) }
    }
}

// SAFETY: see above.
unsafe impl ReadOnlyQueryData for Entity {}

// SAFETY: see above.
unsafe impl SliceData for Entity {
    type Slice<'w> = EntitySlice<'w>;

    #[inline(always)]
    unsafe fn slice<'w>(handles: &Handles, _first: usize, ids: &'w [u32]) -> EntitySlice<'w> {
        // SAFETY: the caller's promise.
        unsafe { EntitySlice::new(ids, *handles) }
    }
}

/// A query term that yields whether the entity has a `T`, and borrows nothing.
pub struct Has<T>(PhantomData<T>);

// SAFETY: reads only what structural changes write.
unsafe impl<T: Component> QueryData for Has<T> {
    type Item<'w> = bool;
    type ReadOnly = Self;
    type Fetch = Option<Locator<T>>;
    const JOINS: bool = false;
    const WIDEST: usize = 0;

    fn describe(terms: &mut Terms) {
        terms.mention::<T>();
    }

    fn locate(source: Source<'_>) -> Option<Self::Fetch> {
        Some(source.locator())
    }

    #[inline(always)]
    unsafe fn item<'w>(fetch: &Self::Fetch, row: Row, _now: u64) -> Self::Item<'w> {
        // SAFETY: the caller's promise.
        fetch.as_ref().is_some_and(|locator| unsafe { locator.find(row).is_some() })
    }
}

// SAFETY: see above.
unsafe impl<T: Component> ReadOnlyQueryData for Has<T> {}

// SAFETY: every row of a table gives the same answer.
unsafe impl<T: Component<Storage = InTable>> SliceData for Has<T> {
    type Slice<'w> = bool;

    #[inline(always)]
    unsafe fn slice<'w>(fetch: &Self::Fetch, _first: usize, _: &'w [u32]) -> Self::Slice<'w> {
        fetch.is_some()
    }
}

// SAFETY: declares `D`'s borrows, and makes them only where `D` matches.
unsafe impl<D: QueryData> QueryData for Option<D> {
    type Item<'w> = Option<D::Item<'w>>;
    type ReadOnly = Option<D::ReadOnly>;
    type Fetch = Option<D::Fetch>;
    const JOINS: bool = false;
    const WIDEST: usize = D::WIDEST;

    fn describe(terms: &mut Terms) {
        terms.optional(D::describe);
    }

    fn locate(source: Source<'_>) -> Option<Self::Fetch> {
        Some(D::locate(source))
    }

    #[inline(always)]
    fn prefetch(fetch: &Self::Fetch) {
        fetch.iter().for_each(D::prefetch);
    }

    #[inline(always)]
    fn marks(fetch: &Self::Fetch) -> bool {
        fetch.as_ref().is_some_and(D::marks)
    }

    #[inline(always)]
    unsafe fn mark(fetch: &Self::Fetch, row: Row, now: u64) {
        // SAFETY: the caller's promise, and `D` matches.
        unsafe {
            if let Some(fetch) = fetch
                && D::contains(fetch, row)
            {
                D::mark(fetch, row, now);
            }
        }
    }

    #[inline(always)]
    unsafe fn mark_all(fetch: &Self::Fetch, first: usize, ids: &[u32], now: u64) {
        // SAFETY: the caller's promise, and without a join `D` matches every row or none.
        unsafe {
            match fetch {
                Some(fetch) if !D::JOINS => D::mark_all(fetch, first, ids, now),
                Some(_) => rows(first, ids).for_each(|row| Self::mark(fetch, row, now)),
                None => {}
            }
        }
    }

    #[inline(always)]
    unsafe fn item<'w>(fetch: &Self::Fetch, row: Row, now: u64) -> Self::Item<'w> {
        let fetch = fetch.as_ref()?;
        // SAFETY: the caller's promise, and `D` matches.
        unsafe { D::contains(fetch, row).then(|| D::item(fetch, row, now)) }
    }
}

// SAFETY: `D` only reads.
unsafe impl<D: ReadOnlyQueryData> ReadOnlyQueryData for Option<D> {}

// SAFETY: `D` has no sparse component, so it matches every row of a table or none.
unsafe impl<D: SliceData> SliceData for Option<D> {
    type Slice<'w> = Option<D::Slice<'w>>;

    #[inline(always)]
    unsafe fn slice<'w>(fetch: &Self::Fetch, first: usize, ids: &'w [u32]) -> Self::Slice<'w> {
        // SAFETY: the caller's promise.
        fetch.as_ref().map(|fetch| unsafe { D::slice(fetch, first, ids) })
    }
}

macro_rules! tuple_data {
    ($($T:ident $i:tt),*) => {
        #[allow(unused_variables, unused_unsafe, unused_mut, clippy::unused_unit)]
        // SAFETY: declares what its fields do. `Terms::install` refuses fields that alias.
        unsafe impl<$($T: QueryData),*> QueryData for ($($T,)*) {
            type Item<'w> = ($($T::Item<'w>,)*);
            type ReadOnly = ($($T::ReadOnly,)*);
            type Fetch = ($($T::Fetch,)*);
            const JOINS: bool = false $(|| $T::JOINS)*;
            const WIDEST: usize = {
                let mut widest = 0;
                $(if $T::WIDEST > widest { widest = $T::WIDEST })*
                widest
            };

            fn describe(terms: &mut Terms) {
                $($T::describe(terms);)*
            }

            fn locate(source: Source<'_>) -> Option<Self::Fetch> {
                Some(($($T::locate(source)?,)*))
            }

            #[inline(always)]
            unsafe fn contains(fetch: &Self::Fetch, row: Row) -> bool {
                // SAFETY: the caller's promise covers each field.
                unsafe { true $(&& $T::contains(&fetch.$i, row))* }
            }

            #[inline(always)]
            fn prefetch(fetch: &Self::Fetch) {
                $($T::prefetch(&fetch.$i);)*
            }

            #[inline(always)]
            fn marks(fetch: &Self::Fetch) -> bool {
                false $(|| $T::marks(&fetch.$i))*
            }

            #[inline(always)]
            unsafe fn mark(fetch: &Self::Fetch, row: Row, now: u64) {
                // SAFETY: the caller's promise covers each field.
                unsafe { $($T::mark(&fetch.$i, row, now);)* }
            }

            #[inline(always)]
            unsafe fn mark_all(fetch: &Self::Fetch, first: usize, ids: &[u32], now: u64) {
                // SAFETY: the caller's promise covers each field.
                unsafe { $($T::mark_all(&fetch.$i, first, ids, now);)* }
            }

            #[inline(always)]
            unsafe fn item<'w>(fetch: &Self::Fetch, row: Row, now: u64) -> Self::Item<'w> {
                // SAFETY: the caller's promise covers each field.
                unsafe { ($($T::item(&fetch.$i, row, now),)*) }
            }
        }

        // SAFETY: every field only reads.
        unsafe impl<$($T: ReadOnlyQueryData),*> ReadOnlyQueryData for ($($T,)*) {}

        #[allow(unused_variables, unused_unsafe, clippy::unused_unit)]
        // SAFETY: every field gives slices.
        unsafe impl<$($T: SliceData),*> SliceData for ($($T,)*) {
            type Slice<'w> = ($($T::Slice<'w>,)*);

            #[inline(always)]
            unsafe fn slice<'w>(fetch: &Self::Fetch, first: usize, ids: &'w [u32]) -> Self::Slice<'w> {
                // SAFETY: the caller's promise covers each field.
                unsafe { ($($T::slice(&fetch.$i, first, ids),)*) }
            }
        }
    };
}
for_tuples!(tuple_data);
