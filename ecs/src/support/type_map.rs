use alloc::{boxed::Box, vec};
use core::any::TypeId;
use core::hash::{Hash, Hasher};

/// A map from types to indices, tuned for keys that are known at compile time.
///
/// A `TypeId` is already a hash, and a constant, so a hit is one mask and one comparison. The map
/// cannot be iterated, which keeps hash order out of the world.
pub(crate) struct TypeMap {
    /// Linear probing over a power of two of slots, at most a quarter of them taken.
    slots: Box<[(TypeId, usize)]>,
    mask: usize,
    len: usize,
}

/// The key of an empty slot.
struct Vacant;

impl Default for TypeMap {
    fn default() -> Self {
        Self::with_slots(16)
    }
}

impl TypeMap {
    fn with_slots(slots: usize) -> Self {
        Self { slots: vec![(TypeId::of::<Vacant>(), 0); slots].into(), mask: slots - 1, len: 0 }
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: TypeId) -> Option<usize> {
        // SAFETY: the mask is one less than the length.
        let (found, index) = unsafe { self.slots.get_unchecked(hash(key) & self.mask) };
        Some(*if *found == key { index } else { self.get_further(key)? })
    }

    #[cold]
    fn get_further(&self, key: TypeId) -> Option<&usize> {
        let (found, index) = &self.slots[self.probe(key)];
        (*found == key).then_some(index)
    }

    /// The slot that has `key`, or else the one where it would go.
    fn probe(&self, key: TypeId) -> usize {
        let mut at = hash(key) & self.mask;
        while ![key, TypeId::of::<Vacant>()].contains(&self.slots[at].0) {
            at = (at + 1) & self.mask;
        }
        at
    }

    /// Adds a key that is not in the map yet.
    pub(crate) fn insert(&mut self, key: TypeId, index: usize) {
        debug_assert!(self.get(key).is_none());
        if self.len * 4 >= self.slots.len() {
            let old = core::mem::replace(self, Self::with_slots(self.slots.len() * 2));
            let taken = old.slots.iter().filter(|&&(key, _)| key != TypeId::of::<Vacant>());
            taken.for_each(|&(key, index)| self.insert(key, index));
        }
        self.slots[self.probe(key)] = (key, index);
        self.len += 1;
    }
}

/// A [`TypeMap`] for a few dozen types, behind slots of a fixed number that are held inline. A
/// key's slot is then at a constant offset, which saves the pointer and the mask.
pub(crate) struct SmallTypeMap {
    inline: [(TypeId, usize); INLINE],
    /// The keys whose inline slot was taken.
    rest: TypeMap,
}

const INLINE: usize = 64;

impl Default for SmallTypeMap {
    fn default() -> Self {
        Self { inline: [(TypeId::of::<Vacant>(), 0); INLINE], rest: TypeMap::default() }
    }
}

impl SmallTypeMap {
    #[inline(always)]
    pub(crate) fn get(&self, key: TypeId) -> Option<usize> {
        let (found, index) = &self.inline[hash(key) % INLINE];
        Some(*if *found == key { index } else { self.rest.get_further(key)? })
    }

    /// Adds a key that is not in the map yet.
    pub(crate) fn insert(&mut self, key: TypeId, index: usize) {
        match &mut self.inline[hash(key) % INLINE] {
            slot if slot.0 == TypeId::of::<Vacant>() => *slot = (key, index),
            _ => self.rest.insert(key, index),
        }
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
        let keys = keys!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24);
        let (mut map, mut small) = (TypeMap::default(), SmallTypeMap::default());
        for (value, &key) in keys.iter().enumerate() {
            assert_eq!([map.get(key), small.get(key)], [None; 2]);
            map.insert(key, value);
            small.insert(key, value);
        }
        for (value, &key) in keys.iter().enumerate() {
            assert_eq!([map.get(key), small.get(key)], [Some(value); 2]);
        }
    }
}
