use alloc::{boxed::Box, vec::Vec};
use core::any::TypeId;
use core::hash::{Hash, Hasher};

/// A map from types to values, tuned for keys that are known at compile time.
///
/// A `TypeId` is already a hash, and a constant, so a hit is one mask and one comparison. The map
/// cannot be iterated, which keeps hash order out of the world.
pub(crate) struct TypeMap<V> {
    /// Linear probing over a power of two of slots, at most a quarter of them taken.
    slots: Box<[Option<(TypeId, V)>]>,
    len: usize,
}

impl<V> Default for TypeMap<V> {
    fn default() -> Self {
        Self { slots: Box::default(), len: 0 }
    }
}

impl<V> TypeMap<V> {
    #[inline(always)]
    pub(crate) fn get(&self, key: TypeId) -> Option<&V> {
        let mut at = hash(key);
        loop {
            let (found, value) = self.slots.get(at & self.mask())?.as_ref()?;
            if *found == key {
                return Some(value);
            }
            at = at.wrapping_add(1);
        }
    }

    /// Adds a key that is not in the map yet.
    pub(crate) fn insert(&mut self, key: TypeId, value: V) {
        debug_assert!(self.get(key).is_none());
        self.len += 1;
        if self.len * 4 > self.slots.len() {
            let larger = (0..(self.slots.len() * 2).max(16)).map(|_| None).collect();
            let old = Vec::from(core::mem::replace(&mut self.slots, larger));
            old.into_iter().flatten().for_each(|(key, value)| self.place(key, value));
        }
        self.place(key, value);
    }

    fn place(&mut self, key: TypeId, value: V) {
        let mut at = hash(key) & self.mask();
        while self.slots[at].is_some() {
            at = (at + 1) & self.mask();
        }
        self.slots[at] = Some((key, value));
    }

    #[inline(always)]
    fn mask(&self) -> usize {
        self.slots.len().wrapping_sub(1)
    }
}

#[inline(always)]
fn hash(key: TypeId) -> usize {
    struct Identity(u64);

    impl Hasher for Identity {
        #[inline(always)]
        fn write_u64(&mut self, bits: u64) {
            self.0 ^= bits;
        }

        fn write(&mut self, bytes: &[u8]) {
            self.0 = bytes.iter().fold(self.0, |sum, &byte| sum.rotate_left(8) ^ u64::from(byte));
        }

        #[inline(always)]
        fn finish(&self) -> u64 {
            self.0
        }
    }

    let mut hasher = Identity(0);
    key.hash(&mut hasher);
    hasher.finish() as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_is_found_through_growth_and_collisions() {
        macro_rules! keys {
            ($($n:literal)*) => {
                [$(TypeId::of::<[u8; $n]>(), TypeId::of::<[i8; $n]>(), TypeId::of::<[u16; $n]>(),)*]
            };
        }
        let keys = keys!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20);
        let mut map = TypeMap::default();
        for (value, &key) in keys.iter().enumerate() {
            assert_eq!(map.get(key), None);
            map.insert(key, value);
        }
        for (value, &key) in keys.iter().enumerate() {
            assert_eq!(map.get(key), Some(&value));
        }
    }
}
