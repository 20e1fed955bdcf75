//! Why a value was refused.

use std::ops::RangeInclusive;

use warpweft_runtime::{Name, OutOfRange};

/// Why a value was refused. What it was meant for is as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ClimateError {
    /// A number is outside its range, or is not a number.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// A list of these is empty.
    #[error("there are no {0}; give at least one")]
    Empty(&'static str),
    /// A place was given to two groups of a forecast.
    #[error("`{0}` is in two groups; name each place once")]
    PlaceRepeated(Name),
}

pub(crate) type Checked<T = ()> = Result<T, ClimateError>;

pub(crate) fn check(what: &'static str, found: f32, range: RangeInclusive<f32>) -> Checked {
    Ok(OutOfRange::check(what, found, range)?)
}
