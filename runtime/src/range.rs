//! Refusing a number, in the same words in every crate.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::Name;

/// A number is outside its range, or is not a number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error(
    "the {what} is {}; keep it from {} to {}",
    Short(*found), Short(*range.start()), Short(*range.end())
)]
#[non_exhaustive]
pub struct OutOfRange {
    /// Which number, such as "radius".
    pub what: Name,
    /// Its value.
    pub found: f64,
    /// What it may be.
    pub range: RangeInclusive<f64>,
}

impl OutOfRange {
    /// Refuses `found` unless it is in `range`.
    #[inline]
    pub fn check<T>(what: &'static str, found: T, range: RangeInclusive<T>) -> Result<(), Self>
    where
        T: PartialOrd + Into<f64>,
    {
        if range.contains(&found) {
            return Ok(());
        }
        let (min, max) = range.into_inner();
        Err(Self { what: what.into(), found: found.into(), range: min.into()..=max.into() })
    }
}

/// Shows an `f32` of 0.1 as that, and not with the digits that widening it adds.
struct Short(f64);

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let narrow = self.0 as f32;
        if f64::from(narrow) == self.0 { narrow.fmt(f) } else { self.0.fmt(f) }
    }
}
