//! Values that a world holds once, by type.

use alloc::{boxed::Box, vec::Vec};
use core::any::{Any, TypeId, type_name};
use core::cell::UnsafeCell;
use core::ptr;

use crate::Error;
use crate::change::{NEVER, Tick};
use crate::support::TypeMap;

/// A value that a world holds at most one of. Derive it for any `Send + Sync + 'static` type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a resource",
    note = "add `#[derive(Resource)]` to it"
)]
pub trait Resource: Send + Sync + 'static {}

/// The length of the current step. [`World::update`](crate::World::update) sets it; with a
/// [`Schedule`](crate::Schedule), insert it yourself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DeltaTime(f32);

impl Resource for DeltaTime {}

impl DeltaTime {
    /// # Errors
    /// [`Error::InvalidDelta`] unless `seconds` is finite and not negative.
    pub fn new(seconds: f32) -> Result<Self, Error> {
        match seconds.is_finite() && seconds >= 0.0 {
            true => Ok(Self(seconds)),
            false => Err(Error::InvalidDelta { seconds }),
        }
    }

    /// The step's length.
    #[inline]
    pub fn seconds(&self) -> f32 {
        self.0
    }
}

pub(crate) struct Entry {
    /// Always of the type that the entry was made for.
    pub(crate) value: Option<Box<dyn Any + Send + Sync>>,
    pub(crate) added: Tick,
    pub(crate) changed: Tick,
}

impl Entry {
    /// # Safety
    /// The entry must be `R`'s. A checked cast would cost a tiny system a tenth of its time.
    #[inline(always)]
    pub(crate) unsafe fn get<R: Resource>(&self) -> Option<&R> {
        // SAFETY: the caller's promise.
        Some(unsafe { &*ptr::from_ref(self.value.as_deref()?).cast() })
    }

    /// The value, and the tick to set if it is written.
    ///
    /// # Safety
    /// As for `get`.
    #[inline(always)]
    pub(crate) unsafe fn get_mut<R: Resource>(&mut self) -> Option<(&mut R, &mut Tick)> {
        // SAFETY: the caller's promise.
        Some((unsafe { &mut *ptr::from_mut(self.value.as_deref_mut()?).cast() }, &mut self.changed))
    }
}

/// A type keeps its entry when its value is removed, so systems can hold on to the index.
#[derive(Default)]
pub(crate) struct Resources {
    entries: Vec<UnsafeCell<Entry>>,
    by_type: TypeMap,
}

// SAFETY: the values are `Sync`. An entry is written through `&Resources` only by a system that has
// the only access to it.
unsafe impl Sync for Resources {}

impl Resources {
    pub(crate) fn register(&mut self, resource: TypeId) -> usize {
        self.by_type.get(resource).unwrap_or_else(|| {
            self.by_type.insert(resource, self.entries.len());
            self.entries.push(UnsafeCell::new(Entry { value: None, added: NEVER, changed: NEVER }));
            self.entries.len() - 1
        })
    }

    #[inline]
    pub(crate) fn cell(&self, index: usize) -> &UnsafeCell<Entry> {
        &self.entries[index]
    }

    #[inline]
    pub(crate) fn get<R: Resource>(&self) -> Option<&R> {
        let index = self.by_type.get(TypeId::of::<R>())?;
        // SAFETY: the entry is `R`'s. Systems, which alone write through the cell, never call this.
        unsafe { (*self.entries[index].get()).get() }
    }

    #[inline]
    pub(crate) fn get_mut<R: Resource>(&mut self) -> Option<(&mut R, &mut Tick)> {
        // SAFETY: the entry is `R`'s.
        unsafe { self.entry_mut::<R>().get_mut() }
    }

    #[inline]
    pub(crate) fn entry_mut<R: Resource>(&mut self) -> &mut Entry {
        let index = self.register(TypeId::of::<R>());
        self.entries[index].get_mut()
    }

    pub(crate) fn len(&self) -> usize {
        // SAFETY: as in `get`.
        self.entries.iter().filter(|entry| unsafe { (*entry.get()).value.is_some() }).count()
    }
}

pub(crate) fn missing<R>() -> Error {
    Error::MissingResource { resource: type_name::<R>() }
}
