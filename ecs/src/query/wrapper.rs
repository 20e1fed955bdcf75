//! Terms that match and borrow as another does, and only present its items differently.

use core::marker::PhantomData;
use core::slice;

use super::{QueryData, ReadOnlyQueryData, Row, SliceData};
use crate::component::FieldComponent;

/// The items of `QueryData`, other than `Item`, `ReadOnly` and `item`, taken from `$inner`.
#[doc(hidden)]
#[macro_export]
macro_rules! __query_data_like {
    ($inner:ty) => {
        type Fetch = <$inner as $crate::QueryData>::Fetch;
        const JOINS: bool = <$inner as $crate::QueryData>::JOINS;
        const WIDEST: usize = <$inner as $crate::QueryData>::WIDEST;

        fn describe(terms: &mut $crate::__derive::Terms) {
            <$inner as $crate::QueryData>::describe(terms)
        }

        fn locate(source: $crate::__derive::Source<'_>) -> ::core::option::Option<Self::Fetch> {
            <$inner as $crate::QueryData>::locate(source)
        }

        #[inline(always)]
        unsafe fn contains(fetch: &Self::Fetch, row: $crate::__derive::Row) -> bool {
            // SAFETY: the caller's promise.
            unsafe { <$inner as $crate::QueryData>::contains(fetch, row) }
        }

        #[inline(always)]
        fn prefetch(fetch: &Self::Fetch) {
            <$inner as $crate::QueryData>::prefetch(fetch)
        }

        #[inline(always)]
        fn marks(fetch: &Self::Fetch) -> bool {
            <$inner as $crate::QueryData>::marks(fetch)
        }

        #[inline(always)]
        unsafe fn mark(fetch: &Self::Fetch, row: $crate::__derive::Row, now: u64) {
            // SAFETY: the caller's promise.
            unsafe { <$inner as $crate::QueryData>::mark(fetch, row, now) }
        }

        #[inline(always)]
        unsafe fn mark_all(fetch: &Self::Fetch, first: usize, ids: &[u32], now: u64) {
            // SAFETY: the caller's promise.
            unsafe { <$inner as $crate::QueryData>::mark_all(fetch, first, ids, now) }
        }
    };
}

/// A reference to a field component, yielded as one to the number inside.
pub struct Field<R>(PhantomData<R>);

// SAFETY: borrows as `&C` does, and `C` is transparent over its value.
unsafe impl<C: FieldComponent> QueryData for Field<&C> {
    type Item<'w> = &'w C::Value;
    type ReadOnly = Self;
    __query_data_like!(&'static C);

    #[inline(always)]
    unsafe fn item<'w>(fetch: &Self::Fetch, row: Row, now: u64) -> &'w C::Value {
        // SAFETY: the caller's promise.
        unsafe { &*core::ptr::from_ref(<&C>::item(fetch, row, now)).cast() }
    }
}

// SAFETY: see above.
unsafe impl<C: FieldComponent> ReadOnlyQueryData for Field<&C> {}

// SAFETY: see above.
unsafe impl<C: FieldComponent> SliceData for Field<&C> {
    type Slice<'w> = &'w [C::Value];

    #[inline(always)]
    unsafe fn slice<'w>(fetch: &Self::Fetch, first: usize, ids: &'w [u32]) -> Self::Slice<'w> {
        // SAFETY: the caller's promise.
        unsafe { slice::from_raw_parts(<&C>::slice(fetch, first, ids).as_ptr().cast(), ids.len()) }
    }
}

// SAFETY: borrows as `&mut C` does, and `C` is transparent over any value.
unsafe impl<C: FieldComponent> QueryData for Field<&mut C> {
    type Item<'w> = &'w mut C::Value;
    type ReadOnly = Field<&'static C>;
    __query_data_like!(&'static mut C);

    #[inline(always)]
    unsafe fn item<'w>(fetch: &Self::Fetch, row: Row, now: u64) -> &'w mut C::Value {
        // SAFETY: the caller's promise.
        unsafe { &mut *core::ptr::from_mut(<&mut C>::item(fetch, row, now)).cast() }
    }
}

// SAFETY: see above.
unsafe impl<C: FieldComponent> SliceData for Field<&mut C> {
    type Slice<'w> = &'w mut [C::Value];

    #[inline(always)]
    unsafe fn slice<'w>(fetch: &Self::Fetch, first: usize, ids: &'w [u32]) -> Self::Slice<'w> {
        // SAFETY: the caller's promise.
        unsafe {
            let values = <&mut C>::slice(fetch, first, ids).as_mut_ptr();
            slice::from_raw_parts_mut(values.cast(), ids.len())
        }
    }
}
