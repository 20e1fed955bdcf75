//! A record that does not grow for ever.

use std::collections::VecDeque;

const KEPT: usize = 1024;

/// The latest things of one kind, in memory that is taken once.
pub(crate) struct History<T>(VecDeque<T>);

impl<T> Default for History<T> {
    fn default() -> Self {
        Self(VecDeque::with_capacity(KEPT))
    }
}

impl<T: Clone> History<T> {
    pub(crate) fn push(&mut self, item: T) {
        if self.0.len() == KEPT {
            self.0.pop_front();
        }
        self.0.push_back(item);
    }

    pub(crate) fn to_vec(&self) -> Vec<T> {
        self.0.iter().cloned().collect()
    }
}
