//! A type-erased array. Its table knows how many rows are in use, and drops them.

use alloc::alloc::{alloc, dealloc, handle_alloc_error, realloc};
use core::alloc::Layout;
use core::mem::MaybeUninit;
use core::ptr::{self, NonNull};

use super::registry::{ComponentId, ComponentInfo, DropFn};

/// A cache line, and the widest vector.
const MIN_ALIGN: usize = 64;

pub(crate) struct Column {
    data: NonNull<u8>,
    size: usize,
    pub(super) drop: Option<DropFn>,
    pub(super) component: ComponentId,
    capacity: usize,
    align: usize,
}

impl Column {
    pub(super) fn new(component: ComponentId, info: &ComponentInfo) -> Self {
        let (size, align) = (info.layout.size(), info.layout.align().max(MIN_ALIGN));
        Self { data: dangling(align), size, drop: info.drop, component, capacity: 0, align }
    }

    #[inline(always)]
    pub(crate) fn data(&self) -> *mut u8 {
        self.data.as_ptr()
    }

    /// # Safety
    /// `row` must not be past the capacity.
    #[inline(always)]
    pub(super) unsafe fn at(&self, row: usize) -> *mut u8 {
        // SAFETY: the caller's promise.
        unsafe { self.data().add(row * self.size) }
    }

    pub(super) fn capacity(&self) -> usize {
        self.capacity
    }

    pub(super) fn bytes(&self) -> usize {
        self.capacity * self.size
    }

    fn layout(&self, capacity: usize) -> Layout {
        let bytes = self.size.checked_mul(capacity);
        let layout = bytes.and_then(|bytes| Layout::from_size_align(bytes, self.align).ok());
        layout.expect("a column cannot be larger than half of the address space")
    }

    /// Reallocates, keeping the rows that fit.
    pub(super) fn set_capacity(&mut self, capacity: usize) {
        let (old, new) = (self.layout(self.capacity), self.layout(capacity));
        // SAFETY: `data` was allocated with `old` unless that is empty, and no size passed is 0.
        let data = unsafe {
            match (old.size(), new.size()) {
                (from, to) if from == to => self.data(),
                (0, _) => alloc(new),
                (_, 0) => {
                    dealloc(self.data(), old);
                    dangling(self.align).as_ptr()
                }
                (_, size) => realloc(self.data(), old, size),
            }
        };
        self.data = NonNull::new(data).unwrap_or_else(|| handle_alloc_error(new));
        self.capacity = capacity;
    }

    /// Fills `row` with the value of `last`, having first copied it to `to` unless that is null.
    ///
    /// # Safety
    /// Both rows must be within the capacity, and `to` must be null or have room for a value.
    #[inline(always)]
    pub(super) unsafe fn swap_out(&self, row: usize, last: usize, to: *mut u8) {
        // SAFETY: the caller's promise.
        unsafe { self.by_size(SwapOut { data: self.data(), row, last, to }) }
    }

    /// Does what `swap_out` would for each of `rows` in turn, in a column of `len` rows, with the
    /// values going to consecutive places from `to`.
    ///
    /// # Safety
    /// Each row must be in use when its turn comes, and `to` must be null or have room for all.
    pub(super) unsafe fn swap_out_many(&self, rows: &[u32], len: usize, to: *mut u8) {
        // SAFETY: the caller's promise.
        unsafe { self.by_size(SwapOutMany { data: self.data(), rows, len, to }) }
    }

    /// Runs a copy with the value's size as a constant, where it is a common one. Such a copy is
    /// a load and a store, and not a call to `memcpy`.
    #[inline(always)]
    unsafe fn by_size(&self, copy: impl SizedCopy) {
        // SAFETY: the caller vouches for the copy, and each arm passes the column's size.
        unsafe {
            // Ranges keep these as branches. A jump table would change target with every column.
            match self.size {
                size @ ..8 => match size {
                    4 => copy.run(4),
                    0 => {}
                    _ => copy.run(size),
                },
                8 => copy.run(8),
                size => match size {
                    16 => copy.run(16),
                    12 => copy.run(12),
                    _ => copy.run(size),
                },
            }
        }
    }

    /// Exchanges two rows.
    ///
    /// # Safety
    /// Both must be within the capacity.
    pub(super) unsafe fn swap(&self, a: usize, b: usize) {
        if a != b {
            // SAFETY: distinct rows of one allocation do not overlap.
            unsafe {
                let (a, b) = (self.at(a).cast::<MaybeUninit<u8>>(), self.at(b).cast());
                ptr::swap_nonoverlapping(a, b, self.size);
            }
        }
    }

    /// Copies the first `count` rows to `to`.
    ///
    /// # Safety
    /// They must be within the capacity, and `to` must have room for them in another column.
    pub(super) unsafe fn copy_to(&self, count: usize, to: *mut u8) {
        // SAFETY: the caller's promise.
        unsafe { ptr::copy_nonoverlapping(self.data(), to, count * self.size) }
    }

    /// # Safety
    /// The rows must hold values that nothing will read or drop again.
    #[inline]
    pub(super) unsafe fn drop_rows(&self, first: usize, count: usize) {
        if let Some(drop) = self.drop {
            // SAFETY: the caller's promise, and `drop` was made for this column's type.
            unsafe { drop(self.at(first), count) }
        }
    }
}

impl Drop for Column {
    fn drop(&mut self) {
        self.set_capacity(0);
    }
}

fn dangling(align: usize) -> NonNull<u8> {
    NonNull::new(ptr::without_provenance_mut(align)).expect("an alignment is not 0")
}

trait SizedCopy {
    /// # Safety
    /// `size` must be the column's, and the rows must be as the `Column` method requires.
    unsafe fn run(self, size: usize);
}

struct SwapOut {
    data: *mut u8,
    row: usize,
    last: usize,
    to: *mut u8,
}

impl SizedCopy for SwapOut {
    #[inline(always)]
    unsafe fn run(self, size: usize) {
        // SAFETY: the caller's promise. `row` may be `last`, which `copy` allows.
        unsafe {
            let hole = self.data.add(self.row * size);
            if !self.to.is_null() {
                ptr::copy_nonoverlapping(hole, self.to, size);
            }
            ptr::copy(self.data.add(self.last * size), hole, size);
        }
    }
}

struct SwapOutMany<'a> {
    data: *mut u8,
    rows: &'a [u32],
    len: usize,
    to: *mut u8,
}

impl SizedCopy for SwapOutMany<'_> {
    #[inline(always)]
    unsafe fn run(self, size: usize) {
        let Self { data, rows, len, to } = self;
        for (done, &row) in rows.iter().enumerate() {
            // SAFETY: the caller's promise. Each turn leaves the column one row shorter.
            unsafe {
                let to = if to.is_null() { to } else { to.add(done * size) };
                SwapOut { data, row: row as usize, last: len - 1 - done, to }.run(size);
            }
        }
    }
}
