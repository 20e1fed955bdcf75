//! An owned array of values whose type is known only at run time.

use alloc::vec::Vec;
use core::any::TypeId;
use core::{mem, slice};

use super::column::Column;
use crate::value::ValueType;

pub(crate) struct Values {
    ty: ValueType,
    memory: Column,
    len: usize,
}

// SAFETY: a `ValueType` describes only types that are `Send + Sync`.
unsafe impl Send for Values {}
// SAFETY: as above.
unsafe impl Sync for Values {}

impl Values {
    pub(crate) fn new(ty: &ValueType) -> Self {
        Self { ty: ty.clone(), memory: Column::loose(ty.layout, ty.drop), len: 0 }
    }

    #[inline]
    pub(crate) fn ty(&self) -> &ValueType {
        &self.ty
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The place of a value, or the end.
    #[inline]
    pub(crate) fn at(&self, index: usize) -> *const u8 {
        assert!(index <= self.len);
        // SAFETY: the length is within the capacity.
        unsafe { self.memory.at(index) }
    }

    /// # Panics
    /// If the values are not `T`s.
    pub(crate) fn as_slice<T: 'static>(&self) -> &[T] {
        assert!(self.ty.type_id == TypeId::of::<T>());
        // SAFETY: the first `len` rows hold `T`s.
        unsafe { slice::from_raw_parts(self.memory.data().cast(), self.len) }
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        if len < self.len {
            let count = mem::replace(&mut self.len, len) - len;
            // SAFETY: those rows held values until just now.
            unsafe { self.memory.drop_rows(len, count) };
        }
    }

    /// Drops the values, and takes the type `ty`.
    pub(crate) fn empty_as(&mut self, ty: &ValueType) {
        match self.ty.is(ty) {
            true => self.truncate(0),
            false => *self = Self::new(ty),
        }
    }

    /// Makes `to` a copy, reusing what it holds.
    ///
    /// # Panics
    /// If the values are not `T`s.
    pub(crate) fn clone_to<T: 'static>(&self, to: &mut Vec<T>) {
        let from = self.as_slice::<T>();
        to.truncate(from.len());
        let (reused, rest) = from.split_at(to.len());
        to.reserve(rest.len());
        // SAFETY: `to` has a value for each that is reused, and room for the rest.
        unsafe {
            self.ty.clone_over(reused.as_ptr().cast(), to.as_mut_ptr().cast(), reused.len());
            self.ty.clone_into(
                rest.as_ptr().cast(),
                to.as_mut_ptr().add(reused.len()).cast(),
                rest.len(),
            );
            to.set_len(from.len());
        }
    }

    /// Becomes a copy of `values`, reusing what it holds.
    ///
    /// # Panics
    /// If `ty` is not `T`'s, or cannot clone it.
    pub(crate) fn assign_slice<T: 'static>(&mut self, ty: &ValueType, values: &[T], room: usize) {
        assert!(ty.type_id == TypeId::of::<T>());
        // SAFETY: they are of that type, and borrowed.
        unsafe { self.assign(ty, values.as_ptr().cast(), values.len(), room) }
    }

    /// Becomes a copy of `count` values, reusing what it holds, with `room` for that many.
    /// If a clone panics, it holds some old values and some new.
    ///
    /// # Safety
    /// `from` must lead to that many values of type `ty`.
    pub(crate) unsafe fn assign(
        &mut self,
        ty: &ValueType,
        from: *const u8,
        count: usize,
        room: usize,
    ) {
        if !self.ty.is(ty) {
            *self = Self::new(ty);
        }
        self.truncate(count);
        if self.memory.capacity() < count.max(room) {
            self.memory.set_capacity(count.max(room));
        }
        let reused = self.len;
        // SAFETY: the caller's promise. The first `reused` rows hold values, and the rest are room.
        unsafe {
            ty.clone_over(from, self.memory.data(), reused);
            let rest = from.add(reused * ty.layout.size());
            ty.clone_into(rest, self.memory.at(reused), count - reused);
        }
        self.len = count;
    }
}

/// What a snapshot does with the values that it reads.
#[cfg(feature = "serde")]
impl Values {
    #[inline]
    fn reserve(&mut self, additional: usize) {
        if self.memory.capacity() - self.len < additional {
            self.memory.set_capacity((self.len + additional).max(self.len.saturating_mul(2)));
        }
    }

    /// # Panics
    /// Here and in `pop`, if the values are not `T`s.
    #[inline]
    pub(crate) fn push<T: 'static>(&mut self, value: T) {
        assert!(self.ty.type_id == TypeId::of::<T>());
        self.reserve(1);
        // SAFETY: there is room.
        unsafe { self.memory.data().cast::<T>().add(self.len).write(value) };
        self.len += 1;
    }

    /// Adds `count` values, or as many as come before `next` fails.
    #[inline]
    pub(crate) fn extend_with<T: 'static, E>(
        &mut self,
        count: usize,
        mut next: impl FnMut() -> Result<T, E>,
    ) -> Result<(), E> {
        assert!(self.ty.type_id == TypeId::of::<T>());
        self.reserve(count);
        // SAFETY: there is room, and the length comes to cover exactly what is written.
        unsafe {
            let room = self.memory.data().cast::<T>().add(self.len);
            let mut written =
                crate::support::unwind::finally(0, |&mut written| self.len += written);
            while *written < count {
                // `?` would copy the value once more.
                match next() {
                    Ok(value) => room.add(*written).write(value),
                    Err(error) => return Err(error),
                }
                *written += 1;
            }
        }
        Ok(())
    }

    pub(crate) fn pop<T: 'static>(&mut self) -> Option<T> {
        let last: *const T = self.as_slice().last()?;
        self.len -= 1;
        // SAFETY: that row has just been given up.
        Some(unsafe { last.read() })
    }

    /// # Safety
    /// `from` must lead to a value of the type, which the caller gives up.
    pub(crate) unsafe fn push_bytes(&mut self, from: *const u8) {
        self.reserve(1);
        // SAFETY: the caller's promise, and there is room.
        unsafe { self.memory.at(self.len).copy_from_nonoverlapping(from, self.ty.layout.size()) };
        self.len += 1;
    }

    /// Exchanges memory with an empty column of the type, if that is no loss to it.
    pub(super) fn give_to(&mut self, column: &mut Column) -> bool {
        let gives = self.memory.capacity() >= column.capacity();
        if gives {
            self.memory.swap_memory(column);
            self.forget();
        }
        gives
    }

    /// Gives up the values, whose bytes have been moved elsewhere.
    pub(crate) fn forget(&mut self) {
        self.len = 0;
    }

    /// Takes on one world's handling of the type.
    ///
    /// # Panics
    /// If it is another type.
    pub(crate) fn retype(&mut self, ty: &ValueType) {
        assert!(self.ty.type_id == ty.type_id && self.ty.layout == ty.layout);
        self.ty = ty.clone();
    }

    pub(crate) fn map_entities(&mut self, map: &mut crate::EntityMapper<'_>) {
        for row in 0..self.len {
            // SAFETY: the row holds a value of the type, and is borrowed exclusively.
            unsafe { self.ty.operations.map_entities(self.memory.at(row), map) }
        }
    }
}

impl Drop for Values {
    fn drop(&mut self) {
        self.truncate(0);
    }
}
