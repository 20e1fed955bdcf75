use core::ops::{Range, RangeInclusive};

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use warpweft_ecs::{Codecs, Component, Inspect, Resource, SnapshotError};

/// A seeded sequence of random numbers, by the SplitMix64 algorithm. It is not for secrets.
///
/// As a resource, a component or a field of one, it rolls back and is checksummed.
///
/// ```
/// use warpweft_procgen::Random;
///
/// let level = Random::new(7);
/// let (mut loot, mut weather) = (level.named("loot"), level.named("weather"));
/// let coins = loot.within(1..=6);
/// weather.chance(0.3); // This changes nothing about the loot.
/// assert_eq!(level.named("loot").within(1..=6), coins);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Component, Resource, Inspect, Serialize, Deserialize)]
pub struct Random {
    seed: u64,
    drawn: u64,
}

impl Random {
    /// The start of this seed's sequence.
    pub const fn new(seed: u64) -> Self {
        Self { seed, drawn: 0 }
    }

    /// The start of a separate sequence, for a numbered thing. It depends on this one's seed, and
    /// not on how much has been drawn from it. A stream has streams of its own.
    #[inline]
    #[must_use]
    pub const fn stream(&self, number: u64) -> Self {
        Self::new(stir(stir(!self.seed) ^ stir(number.wrapping_add(STRIDE))))
    }

    /// As [`stream`](Self::stream), for a named purpose.
    #[must_use]
    pub fn named(&self, name: &str) -> Self {
        let start = self.stream(!(name.len() as u64));
        name.bytes().fold(start, |stream, byte| stream.stream(byte.into()))
    }

    /// 64 random bits.
    #[inline]
    pub const fn bits(&mut self) -> u64 {
        self.drawn = self.drawn.wrapping_add(1);
        stir(self.seed.wrapping_add(self.drawn.wrapping_mul(STRIDE)))
    }

    /// From 0 up to, and not including, 1.
    #[inline]
    pub const fn fraction(&mut self) -> f32 {
        fraction_of((self.bits() >> 32) as u32)
    }

    /// Any value of the range, each as likely as the next. An empty range gives its start.
    #[inline]
    pub fn within<T>(&mut self, range: impl Span<T>) -> T {
        range.draw(self)
    }

    /// True with this probability. At 0 or less it never is, and at 1 or more it always is.
    #[inline]
    pub const fn chance(&mut self, probability: f32) -> bool {
        self.fraction() < probability
    }

    /// Whether something that comes `per_second` times a second, on average, does so in a step of
    /// this many `seconds`. That average holds at any frame rate above it.
    #[inline]
    pub const fn happens(&mut self, per_second: f32, seconds: f32) -> bool {
        self.chance(per_second * seconds)
    }

    /// One of the items, or `None` if there is none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.within(0..items.len()))
    }

    /// One of the items, with chances in proportion to their weights. One whose weight is not a
    /// finite number above 0 is never picked.
    pub fn pick_weighted<'a, T>(
        &mut self,
        items: &'a [T],
        weight: impl Fn(&T) -> f32,
    ) -> Option<&'a T> {
        let weighed = items.iter().map(|item| (item, f64::from(weight(item))));
        let mut candidates = weighed.filter(|&(_, weight)| weight > 0.0 && weight.is_finite());
        let total: f64 = candidates.clone().map(|(_, weight)| weight).sum();
        let (goal, mut reached) = (self.within(0.0..total), 0.0);
        candidates.find_map(|(item, weight)| {
            reached += weight;
            (goal < reached).then_some(item)
        })
    }

    /// Puts the items in any order, each as likely as the next.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.within(0..=last)));
    }

    /// A point less than 1 from the origin, and never on it.
    pub fn in_disc(&mut self) -> Vec2 {
        self.in_round().into()
    }

    /// As [`in_disc`](Self::in_disc), in three dimensions.
    pub fn in_ball(&mut self) -> Vec3 {
        self.in_round().into()
    }

    /// A vector of length 1.
    pub fn direction_2d(&mut self) -> Vec2 {
        unit(self.in_round()).into()
    }

    /// As [`direction_2d`](Self::direction_2d), in three dimensions.
    pub fn direction_3d(&mut self) -> Vec3 {
        unit(self.in_round()).into()
    }

    /// Trying again needs no sine, whose last bit differs between platforms.
    fn in_round<const N: usize>(&mut self) -> [f32; N] {
        loop {
            let point = core::array::from_fn(|_| self.fraction() * 2.0 - 1.0);
            if (f32::MIN_POSITIVE..1.0).contains(&length_squared(point)) {
                return point;
            }
        }
    }

    /// From 0 to `last`. The high half of a product picks it, and the few draws that would favour
    /// some values are made again.
    fn up_to(&mut self, last: u64) -> u64 {
        let Some(count) = last.checked_add(1) else { return self.bits() };
        loop {
            let product = u128::from(self.bits()) * u128::from(count);
            if product as u64 >= count || product as u64 >= count.wrapping_neg() % count {
                return (product >> 64) as u64;
            }
        }
    }
}

