//! Filters: conditions on an entity that yield nothing.

use core::marker::PhantomData;
use core::ops::Range;

use super::source::{Locator, Place, Row, Source};
use super::terms::Terms;
use super::view::Block;
use crate::Component;
use crate::component::is_sparse;
use crate::storage::TrackKind;
use crate::support::for_tuples;

/// A condition on the entities of a query: [`With`], [`Without`], [`Added`], [`Changed`], [`Or`],
/// or a tuple of filters that must all hold.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a query filter",
    note = "use `With`, `Without`, `Added`, `Changed`, `Or`, or a tuple of them"
)]
pub trait QueryFilter: sealed::Sealed + 'static {
    /// Pointers for one table, valid until the storage's epoch changes.
    #[doc(hidden)]
    type Fetch: 'static;
    /// Whether a sparse component is required outright, and whether one is excluded outright. The
    /// cached join settles those.
    #[doc(hidden)]
    const JOINS: bool;
    #[doc(hidden)]
    const EXCLUDES: bool = false;
    /// Whether rows must be tested on every walk, even after the join.
    #[doc(hidden)]
    const SIFTS: bool;

    #[doc(hidden)]
    fn describe(terms: &mut Terms);

    /// `None` if no row of the table can pass.
    #[doc(hidden)]
    fn locate(source: Source<'_>) -> Option<Self::Fetch>;

    /// # Safety
    /// `fetch` must be valid, the row in use in its table, and the declared ticks readable.
    #[doc(hidden)]
    unsafe fn passes(fetch: &Self::Fetch, row: Row, since: u64) -> bool;

    /// A bit for each of `blocks`, at most 64, that may hold a row that passes.
    ///
    /// # Safety
    /// `fetch` must be valid, and each block must have a row in use.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn survey(_fetch: &Self::Fetch, _blocks: Range<usize>, _since: u64) -> u64 {
        u64::MAX
    }

    /// The rows of `block` that pass. If `JOINED`, they are known to pass the join.
    ///
    /// # Safety
    /// As for `passes`, and `ids` must be the table's.
    #[doc(hidden)]
    unsafe fn sift<const JOINED: bool>(
        fetch: &Self::Fetch,
        block: Block,
        ids: *const u32,
        since: u64,
    ) -> u64;
}

/// A filter that asks only which components an entity has, and so needs no memory of an earlier
/// run: [`With`], [`Without`], and tuples and [`Or`]s of them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot select entities for a query-wide change",
    note = "`Added` and `Changed` need a reader that remembers its last run; walk a query and queue commands"
)]
pub trait PresenceFilter: QueryFilter {}

mod sealed {
    pub trait Sealed {}
}

/// Tests the rows of a block one by one.
///
/// # Safety
/// As for `QueryFilter::sift`.
#[inline(always)]
unsafe fn sift_rows<F: QueryFilter>(
    fetch: &F::Fetch,
    block: Block,
    ids: *const u32,
    since: u64,
) -> u64 {
    block.fold(0, |passed, index| {
        // SAFETY: the caller's promise.
        let passes = unsafe { F::passes(fetch, Row { index, id: *ids.add(index) }, since) };
        passed | u64::from(passes) << (index - block.first)
    })
}

/// Entities that have a `T`.
pub struct With<T>(PhantomData<T>);

/// Entities that have no `T`.
pub struct Without<T>(PhantomData<T>);

/// The items that `With` and `Without` have in common.
macro_rules! presence_filter {
    ($T:ident) => {
        const SIFTS: bool = false;

        #[inline(always)]
        unsafe fn sift<const JOINED: bool>(
            fetch: &Self::Fetch,
            block: Block,
            ids: *const u32,
            since: u64,
        ) -> u64 {
            if JOINED || !is_sparse::<$T>() {
                return block.rows;
            }
            // SAFETY: the caller's promise.
            unsafe { sift_rows::<Self>(fetch, block, ids, since) }
        }
    };
}

impl<T: Component> sealed::Sealed for With<T> {}
impl<T: Component> PresenceFilter for With<T> {}

