//! Resources as parameters.

use core::any::{TypeId, type_name};
use core::ops::DerefMut;

use super::access::Subject;
use super::param::{deref_to_value, optional_param};
use super::{Call, Datum, Installer, ReadOnlyParam, SystemParam};
use crate::change::{Tick, Ticks};
use crate::resource::missing;
use crate::{Error, Resource};

fn claim<T: Resource>(installer: &mut Installer<'_>, writes: bool) -> Result<usize, Error> {
    installer.claim(Subject::Resource(TypeId::of::<T>()), type_name::<T>(), writes)?;
    let index = installer.world.resources.register::<T>();
    installer.footprint().reads.push(Datum::Resource(index));
    installer.footprint().writes.extend(writes.then_some(Datum::Resource(index)));
    Ok(index)
}

/// A system parameter that reads a resource. If the world has none, the system is skipped and that
/// is reported; `Option<Res<T>>` gives `None` instead.
pub struct Res<'w, T> {
    value: &'w T,
    added: bool,
    changed: bool,
}

impl<T> Res<'_, T> {
    /// Whether it came into the world since this system last ran.
    pub fn is_added(&self) -> bool {
        self.added
    }

    /// Whether it was added, replaced or written since this system last ran.
    pub fn is_changed(&self) -> bool {
        self.changed
    }
}

// SAFETY: claims a read of the resource.
unsafe impl<T: Resource> SystemParam for Res<'_, T> {
    type State = usize;
    type Item<'w> = Res<'w, T>;

    fn install(installer: &mut Installer<'_>) -> Result<usize, Error> {
        claim::<T>(installer, false)
    }

    #[inline(always)]
    unsafe fn get<'w>(&mut index: &'w mut usize, call: Call<'w>) -> Result<Res<'w, T>, Error> {
        // SAFETY: the claim rules out a writer.
        let entry = unsafe { &*call.world().resources.cell(index).get() };
        // SAFETY: the entry was registered for `T`.
        let (value, since) = (unsafe { entry.get() }.ok_or_else(missing::<T>)?, call.ticks.since);
        Ok(Res { value, added: entry.added > since, changed: entry.changed > since })
    }
}

impl<T: Resource> ReadOnlyParam for Res<'_, T> {}
impl<T: Resource> ReadOnlyParam for Option<Res<'_, T>> {}
optional_param!(Res<T: Resource>);
deref_to_value!(Res);

/// As [`Res`], for writing. The resource is marked as changed when it is written.
pub struct ResMut<'w, T> {
    value: &'w mut T,
    added: Tick,
    changed: &'w mut Tick,
    ticks: Ticks,
}

impl<T> ResMut<'_, T> {
    /// Whether it came into the world since this system last ran.
    pub fn is_added(&self) -> bool {
        self.added > self.ticks.since
    }

    /// Whether it was added, replaced or written since this system last ran.
    pub fn is_changed(&self) -> bool {
        *self.changed > self.ticks.since
    }

    /// Writes `value` unless it equals the present one. Returns whether it wrote.
    pub fn set_if_neq(&mut self, value: T) -> bool
    where
        T: PartialEq,
    {
        (*self.value != value).then(|| **self = value).is_some()
    }
}

impl<T> DerefMut for ResMut<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        *self.changed = self.ticks.now;
        self.value
    }
}

// SAFETY: claims a write of the resource.
unsafe impl<T: Resource> SystemParam for ResMut<'_, T> {
    type State = usize;
    type Item<'w> = ResMut<'w, T>;

    fn install(installer: &mut Installer<'_>) -> Result<usize, Error> {
        claim::<T>(installer, true)
    }

    #[inline(always)]
    unsafe fn get<'w>(&mut index: &'w mut usize, call: Call<'w>) -> Result<ResMut<'w, T>, Error> {
        // SAFETY: the claim rules out any other use.
        let entry = unsafe { &mut *call.world().resources.cell(index).get() };
        let added = entry.added;
        // SAFETY: the entry was registered for `T`.
        let (value, changed) = unsafe { entry.get_mut() }.ok_or_else(missing::<T>)?;
        Ok(ResMut { value, added, changed, ticks: call.ticks })
    }
}

optional_param!(ResMut<T: Resource>);
deref_to_value!(ResMut);
