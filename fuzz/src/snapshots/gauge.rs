//! Measuring the memory that one thread asks for.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local!(static ASKED: Cell<usize> = const { Cell::new(0) });

/// The system's allocator, with a count. A program that has a [`Checker`](super::Checker) makes this
/// its `#[global_allocator]`.
pub struct Gauge;

/// Returns how many bytes `work` asked for, whether or not it kept them.
pub(super) fn measure<T>(work: impl FnOnce() -> T) -> (T, usize) {
    let before = ASKED.get();
    (work(), ASKED.get().wrapping_sub(before))
}

// SAFETY: every call goes to `System` unchanged. The provided methods call these two.
unsafe impl GlobalAlloc for Gauge {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ASKED.set(ASKED.get().wrapping_add(layout.size()));
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise, and the block came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}