impl<T: Component> QueryFilter for With<T> {
    type Fetch = Locator<T>;
    const JOINS: bool = is_sparse::<T>();
    presence_filter!(T);

    fn describe(terms: &mut Terms) {
        terms.require::<T>();
    }

    fn locate(source: Source<'_>) -> Option<Locator<T>> {
        source.locator()
    }

    #[inline(always)]
    unsafe fn passes(locator: &Locator<T>, row: Row, _since: u64) -> bool {
        // SAFETY: the caller's promise.
        unsafe { locator.find(row).is_some() }
    }
}

impl<T: Component> sealed::Sealed for Without<T> {}
impl<T: Component> PresenceFilter for Without<T> {}

impl<T: Component> QueryFilter for Without<T> {
    type Fetch = Option<Locator<T>>;
    const JOINS: bool = false;
    const EXCLUDES: bool = is_sparse::<T>();
    presence_filter!(T);

    fn describe(terms: &mut Terms) {
        terms.exclude::<T>();
    }

    fn locate(source: Source<'_>) -> Option<Self::Fetch> {
        Some(source.locator()).filter(|found| found.is_none() || is_sparse::<T>())
    }

    #[inline(always)]
    unsafe fn passes(fetch: &Self::Fetch, row: Row, _since: u64) -> bool {
        // SAFETY: the caller's promise.
        !is_sparse::<T>()
            || fetch.as_ref().is_none_or(|locator| unsafe { locator.find(row).is_none() })
    }
}

/// Entities that gained a `T` since this reader last ran. Replacing one is a change, not an
/// addition. A new reader sees every `T`.
pub struct Added<T>(PhantomData<T>);

/// Entities whose `T` was added, replaced or lent as `&mut` since this reader last ran. A new
/// reader sees every `T`, and no reader sees its own writes in its next run.
pub struct Changed<T>(PhantomData<T>);

macro_rules! tick_filter {
    ($Filter:ident) => {
        impl<T: Component> sealed::Sealed for $Filter<T> {}

        // A type is untracked here only for a one-off query on `&World`, to which all is new.
        impl<T: Component> QueryFilter for $Filter<T> {
            type Fetch = Place<T>;
            const JOINS: bool = is_sparse::<T>();
            const SIFTS: bool = true;

            fn describe(terms: &mut Terms) {
                terms.track::<T>(TrackKind::$Filter);
            }

            fn locate(source: Source<'_>) -> Option<Place<T>> {
                source.place(TrackKind::$Filter)
            }

            #[inline(always)]
            unsafe fn survey(place: &Place<T>, blocks: Range<usize>, since: u64) -> u64 {
                if is_sparse::<T>() || !place.stamps.is_tracked() {
                    return u64::MAX;
                }
                // SAFETY: the caller's promise.
                unsafe { place.stamps.survey(blocks, since) }
            }

            #[inline(always)]
            unsafe fn passes(
                Place { stamps, locator, .. }: &Place<T>,
                row: Row,
                since: u64,
            ) -> bool {
                // SAFETY: the caller's promise.
                unsafe {
                    locator
                        .find(row)
                        .is_some_and(|at| !stamps.is_tracked() || stamps.is_after(at, since))
                }
            }

            #[inline(always)]
            unsafe fn sift<const JOINED: bool>(
                place: &Place<T>,
                block: Block,
                ids: *const u32,
                since: u64,
            ) -> u64 {
                // SAFETY: the caller's promise. Access to a table component covers whole tables.
                unsafe {
                    match (is_sparse::<T>(), place.stamps.is_tracked()) {
                        (true, _) => sift_rows::<Self>(place, block, ids, since),
                        (false, true) => block.rows & place.stamps.scan(block.first, since),
                        (false, false) => block.rows,
                    }
                }
            }
        }
    };
}
tick_filter!(Added);
tick_filter!(Changed);

/// Entities that pass at least one filter of the tuple `T`.
pub struct Or<T>(PhantomData<T>);

