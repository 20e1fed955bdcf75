//! Letting a one-off query own the state that it points into.

use alloc::boxed::Box;
use core::any::Any;
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};
use core::ptr::NonNull;

/// A `Box` without its claim to be the only pointer to its value. It has no lifetime, so a query
/// that is never used again does not keep its world borrowed.
pub(super) struct Owner(pub(super) NonNull<dyn Any>);

impl Drop for Owner {
    fn drop(&mut self) {
        // SAFETY: the pointer came from a `Box`, and its query is being dropped.
        drop(unsafe { Box::from_raw(self.0.as_ptr()) });
    }
}

/// References into an [`Owner`] that is held beside them. Passed to a function by value, bare ones
/// would promise to stay valid for the whole call, and that function may drop the owner.
pub(super) struct Borrowed<T>(MaybeUninit<T>);

impl<T> Borrowed<T> {
    /// The value is never dropped.
    #[inline(always)]
    pub(super) fn new(references: T) -> Self {
        Self(MaybeUninit::new(references))
    }
}

impl<T> Deref for Borrowed<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: `new` wrote it.
        unsafe { self.0.assume_init_ref() }
    }
}

impl<T> DerefMut for Borrowed<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: `new` wrote it.
        unsafe { self.0.assume_init_mut() }
    }
}
