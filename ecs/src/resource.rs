//! Values that a world holds once, by type.

use alloc::{boxed::Box, vec::Vec};
use core::any::{Any, TypeId, type_name};
use core::cell::UnsafeCell;
use core::ptr;

use crate::change::{NEVER, Tick};
use crate::state::Machine;
use crate::storage::Values;
use crate::support::TypeMap;
use crate::value::ValueType;
use crate::{Coverage, Error, Handling};

/// A value that a world holds at most one of. Derive it for any `Send + Sync + 'static` type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a resource",
    note = "add `#[derive(Resource)]` to it",
    note = "a value that is lent, such as an engine's service, is taken as `Outside` or `OutsideMut`"
)]
pub trait Resource: Send + Sync + Sized + 'static {
    /// What changes it between phases, if it is a state.
    #[doc(hidden)]
    const MACHINE: Option<Machine> = None;

    /// How a world copies and hashes it.
    fn handling() -> Handling<Self> {
        Handling::new()
    }
}

/// The length of the current step. [`World::update`](crate::World::update) sets it; with a
/// [`Schedule`](crate::Schedule), insert it yourself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DeltaTime(f32);

impl Resource for DeltaTime {
    /// It is the host's input, and the last frame's differs from one machine to the next.
    fn handling() -> Handling<Self> {
        Handling::new().with_copy().with_coverage(Coverage::Cosmetic)
    }
}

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

/// An entry in a checkpoint. It has one value or none.
pub(crate) struct SavedResource {
    pub(crate) value: Values,
    pub(crate) added: Tick,
    pub(crate) changed: Tick,
}

impl Entry {
    fn place(&self) -> Option<*const u8> {
        Some(ptr::from_ref(self.value.as_deref()?).cast())
    }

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
    /// The type of each entry.
    pub(crate) types: Vec<ValueType>,
    /// Those of the states among them, by name: the order of first use does not roll back.
    pub(crate) machines: Vec<Machine>,
    by_type: TypeMap,
}

// SAFETY: the values are `Sync`. An entry is written through `&Resources` only by a system that has
// the only access to it.
unsafe impl Sync for Resources {}

impl Resources {
    #[inline]
    pub(crate) fn register<R: Resource>(&mut self) -> usize {
        self.by_type
            .get(TypeId::of::<R>())
            .unwrap_or_else(|| self.add(ValueType::new(R::handling()), R::MACHINE))
    }

    #[cold]
    fn add(&mut self, ty: ValueType, machine: Option<Machine>) -> usize {
        if let Some(machine) = machine {
            let place = self.machines.partition_point(|other| (other.name)() <= (machine.name)());
            self.machines.insert(place, machine);
        }
        self.by_type.insert(ty.type_id, self.entries.len());
        self.types.push(ty);
        self.entries.push(UnsafeCell::new(Entry { value: None, added: NEVER, changed: NEVER }));
        self.entries.len() - 1
    }

    /// The type and the place of each resource that is present.
    pub(crate) fn present(&self) -> impl Iterator<Item = (&ValueType, *const u8)> {
        // SAFETY: as in `get`.
        let places = self.entries.iter().map(|entry| unsafe { (*entry.get()).place() });
        self.types.iter().zip(places).filter_map(|(ty, place)| Some((ty, place?)))
    }

    #[cfg(feature = "serde")]
    pub(crate) fn entries_mut(&mut self) -> impl Iterator<Item = (&ValueType, &mut Entry)> {
        self.types.iter().zip(self.entries.iter_mut().map(UnsafeCell::get_mut))
    }

    /// Every resource that is present must be cloneable, or left out.
    pub(crate) fn save(&mut self, saved: &mut Vec<SavedResource>) {
        saved.truncate(self.entries.len());
        let unsaved = self.types[saved.len()..].iter();
        saved.extend(unsaved.map(|ty| SavedResource {
            value: Values::new(ty),
            added: NEVER,
            changed: NEVER,
        }));
        for ((saved, entry), ty) in saved.iter_mut().zip(&mut self.entries).zip(&self.types) {
            let entry = entry.get_mut();
            (saved.added, saved.changed) = (entry.added, entry.changed);
            match entry.place().filter(|_| !ty.is_left_out()) {
                // SAFETY: the value is of its entry's type.
                Some(value) => unsafe { saved.value.assign(ty, value, 1, 1) },
                None => saved.value.truncate(0),
            }
        }
    }

    /// # Safety
    /// Each of `saved` that has a value must be of the type of the entry at its index.
    pub(crate) unsafe fn restore(&mut self, saved: &[SavedResource]) {
        for (index, entry) in self.entries.iter_mut().map(UnsafeCell::get_mut).enumerate() {
            if self.types[index].is_left_out() {
                continue;
            }
            let Some(saved) = saved.get(index).filter(|saved| saved.value.len() > 0) else {
                drop(entry.value.take());
                continue;
            };
            let (ty, from) = (saved.value.ty(), saved.value.at(0));
            // SAFETY: the caller's promise.
            unsafe {
                match &mut entry.value {
                    Some(value) => ty.clone_over(from, ptr::from_mut(&mut **value).cast(), 1),
                    None => entry.value = Some(ty.operations.clone_boxed(from)),
                }
            }
            (entry.added, entry.changed) = (saved.added, saved.changed);
        }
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
        let index = self.register::<R>();
        self.entries[index].get_mut()
    }

    pub(crate) fn len(&self) -> usize {
        self.present().count()
    }
}

pub(crate) fn missing<R>() -> Error {
    Error::MissingResource { resource: type_name::<R>() }
}
