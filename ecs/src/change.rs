//! The change clock, and the reference that marks a value when it is written.

use core::fmt;
use core::ops::{Deref, DerefMut};
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::storage::Stamp;

/// A moment on a world's change clock. 64 bits do not wrap, so ticks compare as plain numbers.
pub(crate) type Tick = u64;

/// Before every write: a reader that starts here sees everything.
pub(crate) const NEVER: Tick = 0;

/// What a reader has not seen (anything after `since`), and the tick that its writes get.
#[derive(Clone, Copy)]
pub(crate) struct Ticks {
    pub(crate) since: Tick,
    pub(crate) now: Tick,
}

pub(crate) struct ChangeClock {
    now: Tick,
    /// 1 once a reader with only `&World` has seen `now`, so that the next write must be later.
    observed: AtomicUsize,
}

impl Default for ChangeClock {
    fn default() -> Self {
        Self { now: NEVER + 1, observed: AtomicUsize::new(0) }
    }
}

impl ChangeClock {
    /// The tick for a write made straight on the world.
    #[inline]
    pub(crate) fn now(&mut self) -> Tick {
        self.now += core::mem::take(self.observed.get_mut()) as Tick;
        self.now
    }

    /// A tick that no past write is after, and that every future write is after.
    #[inline]
    pub(crate) fn observe(&self) -> Tick {
        self.observed.store(1, Relaxed);
        self.now
    }

    /// Sets `count` consecutive ticks aside, one for each reader that is about to run, and returns
    /// the earliest.
    #[inline]
    pub(crate) fn advance(&mut self, count: u64) -> Tick {
        let first = self.now + 1;
        self.now = first + count;
        *self.observed.get_mut() = 0;
        first
    }
}

/// A query term, and the reference that it yields: like `&mut T`, but the row counts as
/// [`Changed`](crate::Changed) only if it is written.
pub struct Mut<'w, T> {
    pub(crate) value: &'w mut T,
    /// `None` while nothing tracks `T`.
    pub(crate) stamp: Option<Stamp<'w>>,
}

impl<T> Mut<'_, T> {
    /// Writes `value` unless it equals the present one. Returns whether it wrote.
    #[inline]
    pub fn set_if_neq(&mut self, value: T) -> bool
    where
        T: PartialEq,
    {
        let differs = *self.value != value;
        if differs {
            **self = value;
        }
        differs
    }
}

impl<T> Deref for Mut<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.value
    }
}

impl<T> DerefMut for Mut<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        if let Some(stamp) = &mut self.stamp {
            stamp.apply();
        }
        self.value
    }
}

impl<T: fmt::Debug> fmt::Debug for Mut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use crate::{Added, CachedQuery, Changed, Component, Entity, QueryFilter, World};
    use crate::{InSparseSet, InTable, Mutable, StorageKind};

    struct Value<S>(core::marker::PhantomData<fn() -> S>);

    impl<S: StorageKind> Component for Value<S> {
        type Storage = S;
        type Mutability = Mutable;
    }

    fn seen<F: QueryFilter>(query: &mut CachedQuery<Entity, F>, world: &World) -> Vec<Entity> {
        query.query(world).unwrap().iter().collect()
    }

    fn survives_wrapping<S: StorageKind>() {
        let mut world = World::new();
        let [old, young] = [(); 2].map(|()| world.spawn(Value::<S>(Default::default())));
        let mut prompt = CachedQuery::<Entity, Changed<Value<S>>>::new(&mut world).unwrap();
        let mut lagging = CachedQuery::<Entity, Changed<Value<S>>>::new(&mut world).unwrap();
        let mut added = CachedQuery::<Entity, Added<Value<S>>>::new(&mut world).unwrap();
        assert_eq!(seen(&mut prompt, &world), [old, young]);
        assert_eq!(seen(&mut lagging, &world), [old, young]);
        assert_eq!(seen(&mut added, &world), [old, young]);

        for leap in [(1 << 31) - 2, 1 << 31, (1 << 32) - 1, 1 << 32, 1 << 40] {
            world.get_mut::<Value<S>>(young).unwrap();
            world.storage.clock.advance(leap);
            assert_eq!(seen(&mut prompt, &world), [young]);
            world.storage.clock.advance(leap);
            assert_eq!(seen(&mut prompt, &world), []);
        }
        assert_eq!(seen(&mut lagging, &world), [young]);
        assert_eq!(seen(&mut added, &world), []);
    }

    #[test]
    fn fault_19_no_change_is_missed_or_invented_when_32_bits_of_ticks_wrap() {
        survives_wrapping::<InTable>();
        survives_wrapping::<InSparseSet>();
    }
}
