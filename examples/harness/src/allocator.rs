//! Counting the heap use of a frame.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

thread_local! {
    static IS_COUNTED: Cell<bool> = const { Cell::new(true) };
}

/// Leaves out what this thread allocates from now on.
pub(crate) fn ignore_this_thread() {
    IS_COUNTED.set(false);
}

/// The system's allocator, counting allocations and reallocations on every thread but the job pool's.
/// A game makes one its `#[global_allocator]`.
#[derive(Debug, Default)]
pub struct CountingAllocator {
    count: AtomicU64,
    bytes: AtomicUsize,
}

impl CountingAllocator {
    /// An allocator that has counted nothing.
    pub const fn new() -> Self {
        Self { count: AtomicU64::new(0), bytes: AtomicUsize::new(0) }
    }

    /// How many times memory has been asked for.
    pub fn count(&self) -> u64 {
        self.count.load(Relaxed)
    }

    /// How many bytes are in use, on every thread.
    pub fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    /// A block that shrinks adds a number that has wrapped.
    fn add_one(&self, bytes: usize) {
        self.count.fetch_add(IS_COUNTED.get().into(), Relaxed);
        self.bytes.fetch_add(bytes, Relaxed);
    }
}

// SAFETY: every call goes to `System` unchanged.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.add_one(layout.size());
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        self.add_one(layout.size());
        // SAFETY: the caller's promise.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        self.add_one(size.wrapping_sub(layout.size()));
        // SAFETY: the caller's promise, and the block came from `System`.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        self.bytes.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller's promise, and the block came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_new_and_grown_blocks_from_any_thread_that_is_not_ignored() {
        let allocator = CountingAllocator::new();
        let [small, large] = [Layout::new::<[u8; 8]>(), Layout::new::<[u8; 16]>()];
        // SAFETY: the sizes are not zero, and each block is freed once, with its layout.
        let use_heap = || unsafe {
            allocator.dealloc(allocator.realloc(allocator.alloc(small), small, 16), large);
            allocator.dealloc(allocator.alloc_zeroed(small), small);
        };
        std::thread::scope(|scope| {
            scope.spawn(use_heap);
            scope.spawn(|| (ignore_this_thread(), use_heap()));
            use_heap();
        });
        assert_eq!((allocator.count(), allocator.bytes()), (6, 0));
    }
}
