//! wgpu's objects, by the index of their handle.

use warpweft_backend_api::GpuError;

/// An object that could not be made is absent.
pub(super) struct Table<T>(Vec<Option<T>>);

impl<T> Table<T> {
    pub(super) const fn new() -> Self {
        Self(Vec::new())
    }

    pub(super) fn get(&self, index: usize) -> Option<&T> {
        self.0.get(index)?.as_ref()
    }

    pub(super) fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        self.0.get_mut(index)?.as_mut()
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().flatten()
    }

    /// Drops what was at `index`, and puts `made` there unless it is an error.
    pub(super) fn set(&mut self, index: usize, made: Result<T, GpuError>) -> Result<(), GpuError> {
        self.0.resize_with(self.0.len().max(index + 1), || None);
        self.0[index] = None;
        self.0[index] = Some(made?);
        Ok(())
    }

    /// wgpu keeps the object for as long as earlier commands need it.
    pub(super) fn remove(&mut self, index: usize) {
        self.0.get_mut(index).and_then(Option::take);
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }
}
