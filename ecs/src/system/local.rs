//! Parameters that belong to one system.

use alloc::sync::Arc;
use core::cell::UnsafeCell;

use super::param::deref_to_value;
use super::{Call, Installer, ReadOnlyParam, SystemParam};
use crate::value::ValueType;
use crate::{Error, Handling};

/// A system's own state, which starts as `T::default()` and lasts from run to run. Checkpoints
/// copy it, so it must be `Clone`.
pub struct Local<'w, T> {
    value: &'w mut T,
}

/// A buffer that a system keeps only to reuse its memory. It is no part of the simulation, so no
/// result should depend on what an earlier run left in it.
pub struct Scratch<'w, T> {
    value: &'w mut T,
}

/// A [`Local`]'s value, which its system owns and the world's roster can reach.
pub struct LocalCell<T> {
    value: UnsafeCell<T>,
    ty: ValueType,
}

// SAFETY: the value is reached by its system while that runs, and by the world while none does.
unsafe impl<T: Send + Sync> Sync for LocalCell<T> {}

pub(crate) trait AnyLocal: Send + Sync {
    fn ty(&self) -> &ValueType;

    fn place(&self) -> *mut u8;

    /// Gives it the value that it started with.
    ///
    /// # Safety
    /// Its system must not be running.
    unsafe fn reset(&self);
}

impl<T: Default + Send + Sync> AnyLocal for LocalCell<T> {
    fn ty(&self) -> &ValueType {
        &self.ty
    }

    fn place(&self) -> *mut u8 {
        self.value.get().cast()
    }

    unsafe fn reset(&self) {
        // SAFETY: the caller's promise.
        unsafe { *self.value.get() = T::default() };
    }
}

// SAFETY: reaches only its own state.
unsafe impl<T: Default + Clone + Send + Sync + 'static> SystemParam for Local<'_, T> {
    type State = Arc<LocalCell<T>>;
    type Item<'w> = Local<'w, T>;

    fn install(installer: &mut Installer<'_>) -> Result<Self::State, Error> {
        let ty = ValueType::new(Handling::<T>::new().with_clone());
        let cell = Arc::new(LocalCell { value: UnsafeCell::new(T::default()), ty });
        installer.add_local(Arc::<LocalCell<T>>::downgrade(&cell));
        Ok(cell)
    }

    #[inline(always)]
    unsafe fn get<'w>(cell: &'w mut Self::State, _: Call<'w>) -> Result<Local<'w, T>, Error> {
        // SAFETY: the world refuses a checkpoint while a system runs.
        Ok(Local { value: unsafe { &mut *cell.value.get() } })
    }
}

// SAFETY: reaches only its own state.
unsafe impl<T: Default + Send + Sync + 'static> SystemParam for Scratch<'_, T> {
    type State = T;
    type Item<'w> = Scratch<'w, T>;

    fn install(_: &mut Installer<'_>) -> Result<T, Error> {
        Ok(T::default())
    }

    #[inline(always)]
    unsafe fn get<'w>(value: &'w mut T, _: Call<'w>) -> Result<Scratch<'w, T>, Error> {
        Ok(Scratch { value })
    }
}

impl<T: Default + Clone + Send + Sync + 'static> ReadOnlyParam for Local<'_, T> {}
impl<T: Default + Send + Sync + 'static> ReadOnlyParam for Scratch<'_, T> {}
deref_to_value!(mut Local);
deref_to_value!(mut Scratch);
