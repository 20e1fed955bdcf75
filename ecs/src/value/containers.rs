//! [`Inspect`] for the standard types that hold others.

use alloc::borrow::{Cow, ToOwned};
use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::{boxed::Box, string::String, sync::Arc, vec::Vec};
use core::cmp::Reverse;
use core::mem;
use core::ops::{Range, RangeInclusive};

use super::{Checksum, EntityMapper, Inspect};
use crate::support::for_tuples;

/// Implements the trait from the bodies of its two methods.
macro_rules! inspect {
    ($([$($generics:tt)*] $ty:ty:
        |$value:ident, $sum:ident| $checksum:expr $(, |$place:ident, $map:ident| $remap:expr)?;
    )*) => {$(
        impl<$($generics)*> Inspect for $ty {
            #[inline]
            fn checksum(&self, $sum: &mut Checksum) {
                let $value = self;
                $checksum
            }

            $(#[inline]
            fn map_entities(&mut self, $map: &mut EntityMapper<'_>) {
                let $place = self;
                $remap
            })?
        }
    )*};
}

fn in_order(items: impl ExactSizeIterator<Item: Inspect>, sum: &mut Checksum) {
    sum.write_u64(items.len() as u64);
    items.for_each(|item| item.checksum(sum));
}

fn each<'a, T: Inspect + 'a>(items: impl IntoIterator<Item = &'a mut T>, map: &mut EntityMapper) {
    items.into_iter().for_each(|item| item.map_entities(map));
}

fn mapped<T: Inspect>(mut item: T, map: &mut EntityMapper<'_>) -> T {
    item.map_entities(map);
    item
}

// What is shared is hashed, and its handles stay as they are.
inspect! {
    [T: Inspect + ?Sized] &T: |value, sum| T::checksum(value, sum);
    [T: Inspect + ?Sized] Arc<T>: |value, sum| T::checksum(value, sum);
    [T: Inspect + ToOwned + ?Sized] Cow<'_, T>: |value, sum| T::checksum(value, sum);
}

inspect! {
    [] String: |text, sum| text.as_str().checksum(sum);
    [T: Inspect + ?Sized] Box<T>:
        |value, sum| T::checksum(value, sum), |value, map| T::map_entities(value, map);
    [T: Inspect] Reverse<T>: |value, sum| value.0.checksum(sum), |value, map| value.0.map_entities(map);
    [T: Inspect] Option<T>: |value, sum| in_order(value.iter(), sum), |value, map| each(value, map);
    [T: Inspect, E: Inspect] Result<T, E>:
        |value, sum| (value.as_ref().ok(), value.as_ref().err()).checksum(sum),
        |value, map| match value {
            Ok(value) => value.map_entities(map),
            Err(error) => error.map_entities(map),
        };
    [T: Inspect] Range<T>: |range, sum| (&range.start, &range.end).checksum(sum);
    [T: Inspect] RangeInclusive<T>: |range, sum| (range.start(), range.end()).checksum(sum);
    [T: Inspect, const N: usize] [T; N]:
        |items, sum| items.iter().for_each(|item| item.checksum(sum)), |items, map| each(items, map);
    [T: Inspect] [T]: |items, sum| in_order(items.iter(), sum), |items, map| each(items, map);
    [T: Inspect] Vec<T>: |items, sum| in_order(items.iter(), sum), |items, map| each(items, map);
    [T: Inspect] VecDeque<T>: |items, sum| in_order(items.iter(), sum), |items, map| each(items, map);
    [T: Inspect + Ord] BTreeSet<T>:
        |items, sum| in_order(items.iter(), sum),
        |items, map| *items = mem::take(items).into_iter().map(|item| mapped(item, map)).collect();
    [K: Inspect + Ord, V: Inspect] BTreeMap<K, V>:
        |items, sum| in_order(items.iter(), sum),
        |items, map| *items = mem::take(items).into_iter().map(|item| mapped(item, map)).collect();
}

#[cfg(feature = "std")]
mod hashed {
    use core::hash::{BuildHasher, Hash};
    use std::collections::{HashMap, HashSet};

    use super::*;

    fn in_any_order(items: impl Iterator<Item: Inspect>, sum: &mut Checksum) {
        let hashes = items.map(|item| Checksum::of(|sum| item.checksum(sum)));
        sum.write_u64(hashes.fold(0, u64::wrapping_add));
    }

    /// Keys that become one, as dead handles do, must not leave hash order to choose among their
    /// values.
    fn remapped<T: Inspect>(items: impl Iterator<Item = T>, map: &mut EntityMapper<'_>) -> Vec<T> {
        let mut items: Vec<_> = items.collect();
        items.sort_by_cached_key(|item| Checksum::of(|sum| item.checksum(sum)));
        each(&mut items, map);
        items
    }

    inspect! {
        [T: Inspect + Hash + Eq, S: BuildHasher] HashSet<T, S>:
            |items, sum| in_any_order(items.iter(), sum),
            |items, map| {
                let remapped = remapped(items.drain(), map);
                items.extend(remapped);
            };
        [K: Inspect + Hash + Eq, V: Inspect, S: BuildHasher] HashMap<K, V, S>:
            |items, sum| in_any_order(items.iter(), sum),
            |items, map| {
                let remapped = remapped(items.drain(), map);
                items.extend(remapped);
            };
    }
}

macro_rules! tuple_inspect {
    ($($T:ident $i:tt),*) => {
        inspect! {
            [$($T: Inspect),*] ($($T,)*):
                |_tuple, _sum| { $(_tuple.$i.checksum(_sum);)* },
                |_tuple, _map| { $(_tuple.$i.map_entities(_map);)* };
        }
    };
}
for_tuples!(tuple_inspect);
