//! Values from the context as parameters.

use core::any::{TypeId, type_name};
use core::ptr::NonNull;

use super::access::Subject;
use super::param::{deref_to_value, optional_param};
use super::{Call, Installer, ReadOnlyParam, SystemParam};
use crate::Error;

fn claim<T: 'static>(installer: &mut Installer<'_>, writes: bool) -> Result<(), Error> {
    installer.claim(Subject::Outside(TypeId::of::<T>()), type_name::<T>(), writes)
}

fn find<T: 'static>(call: Call<'_>, mutably: bool) -> Result<NonNull<T>, Error> {
    call.loans.find(mutably).ok_or(Error::MissingOutside { value: type_name::<T>(), mutably })
}

/// A system parameter that reads a value from the [`Context`](crate::Context). If that has none,
/// the system is skipped and that is reported; `Option<Outside<T>>` gives `None` instead.
pub struct Outside<'w, T> {
    value: &'w T,
}

// SAFETY: claims a read of the value.
unsafe impl<T: 'static> SystemParam for Outside<'_, T> {
    type State = ();
    type Item<'w> = Outside<'w, T>;

    fn install(installer: &mut Installer<'_>) -> Result<(), Error> {
        claim::<T>(installer, false)
    }

    #[inline]
    unsafe fn get<'w>((): &'w mut (), call: Call<'w>) -> Result<Outside<'w, T>, Error> {
        // SAFETY: the loan outlives the run, and the claim rules out a writer. The value is `Sync`,
        // or the executor has kept this system on the calling thread.
        Ok(Outside { value: unsafe { find(call, false)?.as_ref() } })
    }
}

impl<T: 'static> ReadOnlyParam for Outside<'_, T> {}
impl<T: 'static> ReadOnlyParam for Option<Outside<'_, T>> {}
optional_param!(Outside<T: 'static>);
deref_to_value!(Outside);

/// As [`Outside`], for writing.
pub struct OutsideMut<'w, T> {
    value: &'w mut T,
}

// SAFETY: claims a write of the value.
unsafe impl<T: 'static> SystemParam for OutsideMut<'_, T> {
    type State = ();
    type Item<'w> = OutsideMut<'w, T>;

    fn install(installer: &mut Installer<'_>) -> Result<(), Error> {
        claim::<T>(installer, true)
    }

    #[inline]
    unsafe fn get<'w>((): &'w mut (), call: Call<'w>) -> Result<OutsideMut<'w, T>, Error> {
        // SAFETY: the loan is mutable and outlives the run, and the claim rules out any other use.
        // The value is `Send`, or the executor has kept this system on the calling thread.
        Ok(OutsideMut { value: unsafe { find(call, true)?.as_mut() } })
    }
}

optional_param!(OutsideMut<T: 'static>);
deref_to_value!(mut OutsideMut);
