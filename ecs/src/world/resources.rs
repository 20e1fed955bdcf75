use alloc::boxed::Box;

use crate::resource::{Entry, missing};
use crate::support::unwind::finally;
use crate::{Error, Resource, World};

/// # Resources
impl World {
    /// Stores a resource, and returns the one that it replaces. Replacing one allocates nothing.
    pub fn insert_resource<R: Resource>(&mut self, resource: R) -> Option<R> {
        let now = self.storage.clock.now();
        if let Some((value, changed)) = self.resources.get_mut::<R>() {
            *changed = now;
            return Some(core::mem::replace(value, resource));
        }
        *self.resources.entry_mut::<R>() =
            Entry { value: Some(Box::new(resource)), added: now, changed: now };
        None
    }

    /// The resource, which is its default if the world had none. It is marked as changed.
    pub fn init_resource<R: Resource + Default>(&mut self) -> &mut R {
        if !self.has_resource::<R>() {
            self.insert_resource(R::default());
        }
        self.resource_mut().expect("the resource was there, or has just been inserted")
    }

    /// Takes a resource out of the world.
    ///
    /// # Errors
    /// [`Error::MissingResource`].
    pub fn remove_resource<R: Resource>(&mut self) -> Result<R, Error> {
        let value = self.resources.entry_mut::<R>().value.take();
        value.and_then(|value| value.downcast().ok()).map(|value| *value).ok_or_else(missing::<R>)
    }

    /// Whether the world has an `R`.
    pub fn has_resource<R: Resource>(&self) -> bool {
        self.resource::<R>().is_ok()
    }

    /// # Errors
    /// [`Error::MissingResource`].
    #[inline]
    pub fn resource<R: Resource>(&self) -> Result<&R, Error> {
        self.resources.get().ok_or_else(missing::<R>)
    }

    /// As [`resource`](Self::resource), and marks it as changed.
    ///
    /// # Errors
    /// [`Error::MissingResource`].
    #[inline]
    pub fn resource_mut<R: Resource>(&mut self) -> Result<&mut R, Error> {
        let (value, changed) = self.resources.get_mut().ok_or_else(missing::<R>)?;
        *changed = self.storage.clock.now();
        Ok(value)
    }

    /// Lends a resource beside the rest of the world, which lacks it meanwhile.
    ///
    /// It goes back, marked as changed, even if `borrower` panics. It then replaces any `R` that
    /// `borrower` inserted. Unless it is left out, the world takes and restores no checkpoint
    /// meanwhile.
    ///
    /// # Errors
    /// [`Error::MissingResource`].
    pub fn lend_resource<R: Resource, T>(
        &mut self,
        borrower: impl FnOnce(&mut World, &mut R) -> T,
    ) -> Result<T, Error> {
        let index = self.resources.register::<R>();
        let _lending =
            (!self.resources.types[index].is_left_out()).then(|| self.activity.lending.clone());
        let entry = self.resources.entry_mut::<R>();
        let (value, added) = (entry.value.take(), entry.added);
        let mut loan = finally((self, value), |(world, value)| {
            if value.is_some() {
                // The borrower may have put another world here, whose clock is its own.
                let changed = world.storage.clock.now();
                *world.resources.entry_mut::<R>() =
                    Entry { value: value.take(), added: added.min(changed), changed };
            }
        });
        let (world, value) = &mut *loan;
        let value =
            value.as_deref_mut().and_then(|value| value.downcast_mut()).ok_or_else(missing::<R>)?;
        Ok(borrower(world, value))
    }
}
