//! Components on their way into or out of an entity, when their types are known only at run time.

use alloc::vec::Vec;
use core::alloc::Layout;
use core::{ptr, slice};

use super::column::Column;
use super::{ComponentId, Values};
use crate::support::unwind::{exhaust, finally};
use crate::value::{DropFn, ValueType};

/// A list of components, each with room for a value. An operation takes the values in, and leaves
/// in their place those that it replaced or removed.
pub(crate) struct Parcel {
    components: Vec<ComponentId>,
    pockets: Vec<Pocket>,
    /// Rows of one byte, aligned for every pocket.
    memory: Column,
    used: usize,
}

struct Pocket {
    offset: usize,
    drop: Option<DropFn>,
    full: bool,
}

// SAFETY: it holds components, which are `Send + Sync`.
unsafe impl Send for Parcel {}
// SAFETY: as above.
unsafe impl Sync for Parcel {}

impl Default for Parcel {
    fn default() -> Self {
        let memory = Column::loose(Layout::new::<u8>(), None);
        Self { components: Vec::new(), pockets: Vec::new(), memory, used: 0 }
    }
}

impl Parcel {
    #[inline]
    pub(crate) fn components(&self) -> &[ComponentId] {
        &self.components
    }

    /// The value in a pocket, if there is one.
    #[inline]
    pub(crate) fn value(&self, pocket: usize) -> Option<*mut u8> {
        self.pockets[pocket].full.then(|| self.place(pocket))
    }

    #[inline]
    pub(super) fn place(&self, pocket: usize) -> *mut u8 {
        // SAFETY: every pocket lies within the memory.
        unsafe { self.memory.at(self.pockets[pocket].offset) }
    }

    /// # Safety
    /// A pocket that is marked full must hold a value, which the parcel then owns.
    #[inline]
    pub(super) unsafe fn set_full(&mut self, pocket: usize, full: bool) {
        self.pockets[pocket].full = full;
    }

    /// Adds an empty pocket for a component of type `ty`, and returns its index.
    #[inline]
    pub(crate) fn add_pocket(&mut self, component: ComponentId, ty: &ValueType) -> usize {
        self.add(component, ty.layout, ty.drop)
    }

    #[inline]
    fn add(&mut self, component: ComponentId, layout: Layout, drop: Option<DropFn>) -> usize {
        let offset = (self.used + layout.align() - 1) & !(layout.align() - 1);
        if offset + layout.size() > self.memory.capacity() || layout.align() > self.memory.align() {
            self.grow(offset + layout.size(), layout.align());
        }
        self.used = offset + layout.size();
        self.components.push(component);
        self.pockets.push(Pocket { offset, drop, full: false });
        self.pockets.len() - 1
    }

    #[cold]
    fn grow(&mut self, bytes: usize, align: usize) {
        let byte = Layout::from_size_align(1, align.max(self.memory.align()));
        let mut memory = Column::loose(byte.expect("it is some type's alignment"), None);
        memory.set_capacity(bytes.max(self.memory.capacity()).saturating_mul(2));
        // SAFETY: both have room for what is used.
        unsafe { self.memory.copy_to(self.used, memory.data()) };
        self.memory = memory;
    }

    /// # Safety
    /// `component` must be `C`'s id in the world that the parcel is for.
    #[inline]
    pub(crate) unsafe fn push<C>(&mut self, component: ComponentId, value: C) {
        let pocket = self.add(component, Layout::new::<C>(), ValueType::destructor::<C>());
        // SAFETY: the pocket was made for a `C`.
        unsafe {
            self.place(pocket).cast::<C>().write(value);
            self.set_full(pocket, true);
        }
    }

    /// Moves a value in, by its bytes.
    ///
    /// # Safety
    /// `ty` must be the component's, and `from` must lead to a value that the caller gives up.
    #[inline]
    pub(crate) unsafe fn push_bytes(
        &mut self,
        component: ComponentId,
        ty: &ValueType,
        from: *const u8,
    ) {
        let pocket = self.add_pocket(component, ty);
        // SAFETY: the caller's promise.
        unsafe {
            ptr::copy_nonoverlapping(from, self.place(pocket), ty.layout.size());
            self.set_full(pocket, true);
        }
    }

    /// Adds a clone of the first of `values`, and returns its place.
    ///
    /// # Safety
    /// There must be one, of that component.
    pub(crate) unsafe fn push_clone(&mut self, component: ComponentId, values: &Values) -> *mut u8 {
        let pocket = self.add_pocket(component, values.ty());
        // SAFETY: the caller's promise.
        unsafe {
            values.ty().clone_into(values.at(0), self.place(pocket), 1);
            self.set_full(pocket, true);
        }
        self.place(pocket)
    }

    /// Removes the last pocket, and drops its value.
    pub(crate) fn pop(&mut self) {
        self.components.pop();
        if let Some(Pocket { offset, drop: Some(drop), full: true }) = self.pockets.pop() {
            // SAFETY: the pocket held a value, and is gone.
            unsafe { drop(self.memory.at(offset), 1) }
        }
    }

    /// Moves its one value to the end of `values`.
    ///
    /// # Safety
    /// It must hold one value and nothing else, of their type.
    #[cfg(feature = "serde")]
    pub(crate) unsafe fn pop_into(&mut self, values: &mut Values) {
        // SAFETY: the caller's promise, and the parcel gives the value up.
        unsafe {
            values.push_bytes(self.place(0));
            self.set_full(0, false);
        }
        self.clear();
    }

    /// Drops the values, and removes the pockets.
    #[inline]
    pub(crate) fn clear(&mut self) {
        let mut parcel = finally(self, |parcel| {
            parcel.components.clear();
            parcel.pockets.clear();
            parcel.used = 0;
        });
        let Parcel { pockets, memory, .. } = &mut **parcel;
        exhaust(pockets.iter(), |pocket| {
            if let (true, Some(drop)) = (pocket.full, pocket.drop) {
                // SAFETY: the pocket holds a value, and is about to be removed.
                unsafe { drop(memory.at(pocket.offset), 1) }
            }
        });
    }
}

impl Drop for Parcel {
    fn drop(&mut self) {
        self.clear();
    }
}

/// Passes a bundle's components into or out of a parcel, in the order in which it describes them.
pub struct Packing<'a> {
    parcel: &'a mut Parcel,
    components: slice::Iter<'a, ComponentId>,
    next: usize,
}

impl<'a> Packing<'a> {
    #[inline]
    pub(crate) fn new(parcel: &'a mut Parcel, components: &'a [ComponentId]) -> Self {
        Self { parcel, components: components.iter(), next: 0 }
    }

    /// # Safety
    /// The next of the components must be `C`.
    #[inline]
    pub(crate) unsafe fn put<C>(&mut self, value: C) {
        let component = *self.components.next().expect("a bundle packs what it describes");
        // SAFETY: the caller's promise.
        unsafe { self.parcel.push(component, value) }
    }

    /// # Safety
    /// The next pocket must be for a `C`.
    #[inline]
    pub(crate) unsafe fn take<C>(&mut self) -> C {
        let pocket = self.next;
        self.next += 1;
        let value = self.parcel.value(pocket).expect("the entity had the whole bundle");
        // SAFETY: the caller's promise, and the parcel gives the value up.
        unsafe {
            self.parcel.set_full(pocket, false);
            value.cast::<C>().read()
        }
    }
}
