use alloc::sync::{Arc, Weak};
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

/// Keeps leases alive. When the last clone is dropped, they lapse.
#[derive(Clone, Default)]
pub(crate) struct Token(Arc<()>);

/// Tells whether a [`Token`] still lives. The default watches none.
#[derive(Default)]
pub(crate) struct Watch(Weak<()>);

impl Token {
    pub(crate) fn watch(&self) -> Watch {
        Watch(Arc::downgrade(&self.0))
    }
}

impl Watch {
    pub(crate) fn is_live(&self) -> bool {
        self.0.strong_count() > 0
    }
}

/// Slots that a world keeps on behalf of an owner outside it, such as a schedule's system.
///
/// The owner can be dropped without the world at hand, so a slot watches its owner's [`Token`].
pub(crate) struct Leases<T>(Vec<(Watch, T)>);

impl<T> Default for Leases<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Leases<T> {
    /// Stores `value` for as long as `owner` lives, and returns its index.
    pub(crate) fn lease(&mut self, owner: &Token, value: T) -> usize {
        let slot = (owner.watch(), value);
        if let Some(lapsed) = self.0.iter().position(|(owner, _)| !owner.is_live()) {
            self.0[lapsed] = slot;
            return lapsed;
        }
        self.0.push(slot);
        self.0.len() - 1
    }

    pub(crate) fn live_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().filter(|(owner, _)| owner.is_live()).map(|(_, value)| value)
    }
}

impl<T> Index<usize> for Leases<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.0[index].1
    }
}

impl<T> IndexMut<usize> for Leases<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.0[index].1
    }
}
