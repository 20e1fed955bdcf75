use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

thread_local! {
    /// Bytes allocated less bytes freed, while counting. Otherwise a call pays only this one load.
    static GROWTH: Cell<Option<isize>> = const { Cell::new(None) };
}

/// The heap bytes that `work` allocates on this thread and does not free.
pub(super) fn growth(work: impl FnOnce()) -> isize {
    GROWTH.set(Some(0));
    work();
    GROWTH.take().unwrap_or(0)
}

/// Makes the system allocator keep large freed blocks rather than return them to the kernel.
///
/// glibc starts to do so once it has seen a large block freed. Without this call, whether a
/// workload that grows a world pays for page faults depends on the workloads before it.
pub fn keep_freed_memory() {
    drop(black_box(Vec::<u8>::with_capacity(30 << 20)));
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[inline]
fn count(allocated: usize, freed: usize) {
    if let Some(bytes) = GROWTH.get() {
        GROWTH.set(Some(bytes + allocated as isize - freed as isize));
    }
}

// SAFETY: every call goes to `System` unchanged, and counting neither allocates nor unwinds.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        // SAFETY: the caller upholds the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        // SAFETY: the caller upholds the same contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count(new_size, layout.size());
        // SAFETY: the caller upholds the same contract, and `block` came from `System`.
        unsafe { System.realloc(block, layout, new_size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, layout.size());
        // SAFETY: the caller upholds the same contract, and `block` came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growth_counts_only_what_stays_allocated() {
        let mut kept = Vec::<u8>::new();
        let bytes = growth(|| {
            drop(black_box(vec![0_u8; 5000]));
            kept.reserve_exact(100);
            kept.reserve_exact(300);
        });
        assert_eq!(bytes, black_box(kept).capacity() as isize);
    }
}
