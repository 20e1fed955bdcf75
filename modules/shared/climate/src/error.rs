//! Why a value was refused.

use std::ops::RangeInclusive;

use warpweft_runtime::Name;

/// Why a value was refused. What it was meant for is as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ClimateError {
    /// A number is outside its range, or is not a number.
    #[error("the {what} is {found}; keep it from {} to {}", range.start(), range.end())]
    OutOfRange {
        /// Which number.
        what: &'static str,
        /// Its value.
        found: f32,
        /// What it may be.
        range: RangeInclusive<f32>,
    },
    /// A list of these is empty.
    #[error("there are no {0}; give at least one")]
    Empty(&'static str),
    /// A place was given to two groups of a forecast.
    #[error("`{0}` is in two groups; name each place once")]
    PlaceRepeated(Name),
}

pub(crate) type Checked<T = ()> = Result<T, ClimateError>;

pub(crate) fn check(what: &'static str, found: f32, range: RangeInclusive<f32>) -> Checked {
    if range.contains(&found) {
        Ok(())
    } else {
        Err(ClimateError::OutOfRange { what, found, range })
    }
}
