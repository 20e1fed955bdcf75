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

    /// Whether a clone of it lives.
    #[inline]
    pub(crate) fn is_lent(&self) -> bool {
        self.loans() > 0
    }

    /// How many clones of it live.
    #[inline]
    pub(crate) fn loans(&self) -> usize {
        Arc::strong_count(&self.0) - 1
    }
}

impl Watch {
    pub(crate) fn is_live(&self) -> bool {
        self.0.strong_count() > 0
    }

    pub(crate) fn watches(&self, token: &Token) -> bool {
        self.0.as_ptr() == Arc::as_ptr(&token.0)
    }
}

/// Tells a lease from all others that its [`Leases`] have given out. Later ones are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Serial(u64);

/// Slots that a world keeps on behalf of an owner outside it, such as a schedule's system.
///
/// The owner can be dropped without the world at hand, so a slot watches its owner's [`Token`].
pub(crate) struct Leases<T> {
    slots: Vec<Lease<T>>,
    given: u64,
}

struct Lease<T> {
    value: T,
    owner: Watch,
    serial: Serial,
}

impl<T> Default for Leases<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), given: 0 }
    }
}

impl<T> Leases<T> {
    /// Stores `value` for as long as `owner` lives, and returns its index.
    pub(crate) fn lease(&mut self, owner: &Token, value: T) -> usize {
        self.given += 1;
        let lease = Lease { value, owner: owner.watch(), serial: Serial(self.given) };
        if let Some(lapsed) = self.slots.iter().position(|slot| !slot.owner.is_live()) {
            self.slots[lapsed] = lease;
            return lapsed;
        }
        self.slots.push(lease);
        self.slots.len() - 1
    }

    pub(crate) fn live(&self) -> impl Iterator<Item = (Serial, &T)> {
        self.slots.iter().filter(|slot| slot.owner.is_live()).map(|slot| (slot.serial, &slot.value))
    }

    pub(crate) fn live_with_serials_mut(&mut self) -> impl Iterator<Item = (Serial, &mut T)> {
        let live = self.slots.iter_mut().filter(|slot| slot.owner.is_live());
        live.map(|slot| (slot.serial, &mut slot.value))
    }

    #[cfg(feature = "serde")]
    pub(crate) fn serial(&self, index: usize) -> Serial {
        self.slots[index].serial
    }

    pub(crate) fn live_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.live_with_serials_mut().map(|(_, value)| value)
    }
}

impl<T> Index<usize> for Leases<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.slots[index].value
    }
}

impl<T> IndexMut<usize> for Leases<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.slots[index].value
    }
}
