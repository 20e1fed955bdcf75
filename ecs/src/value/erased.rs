//! A type, and its [`Handling`], for code that has only pointers to its values.

use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::alloc::Layout;
use core::any::{Any, TypeId, type_name};
use core::ops::Deref;
use core::{ptr, slice};

use super::{Checksum, Coverage, EntityMapper, Handling};
use crate::support::unwind::finally;
use crate::{Error, RuntimeComponent};

/// Drops a number of consecutive values.
pub(crate) type DropFn = unsafe fn(*mut u8, usize);

/// Cloning it shares the description.
#[derive(Clone)]
pub(crate) struct ValueType(Arc<Description>);

pub(crate) struct Description<O: ?Sized = dyn Operations> {
    /// For messages, and for an order that does not depend on which type was used first.
    pub(crate) name: Arc<str>,
    pub(crate) type_id: TypeId,
    pub(crate) layout: Layout,
    pub(crate) drop: Option<DropFn>,
    pub(crate) coverage: Coverage,
    /// Whether copying a value's bytes clones it.
    pub(crate) bitwise: bool,
    pub(crate) cloneable: bool,
    /// Where the hash of each value starts.
    pub(crate) seed: Checksum,
    pub(crate) operations: O,
}

/// # Safety
/// Every pointer must be aligned for the type, and lead to as many values as are asked for.
pub(crate) trait Operations: Send + Sync {
    /// `to` must be room for them, and holds none if this unwinds.
    unsafe fn clone_into(&self, from: *const u8, to: *mut u8, count: usize);

    /// `to` must hold values, and still does if this unwinds.
    unsafe fn clone_over(&self, from: *const u8, to: *mut u8, count: usize);

    unsafe fn clone_boxed(&self, from: *const u8) -> Box<dyn Any + Send + Sync>;

    unsafe fn checksum(&self, value: *const u8, sum: &mut Checksum);

    unsafe fn map_entities(&self, value: *mut u8, map: &mut EntityMapper<'_>);

    /// The fields that `checksum` could not hash, or `None` if it hashes nothing.
    fn unhashed(&self) -> Option<Vec<&'static str>>;

    /// What it was made from, if it is no Rust type.
    fn definition(&self) -> Option<&RuntimeComponent> {
        None
    }
}

impl ValueType {
    pub(crate) fn new<T: Send + Sync + 'static>(handling: Handling<T>) -> Self {
        let mut seed = Checksum::default();
        seed.write_bytes(handling.tag.as_bytes());
        Self::described(Description {
            name: type_name::<T>().into(),
            type_id: TypeId::of::<T>(),
            layout: Layout::new::<T>(),
            drop: Self::destructor::<T>(),
            coverage: handling.coverage,
            bitwise: handling.bitwise,
            cloneable: handling.clone.is_some(),
            seed,
            operations: handling,
        })
    }

    pub(crate) fn described(description: Description<impl Operations + 'static>) -> Self {
        Self(Arc::new(description))
    }

    pub(crate) fn destructor<T>() -> Option<DropFn> {
        unsafe fn drop_values<T>(first: *mut u8, count: usize) {
            // SAFETY: whatever holds this function holds `T`s, and gives these up.
            unsafe { ptr::slice_from_raw_parts_mut(first.cast::<T>(), count).drop_in_place() }
        }
        core::mem::needs_drop::<T>().then_some(drop_values::<T> as DropFn)
    }

    /// Whether both are one description, and not only of one type.
    #[inline]
    pub(crate) fn is(&self, other: &ValueType) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    #[inline]
    pub(crate) fn is_left_out(&self) -> bool {
        self.coverage == Coverage::LeftOut
    }

    #[inline]
    pub(crate) fn expect_cloneable(&self) -> Result<(), Error> {
        match self.cloneable {
            true => Ok(()),
            false => Err(Error::NotCloneable { name: (*self.name).into() }),
        }
    }

    /// Clones `count` values into empty room.
    ///
    /// # Safety
    /// As for `Operations::clone_into`, and the two must not overlap.
    #[inline]
    pub(crate) unsafe fn clone_into(&self, from: *const u8, to: *mut u8, count: usize) {
        // SAFETY: the caller's promise.
        unsafe {
            match self.bitwise {
                true => ptr::copy_nonoverlapping(from, to, count * self.layout.size()),
                false => self.operations.clone_into(from, to, count),
            }
        }
    }

    /// Clones `count` values over others.
    ///
    /// # Safety
    /// As for `Operations::clone_over`, and the two must not overlap.
    #[inline]
    pub(crate) unsafe fn clone_over(&self, from: *const u8, to: *mut u8, count: usize) {
        // SAFETY: the caller's promise.
        unsafe {
            match self.bitwise {
                true => self.clone_into(from, to, count),
                false => self.operations.clone_over(from, to, count),
            }
        }
    }

    /// The hash of a value, of its type, and of whose it is.
    ///
    /// # Safety
    /// `value` must lead to one.
    #[inline]
    pub(crate) unsafe fn hash(&self, owner: u64, value: *const u8) -> u64 {
        let mut sum = self.seed;
        sum.write_u64(owner);
        // SAFETY: the caller's promise.
        unsafe { self.operations.checksum(value, &mut sum) };
        sum.finish()
    }
}

impl Deref for ValueType {
    type Target = Description;

    #[inline]
    fn deref(&self) -> &Description {
        &self.0
    }
}

impl<T: Send + Sync + 'static> Operations for Handling<T> {
    unsafe fn clone_into(&self, from: *const u8, to: *mut u8, count: usize) {
        let to = to.cast::<T>();
        // SAFETY: the caller's promise. Exactly the values that were written are dropped.
        unsafe {
            let mut written =
                finally(0, |&mut count| ptr::slice_from_raw_parts_mut(to, count).drop_in_place());
            for value in slice::from_raw_parts(from.cast::<T>(), count) {
                to.add(*written).write(self.clone_of(value));
                *written += 1;
            }
            core::mem::forget(written);
        }
    }

    unsafe fn clone_over(&self, from: *const u8, to: *mut u8, count: usize) {
        // SAFETY: the caller's promise.
        unsafe {
            let to = slice::from_raw_parts_mut(to.cast(), count);
            self.assign(to, slice::from_raw_parts(from.cast(), count));
        }
    }

    unsafe fn clone_boxed(&self, from: *const u8) -> Box<dyn Any + Send + Sync> {
        // SAFETY: the caller's promise.
        Box::new(self.clone_of(unsafe { &*from.cast() }))
    }

    unsafe fn checksum(&self, value: *const u8, sum: &mut Checksum) {
        if let Some(checksum) = self.checksum {
            // SAFETY: the caller's promise.
            checksum(unsafe { &*value.cast() }, sum);
        }
    }

    unsafe fn map_entities(&self, value: *mut u8, map: &mut EntityMapper<'_>) {
        // SAFETY: the caller's promise.
        (self.map_entities)(unsafe { &mut *value.cast() }, map);
    }

    fn unhashed(&self) -> Option<Vec<&'static str>> {
        let mut fields = Vec::new();
        // An event that has a key is known by nothing else.
        if self.key.is_some() {
            return Some(fields);
        }
        (self.unhashed)(&mut fields);
        (self.checksum.is_some() || size_of::<T>() == 0).then_some(fields)
    }
}
