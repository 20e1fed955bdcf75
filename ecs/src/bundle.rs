//! Groups of components that are added and removed together.

use alloc::vec::Vec;
use core::mem::needs_drop;

use crate::Component;
use crate::component::is_sparse;
use crate::storage::{ComponentInfo, Packing, Slot, Storage};
use crate::support::for_tuples;

/// A component, a tuple of bundles, or a struct of them with `#[derive(Bundle)]`.
///
/// However many components a bundle has, inserting or removing it moves the entity's row once.
///
/// # Safety
/// Implement it only by deriving. The hidden methods must agree on the components and their order.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component or a bundle of components",
    note = "add `#[derive(Component)]` or `#[derive(Bundle)]` to it"
)]
pub unsafe trait Bundle: Send + Sync + Sized + 'static {
    /// How many of the components are kept in tables, and how many in sparse sets.
    #[doc(hidden)]
    const IN_TABLE: usize;
    #[doc(hidden)]
    const IN_SPARSE: usize;
    /// Whether one of the components has rules for being inserted.
    #[doc(hidden)]
    const ANY_RULED: bool;
    /// The columns of the table components.
    #[doc(hidden)]
    type Slots: Copy;
    /// An `Option` of each component: values that have left storage. They are dropped only once
    /// the world is whole again, so a destructor that panics harms nothing.
    #[doc(hidden)]
    type Taken;

    #[doc(hidden)]
    fn describe(components: &mut Vec<ComponentInfo>);

    /// Calls `next` once for each table component.
    #[doc(hidden)]
    fn slots(next: &mut impl FnMut() -> Slot) -> Self::Slots;

    /// Moves the table components into `row`, and returns those that they replace.
    ///
    /// # Safety
    /// The slots must be this bundle's, with room for `row`, and hold a value there if occupied.
    #[doc(hidden)]
    unsafe fn put(self, slots: Self::Slots, row: usize, sparse: &mut Sparse<'_>) -> Self::Taken;

    /// Moves out those components that are present.
    ///
    /// # Safety
    /// As for `put`. The caller must then treat the row's occupied slots as empty.
    #[doc(hidden)]
    unsafe fn take(slots: Self::Slots, row: usize, sparse: &mut Sparse<'_>) -> Self::Taken;

    /// The bundle, if every component was there to take.
    #[doc(hidden)]
    fn assemble(taken: Self::Taken) -> Option<Self>;

    /// # Safety
    /// Here and below, the next components of the parcel must be this bundle's.
    #[doc(hidden)]
    unsafe fn pack(self, parcel: &mut Packing<'_>);

    #[doc(hidden)]
    unsafe fn unpack(parcel: &mut Packing<'_>) -> Self;
}

/// The index of the entity that a bundle's sparse components belong to,
/// or `None` for a bundle that has none.
pub struct Sparse<'a>(pub(crate) Option<(&'a mut Storage, u32)>);

// SAFETY: every method treats `C`, and uses a slot exactly when `C` is kept in a table.
unsafe impl<C: Component> Bundle for C {
    const IN_TABLE: usize = !is_sparse::<C>() as usize;
    const IN_SPARSE: usize = is_sparse::<C>() as usize;
    const ANY_RULED: bool = C::RULED;
    type Slots = Slot;
    type Taken = Option<C>;

    fn describe(components: &mut Vec<ComponentInfo>) {
        components.push(ComponentInfo::of::<C>());
    }

    #[inline(always)]
    fn slots(next: &mut impl FnMut() -> Slot) -> Slot {
        if is_sparse::<C>() { Slot::ABSENT } else { next() }
    }

    #[inline(always)]
    unsafe fn put(self, slot: Slot, row: usize, sparse: &mut Sparse<'_>) -> Option<C> {
        if is_sparse::<C>() {
            let (storage, owner) = sparse.0.as_mut()?;
            return storage.insert_sparse(*owner, self);
        }
        // SAFETY: the slot is `C`'s column, as the caller promised.
        unsafe {
            let place = slot.column.cast::<C>().add(row);
            let replaced = (needs_drop::<C>() && slot.occupied).then(|| place.read());
            place.write(self);
            replaced
        }
    }

    #[inline(always)]
    unsafe fn take(slot: Slot, row: usize, sparse: &mut Sparse<'_>) -> Option<C> {
        if is_sparse::<C>() {
            let (storage, owner) = sparse.0.as_mut()?;
            return storage.take_sparse(*owner);
        }
        // SAFETY: an occupied slot holds a `C` at `row`, which the caller gives up.
        slot.occupied.then(|| unsafe { slot.column.cast::<C>().add(row).read() })
    }

    #[inline(always)]
    fn assemble(taken: Option<C>) -> Option<C> {
        taken
    }

    #[inline]
    unsafe fn pack(self, parcel: &mut Packing<'_>) {
        // SAFETY: the caller's promise.
        unsafe { parcel.put(self) }
    }

    #[inline]
    unsafe fn unpack(parcel: &mut Packing<'_>) -> C {
        // SAFETY: the caller's promise.
        unsafe { parcel.take() }
    }
}

macro_rules! tuple_bundle {
    ($($T:ident $i:tt),*) => {
        #[allow(unused_variables, unused_unsafe, clippy::unused_unit)]
        // SAFETY: every method visits the fields in order.
        unsafe impl<$($T: Bundle),*> Bundle for ($($T,)*) {
            const IN_TABLE: usize = 0 $(+ $T::IN_TABLE)*;
            const IN_SPARSE: usize = 0 $(+ $T::IN_SPARSE)*;
            const ANY_RULED: bool = false $(|| $T::ANY_RULED)*;
            type Slots = ($($T::Slots,)*);
            type Taken = ($($T::Taken,)*);

            fn describe(components: &mut Vec<ComponentInfo>) {
                $($T::describe(components);)*
            }

            #[inline(always)]
            fn slots(next: &mut impl FnMut() -> Slot) -> Self::Slots {
                ($($T::slots(next),)*)
            }

            #[inline(always)]
            unsafe fn put(self, slots: Self::Slots, row: usize, sparse: &mut Sparse<'_>) -> Self::Taken {
                // SAFETY: the caller's promise covers each field.
                unsafe { ($(self.$i.put(slots.$i, row, sparse),)*) }
            }

            #[inline(always)]
            unsafe fn take(slots: Self::Slots, row: usize, sparse: &mut Sparse<'_>) -> Self::Taken {
                // SAFETY: the caller's promise covers each field.
                unsafe { ($($T::take(slots.$i, row, sparse),)*) }
            }

            #[inline(always)]
            fn assemble(taken: Self::Taken) -> Option<Self> {
                Some(($($T::assemble(taken.$i)?,)*))
            }

            #[inline]
            unsafe fn pack(self, parcel: &mut Packing<'_>) {
                // SAFETY: the caller's promise covers each field.
                unsafe { $(self.$i.pack(parcel);)* }
            }

            #[inline]
            unsafe fn unpack(parcel: &mut Packing<'_>) -> Self {
                // SAFETY: the caller's promise covers each field.
                unsafe { ($($T::unpack(parcel),)*) }
            }
        }
    };
}
for_tuples!(tuple_bundle);
