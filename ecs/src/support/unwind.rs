//! Keeping work whole when user code panics in the middle of it.

use core::ops::{Deref, DerefMut};

use crate::Error;

/// A value with a last step that runs when the scope ends, by return or by unwinding.
pub(crate) struct Finally<T, F: FnMut(&mut T)> {
    value: T,
    last_step: F,
}

#[inline(always)]
pub(crate) fn finally<T, F: FnMut(&mut T)>(value: T, last_step: F) -> Finally<T, F> {
    Finally { value, last_step }
}

impl<T, F: FnMut(&mut T)> Deref for Finally<T, F> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T, F: FnMut(&mut T)> DerefMut for Finally<T, F> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<T, F: FnMut(&mut T)> Drop for Finally<T, F> {
    #[inline(always)]
    fn drop(&mut self) {
        (self.last_step)(&mut self.value);
    }
}

/// Calls `step` on every item. If one call panics, the rest still happen, during the unwinding.
#[inline]
pub(crate) fn exhaust<I: Iterator>(items: I, step: impl FnMut(I::Item)) {
    let mut rest = finally((items, step), |(items, step)| items.for_each(step));
    let (items, step) = &mut *rest;
    for item in items {
        step(item);
    }
}

/// Runs a step that cannot be left half done: a panic in it ends the process.
pub(crate) fn or_abort(step: impl FnOnce()) {
    // Unwinding out of a C function aborts, with or without `std`.
    extern "C" fn call<F: FnOnce()>(step: &mut Option<F>) {
        if let Some(step) = step.take() {
            step();
        }
    }
    call(&mut Some(step));
}

/// Runs `work`, and turns a panic in it into an error where panics can be caught.
#[inline(always)]
pub(crate) fn catch<T, E: From<Error>>(work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    #[cfg(feature = "std")]
    return std::panic::catch_unwind(core::panic::AssertUnwindSafe(work))
        .unwrap_or_else(|payload| Err(Error::from_panic(&*payload).into()));
    #[cfg(not(feature = "std"))]
    work()
}

#[cfg(feature = "std")]
impl Error {
    /// [`Error::Panicked`], with the message in what `catch_unwind` caught.
    #[cold]
    pub fn from_panic(payload: &(dyn core::any::Any + Send)) -> Self {
        let message = payload
            .downcast_ref::<&str>()
            .copied()
            .or_else(|| payload.downcast_ref::<alloc::string::String>().map(|text| &**text))
            .unwrap_or("(the payload is not text)");
        Self::Panicked { cause: message.into() }
    }
}
