//! Entity handles, and the allocator that knows where each entity is stored.

mod allocator;
mod records;
mod saved;
mod slice;
#[cfg(feature = "serde")]
mod slots;

use core::cmp::Ordering;
use core::fmt;
use core::num::NonZeroU64;

pub(crate) use allocator::Entities;
pub(crate) use records::{Handles, Location, MAX_TABLES, Records};
pub(crate) use saved::{SavedEntities, Turnover};
pub use slice::{EntityIter, EntitySlice};
#[cfg(feature = "serde")]
pub(crate) use slots::Slots;

/// A handle to an entity: a slot's index, and how many times that slot has been used.
///
/// It takes 8 bytes, and so does `Option<Entity>`. A handle to a despawned entity never matches
/// another one: a slot is retired after 65,535 uses. Handles order by index, then by generation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Entity(NonZeroU64);

impl Entity {
    /// A handle that is alive in no world. It takes the place of one whose entity was not cloned or
    /// saved with it.
    pub const DEAD: Self = Self::from_bits(1 << 32 | u32::MAX as u64).unwrap();

    /// Makes the handle of a slot whose generation is at least 1.
    #[inline(always)]
    fn new(index: u32, generation: u16) -> Self {
        debug_assert_ne!(generation, 0);
        let bits = u64::from(generation) << 32 | u64::from(index);
        // SAFETY: only this module calls it, with the generation of a slot that is in use.
        Self(unsafe { NonZeroU64::new_unchecked(bits) })
    }

    /// The slot's index, which no other living entity of this world shares.
    #[inline(always)]
    pub const fn index(self) -> u32 {
        self.0.get() as u32
    }

    /// How many entities have used the slot, this one included.
    #[inline(always)]
    pub const fn generation(self) -> u32 {
        (self.0.get() >> 32) as u32
    }

    /// The handle as a number: the generation in the high half, the index in the low half.
    ///
    /// This layout is stable across releases and platforms.
    #[inline]
    pub const fn to_bits(self) -> u64 {
        self.0.get()
    }

    /// The reverse of [`to_bits`](Self::to_bits), or `None` if the generation is 0.
    #[inline]
    pub const fn from_bits(bits: u64) -> Option<Self> {
        match NonZeroU64::new(bits) {
            Some(handle) if bits >> 32 != 0 => Some(Self(handle)),
            _ => None,
        }
    }
}

impl Ord for Entity {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.to_bits().rotate_left(32).cmp(&other.to_bits().rotate_left(32))
    }
}

impl PartialOrd for Entity {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.index(), self.generation())
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Entity {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.to_bits())
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Entity {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde::de::{Error, Unexpected};
        let bits = u64::deserialize(deserializer)?;
        Self::from_bits(bits).ok_or_else(|| {
            Error::invalid_value(Unexpected::Unsigned(bits), &"an entity whose generation is not 0")
        })
    }
}