/// Lets snapshots save a [`Random`] that is a resource or a component.
///
/// # Errors
/// If it has a codec under another name.
pub fn add_codecs(codecs: &mut Codecs) -> Result<(), SnapshotError> {
    codecs.resource::<Random>("warpweft.random", 1)?;
    codecs.component::<Random>("warpweft.random", 1)?;
    Ok(())
}

fn length_squared<const N: usize>(vector: [f32; N]) -> f32 {
    vector.iter().map(|part| part * part).sum()
}

fn unit<const N: usize>(vector: [f32; N]) -> [f32; N] {
    let length = length_squared(vector).sqrt();
    vector.map(|part| part / length)
}

/// 2⁶⁴ over the golden ratio.
const STRIDE: u64 = 0x9E37_79B9_7F4A_7C15;

/// Has each bit bear on every other. No two inputs give one output.
#[inline]
pub(crate) const fn stir(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

/// The top 24 bits, which is all that an `f32` holds. Vector units convert signed numbers.
#[inline(always)]
pub(crate) const fn fraction_of(bits: u32) -> f32 {
    (bits >> 8) as i32 as f32 / (1 << 24) as f32
}

/// What [`Random::within`] takes: `a..b` or `a..=b` of integers, or `a..b` of floats.
pub trait Span<T>: sealed::Draw<T> {}

impl<T, S: sealed::Draw<T>> Span<T> for S {}

mod sealed {
    pub trait Draw<T> {
        fn draw(self, random: &mut super::Random) -> T;
    }
}

/// Every width draws alike, so `usize` gives the same on 32 bits as on 64.
macro_rules! integer_spans {
    ($($int:ty),*) => {$(
        impl sealed::Draw<$int> for RangeInclusive<$int> {
            #[inline]
            fn draw(self, random: &mut Random) -> $int {
                let (first, last) = self.into_inner();
                first.wrapping_add(random.up_to(first.abs_diff(last.max(first)) as u64) as $int)
            }
        }

        impl sealed::Draw<$int> for Range<$int> {
            #[inline]
            fn draw(self, random: &mut Random) -> $int {
                (self.start..=self.end.saturating_sub(1)).draw(random)
            }
        }
    )*};
}
integer_spans!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

macro_rules! float_spans {
    ($($float:ty),*) => {$(
        impl sealed::Draw<$float> for Range<$float> {
            #[inline]
            fn draw(self, random: &mut Random) -> $float {
                const DIGITS: u32 = <$float>::MANTISSA_DIGITS;
                let share = (random.bits() >> (64 - DIGITS)) as $float / (1u64 << DIGITS) as $float;
                // The range's length could overflow, and this cannot. It can round out of the range.
                let value = self.start * (1.0 - share) + self.end * share;
                if self.contains(&value) { value } else { self.start }
            }
        }
    )*};
}
float_spans!(f32, f64);
