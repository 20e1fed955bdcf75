//! GL objects, by the index of their handle.

use super::Current;

pub(super) trait Object {
    fn delete(self, gl: Current<'_>);
}

/// An object that could not be made is simply absent.
pub(super) struct Table<T>(Vec<Option<T>>);

impl<T: Object> Table<T> {
    pub(super) const fn new() -> Self {
        Self(Vec::new())
    }

    pub(super) fn get(&self, index: usize) -> Option<&T> {
        self.0.get(index)?.as_ref()
    }

    /// Deletes what was at `index`, and puts `made` there unless it is an error.
    pub(super) fn set<E>(
        &mut self,
        gl: Current<'_>,
        index: usize,
        made: Result<T, E>,
    ) -> Result<(), E> {
        self.delete(gl, index);
        if index >= self.0.len() {
            self.0.resize_with(index + 1, || None);
        }
        self.0[index] = Some(made?);
        Ok(())
    }

    pub(super) fn delete(&mut self, gl: Current<'_>, index: usize) {
        if let Some(object) = self.0.get_mut(index).and_then(Option::take) {
            object.delete(gl);
        }
    }

    pub(super) fn clear(&mut self, gl: Current<'_>) {
        self.0.drain(..).flatten().for_each(|object| object.delete(gl));
    }
}
