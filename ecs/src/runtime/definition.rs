use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::alloc::Layout;
use core::any::{Any, TypeId};
use core::{ptr, slice};

use crate::value::{Description, Operations, ValueType};
use crate::{Checksum, Coverage, Entity, EntityMapper, Error};

/// The most bytes in one value, and the greatest alignment.
const MAX_SIZE: usize = 1 << 16;

/// A component that is no Rust type: a name, and plain bytes of a given layout. See
/// [`World::define_component`](crate::World::define_component).
///
/// Checkpoints copy the bytes, and checksums hash all of them, so keep any padding zero.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "it does nothing until a world is given it"]
pub struct RuntimeComponent {
    pub(crate) name: Arc<str>,
    pub(crate) layout: Layout,
    pub(crate) sparse: bool,
    pub(crate) coverage: Coverage,
    /// Where each handle starts, in order.
    pub(crate) handles: Vec<usize>,
}

impl RuntimeComponent {
    /// A covered component that is kept in tables. Its size must be a multiple of its alignment, and
    /// neither can be over 65,536.
    pub fn new(name: &str, layout: Layout) -> Self {
        Self {
            name: name.into(),
            layout,
            sparse: false,
            coverage: Coverage::Covered,
            handles: Vec::new(),
        }
    }

    /// Keeps it in a sparse set, or not.
    pub fn with_sparse(self, sparse: bool) -> Self {
        Self { sparse, ..self }
    }

    /// Sets what checkpoints and checksums do with it.
    pub fn with_coverage(self, coverage: Coverage) -> Self {
        Self { coverage, ..self }
    }

    /// Says that the eight bytes at `offset` are an entity's [bits](Entity::to_bits), little-endian,
    /// or zero for none. Cloning and merging then map it.
    pub fn with_entity_at(mut self, offset: usize) -> Self {
        self.handles.insert(self.handles.partition_point(|&earlier| earlier < offset), offset);
        self
    }

    pub(crate) fn to_type(&self) -> Result<ValueType, Error> {
        let (size, align) = (self.layout.size(), self.layout.align());
        let ends = self.handles.iter().skip(1).chain([&size]);
        let fault = if size.max(align) > MAX_SIZE {
            "its size or alignment is over 65,536; make it smaller"
        } else if !size.is_multiple_of(align) {
            "its size is not a multiple of its alignment; use `Layout::pad_to_align`"
        } else if self.handles.iter().zip(ends).any(|(&start, &end)| end.saturating_sub(start) < 8)
        {
            "an entity in it overlaps another, or its end; give each eight bytes of its own"
        } else if self.coverage == Coverage::LeftOut && !self.sparse {
            return Err(Error::CannotLeaveOut { component: self.name.clone() });
        } else {
            let mut seed = Checksum::default();
            seed.write_bytes(self.name.as_bytes());
            return Ok(ValueType::described(Description {
                name: self.name.clone(),
                type_id: TypeId::of::<NoRustType>(),
                layout: self.layout,
                drop: None,
                coverage: self.coverage,
                bitwise: true,
                cloneable: true,
                seed,
                operations: self.clone(),
            }));
        };
        Err(Error::InvalidDefinition { component: self.name.clone(), cause: fault })
    }
}

enum NoRustType {}

/// Every byte of a value is initialised, since each comes from a slice.
impl Operations for RuntimeComponent {
    unsafe fn clone_into(&self, from: *const u8, to: *mut u8, count: usize) {
        // SAFETY: the caller's promise.
        unsafe { ptr::copy(from, to, count * self.layout.size()) }
    }

    unsafe fn clone_over(&self, from: *const u8, to: *mut u8, count: usize) {
        // SAFETY: the caller's promise, and bytes have no destructor.
        unsafe { Operations::clone_into(self, from, to, count) }
    }

    unsafe fn clone_boxed(&self, _: *const u8) -> Box<dyn Any + Send + Sync> {
        unreachable!("only resources are boxed")
    }

    unsafe fn checksum(&self, value: *const u8, sum: &mut Checksum) {
        // SAFETY: the caller's promise.
        sum.write_bytes(unsafe { slice::from_raw_parts(value, self.layout.size()) });
    }

    unsafe fn map_entities(&self, value: *mut u8, map: &mut EntityMapper<'_>) {
        for &offset in &self.handles {
            // SAFETY: the caller's promise, and `to_type` checked the offsets.
            let bits = unsafe { &mut *value.add(offset).cast::<[u8; 8]>() };
            if let Some(entity) = Entity::from_bits(u64::from_le_bytes(*bits)) {
                *bits = map(entity).to_bits().to_le_bytes();
            }
        }
    }

    fn unhashed(&self) -> Option<Vec<&'static str>> {
        Some(Vec::new())
    }

    fn definition(&self) -> Option<&RuntimeComponent> {
        Some(self)
    }
}