macro_rules! tuple_filter {
    ($($T:ident $i:tt),*) => {
        impl<$($T: QueryFilter),*> sealed::Sealed for ($($T,)*) {}
        impl<$($T: PresenceFilter),*> PresenceFilter for ($($T,)*) {}

        #[allow(unused_variables, unused_unsafe, unused_mut)]
        impl<$($T: QueryFilter),*> QueryFilter for ($($T,)*) {
            type Fetch = ($($T::Fetch,)*);
            const JOINS: bool = false $(|| $T::JOINS)*;
            const EXCLUDES: bool = false $(|| $T::EXCLUDES)*;
            const SIFTS: bool = false $(|| $T::SIFTS)*;

            fn describe(terms: &mut Terms) {
                $($T::describe(terms);)*
            }

            fn locate(source: Source<'_>) -> Option<Self::Fetch> {
                Some(($($T::locate(source)?,)*))
            }

            #[inline(always)]
            unsafe fn survey(fetch: &Self::Fetch, blocks: Range<usize>, since: u64) -> u64 {
                // SAFETY: the caller's promise covers each filter.
                unsafe { u64::MAX $(& $T::survey(&fetch.$i, blocks.clone(), since))* }
            }

            #[inline(always)]
            unsafe fn passes(fetch: &Self::Fetch, row: Row, since: u64) -> bool {
                // SAFETY: the caller's promise covers each filter.
                unsafe { true $(&& $T::passes(&fetch.$i, row, since))* }
            }

            #[inline(always)]
            unsafe fn sift<const JOINED: bool>(
                fetch: &Self::Fetch,
                mut block: Block,
                ids: *const u32,
                since: u64,
            ) -> u64 {
                // SAFETY: the caller's promise covers each filter.
                unsafe { $(block.rows = $T::sift::<JOINED>(&fetch.$i, block, ids, since);)* }
                block.rows
            }
        }
    };
}
for_tuples!(tuple_filter);

macro_rules! or_filter {
    () => {};
    ($($T:ident $i:tt),*) => {
        impl<$($T: QueryFilter),*> sealed::Sealed for Or<($($T,)*)> {}
        impl<$($T: PresenceFilter),*> PresenceFilter for Or<($($T,)*)> {}

        impl<$($T: QueryFilter),*> QueryFilter for Or<($($T,)*)> {
            type Fetch = ($(Option<$T::Fetch>,)*);
            const JOINS: bool = false;
            const SIFTS: bool = $($T::JOINS || $T::EXCLUDES || $T::SIFTS)||*;

            fn describe(terms: &mut Terms) {
                terms.any_of(&[$($T::describe),*]);
            }

            fn locate(source: Source<'_>) -> Option<Self::Fetch> {
                Some(($($T::locate(source),)*)).filter(|fetch| $(fetch.$i.is_some())||*)
            }

            #[inline(always)]
            unsafe fn survey(fetch: &Self::Fetch, blocks: Range<usize>, since: u64) -> u64 {
                // SAFETY: the caller's promise covers each filter.
                unsafe { $(fetch.$i.as_ref().map_or(0, |fetch| $T::survey(fetch, blocks.clone(), since)))|* }
            }

            #[inline(always)]
            unsafe fn passes(fetch: &Self::Fetch, row: Row, since: u64) -> bool {
                // SAFETY: the caller's promise covers each filter.
                unsafe { $(fetch.$i.as_ref().is_some_and(|fetch| $T::passes(fetch, row, since)))||* }
            }

            #[inline(always)]
            unsafe fn sift<const JOINED: bool>(
                fetch: &Self::Fetch,
                block: Block,
                ids: *const u32,
                since: u64,
            ) -> u64 {
                let mut passed = 0;
                $(if let Some(fetch) = &fetch.$i {
                    let rest = Block { rows: block.rows & !passed, ..block };
                    // SAFETY: the caller's promise covers each filter.
                    passed |= unsafe { $T::sift::<false>(fetch, rest, ids, since) };
                })*
                passed
            }
        }
    };
}
for_tuples!(or_filter);
