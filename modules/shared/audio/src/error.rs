//! Why a sound was refused.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use warpweft_runtime::Name;

/// Why a sound could not be made or played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum SoundError {
    /// No sound has this name.
    #[error("there is no sound named `{0}`; register it with `Sounds::add`")]
    Unknown(Name),
    /// A number is outside its range, or is not a number.
    #[error("the {what} is {found}; keep it from {} to {}", range[0], range[1])]
    OutOfRange {
        /// Which number.
        what: Name,
        /// Its value.
        found: f64,
        /// The least and the most that it may be.
        range: [f64; 2],
    },
    /// It lacks what this names.
    #[error("it has no {0}; give it at least one")]
    Empty(Name),
    /// The last frame of some samples is not whole.
    #[error("{0} samples are not whole frames; give one for each channel of each frame")]
    Ragged(usize),
    /// The fault is in a registered sound.
    #[error("the sound `{name}`: {cause}")]
    In {
        /// Its name.
        name: Name,
        /// What is wrong with it.
        cause: Box<SoundError>,
    },
}

pub(crate) type Checked<T = ()> = Result<T, SoundError>;

pub(crate) const GAIN: RangeInclusive<f32> = 0.0..=16.0;
pub(crate) const SHARE: RangeInclusive<f32> = 0.0..=1.0;
pub(crate) const PITCH: RangeInclusive<f32> = 1.0 / 16.0..=16.0;
pub(crate) const HERTZ: RangeInclusive<f32> = 1.0..=192_000.0;
pub(crate) const SECONDS: RangeInclusive<f32> = 0.0..=1200.0;
pub(crate) const DISTANCE: RangeInclusive<f32> = 0.001..=1e9;

impl SoundError {
    pub(crate) fn of(self, name: &Name) -> Self {
        Self::In { name: name.clone(), cause: Box::new(self) }
    }
}

pub(crate) fn check<T>(what: &'static str, value: T, range: RangeInclusive<T>) -> Checked
where
    T: Copy + PartialOrd + ToString,
{
    if range.contains(&value) {
        return Ok(());
    }
    // By way of text, so that an `f32` of 0.1 is shown as that.
    let widen = |number: T| number.to_string().parse().unwrap_or(f64::NAN);
    let range = [*range.start(), *range.end()].map(widen);
    Err(SoundError::OutOfRange { what: what.into(), found: widen(value), range })
}

pub(crate) fn check_some<T>(what: &'static str, items: &[T]) -> Checked {
    if items.is_empty() { Err(SoundError::Empty(what.into())) } else { Ok(()) }
}
