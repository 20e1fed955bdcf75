//! Parameters that belong to one system.

use super::param::deref_to_value;
use super::{Call, Installer, ReadOnlyParam, SystemParam};
use crate::Error;

/// A system's own state, which starts as `T::default()` and lasts from run to run. It is part of
/// the simulation, so it must be `Clone`.
pub struct Local<'w, T> {
    value: &'w mut T,
}

/// A buffer that a system keeps only to reuse its memory. It is no part of the simulation, so no
/// result should depend on what an earlier run left in it.
pub struct Scratch<'w, T> {
    value: &'w mut T,
}

macro_rules! own_state {
    ($Param:ident: $($bound:path),*) => {
        // SAFETY: reaches only its own state.
        unsafe impl<T: $($bound +)* Send + Sync + 'static> SystemParam for $Param<'_, T> {
            type State = T;
            type Item<'w> = $Param<'w, T>;

            fn install(_: &mut Installer<'_>) -> Result<T, Error> {
                Ok(T::default())
            }

            #[inline(always)]
            unsafe fn get<'w>(value: &'w mut T, _: Call<'w>) -> Result<$Param<'w, T>, Error> {
                Ok($Param { value })
            }
        }

        impl<T: $($bound +)* Send + Sync + 'static> ReadOnlyParam for $Param<'_, T> {}
        deref_to_value!(mut $Param);
    };
}
own_state!(Local: Default, Clone);
own_state!(Scratch: Default);
