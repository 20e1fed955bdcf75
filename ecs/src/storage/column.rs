//! A type-erased array. Its table knows how many rows are in use, and drops them.

use alloc::alloc::{alloc, dealloc, handle_alloc_error, realloc};
use core::alloc::Layout;
use core::mem::{self, MaybeUninit};
use core::ptr::{self, NonNull};

use super::registry::ComponentId;
use crate::value::DropFn;

/// A cache line, and the widest vector.
const MIN_ALIGN: usize = 64;

pub(crate) struct Column {
    data: NonNull<u8>,
    size: usize,
    pub(super) drop: Option<DropFn>,
    pub(crate) component: ComponentId,
    capacity: usize,
    align: usize,
}

impl Column {
    pub(super) fn new(component: ComponentId, layout: Layout, drop: Option<DropFn>) -> Self {
        let (size, align) = (layout.size(), layout.align().max(MIN_ALIGN));
        Self { data: dangling(align), size, drop, component, capacity: 0, align }
    }

    /// A column of no table, whose component is never asked for.
    pub(super) fn loose(layout: Layout, drop: Option<DropFn>) -> Self {
        Self::new(ComponentId(0), layout, drop)
    }

    pub(super) fn align(&self) -> usize {
        self.align
    }

    #[inline(always)]
    pub(crate) fn data(&self) -> *mut u8 {
        self.data.as_ptr()
    }

    /// # Safety
    /// `row` must not be past the capacity.
    #[inline(always)]
    pub(crate) unsafe fn at(&self, row: usize) -> *mut u8 {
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

    /// Exchanges allocations with another column of the same type.
    pub(super) fn swap_memory(&mut self, other: &mut Column) {
        mem::swap(&mut self.data, &mut other.data);
        mem::swap(&mut self.capacity, &mut other.capacity);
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

    /// Fills `row` with the value of `last`, having first copied it to a row of another column if
    /// `to` names one.
    ///
    /// # Safety
    /// The rows must be within the capacities, and the other column must be of the same type.
    #[inline(always)]
    pub(super) unsafe fn swap_out(&self, row: usize, last: usize, to: Option<(&Column, usize)>) {
        let (data, to) = (self.data(), to.map(|(column, row)| (column.data, row)));
        // SAFETY: the caller's promise, and each arm passes the column's size.
        unsafe {
            match self.size {
                8 => swap_out(data, 8, row, last, to),
                4 => swap_out(data, 4, row, last, to),
                16 => swap_out(data, 16, row, last, to),
                size => swap_out(data, size, row, last, to),
            }
        }
    }

    /// Does what `swap_out` would for each of `rows` in turn, in a column of `len` rows, with the
    /// values going to consecutive places from `to`.
    ///
    /// # Safety
    /// Each row must be in use when its turn comes, and `to` must be null or have room for all.
    pub(super) unsafe fn swap_out_many(&self, rows: &[u32], len: usize, to: *mut u8) {
        // With the size a constant, each copy is one load and one store.
        let data = self.data();
        // SAFETY: the caller's promise, and each arm passes the column's size.
        unsafe {
            match self.size {
                0 => {}
                4 => replay(data, 4, rows, len, to),
                8 => replay(data, 8, rows, len, to),
                12 => replay(data, 12, rows, len, to),
                16 => replay(data, 16, rows, len, to),
                size => replay(data, size, rows, len, to),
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

/// # Safety
/// As for `Column::swap_out_many`, on the column at `data`.
#[inline(always)]
unsafe fn replay(data: *mut u8, size: usize, rows: &[u32], len: usize, to: *mut u8) {
    for (done, &row) in rows.iter().enumerate() {
        // SAFETY: the caller's promise. Each turn leaves the column one row shorter.
        unsafe {
            swap_out(
                data,
                size,
                row as usize,
                len - 1 - done,
                NonNull::new(to).map(|to| (to, done)),
            );
        }
    }
}

/// # Safety
/// As for `Column::swap_out`, on the column at `data`.
#[inline(always)]
unsafe fn swap_out(
    data: *mut u8,
    size: usize,
    row: usize,
    last: usize,
    to: Option<(NonNull<u8>, usize)>,
) {
    // SAFETY: the caller's promise.
    unsafe {
        let hole = data.add(row * size);
        if let Some((to, row)) = to {
            copy_value(hole, to.as_ptr().add(row * size), size);
        }
        copy_value(data.add(last * size), hole, size);
    }
}

/// Copies one value as a few overlapping words. A call to `memcpy` would cost more than the copy,
/// and would push the caller's loop out of its registers even on paths that never made the call.
///
/// # Safety
/// Both must be valid for `size` bytes, and be either the same place or apart.
#[inline(always)]
unsafe fn copy_value(from: *const u8, to: *mut u8, size: usize) {
    macro_rules! copy {
        ($word:ty: $($offset:expr),*) => {{
            $(to.add($offset).cast::<MaybeUninit<$word>>()
                .write_unaligned(from.add($offset).cast::<MaybeUninit<$word>>().read_unaligned());)*
        }};
    }
    // SAFETY: the caller's promise, and every word lies within `size`.
    unsafe {
        match size {
            8 => copy!(u64: 0),
            4 => copy!(u32: 0),
            16.. => {
                let mut offset = 0;
                while offset < size - 16 {
                    copy!(u128: offset);
                    offset += 16;
                }
                copy!(u128: size - 16);
            }
            9.. => copy!(u64: 0, size - 8),
            5.. => copy!(u32: 0, size - 4),
            1.. => copy!(u8: 0, size / 2, size - 1),
            0 => {}
        }
    }
}
