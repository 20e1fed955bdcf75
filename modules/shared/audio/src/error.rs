//! Why a sound was refused.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use warpweft_runtime::{Name, OutOfRange};

/// Why a sound could not be made or played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum SoundError {
    /// No sound has this name.
    #[error("there is no sound named `{0}`; register it with `Sounds::add`")]
    Unknown(Name),
    /// A number is outside its range, or is not a number.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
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

pub(crate) fn check<T>(what: &'static str, found: T, range: RangeInclusive<T>) -> Checked
where
    T: PartialOrd + Into<f64>,
{
    Ok(OutOfRange::check(what, found, range)?)
}

pub(crate) fn check_some<T>(what: &'static str, items: &[T]) -> Checked {
    if items.is_empty() { Err(SoundError::Empty(what.into())) } else { Ok(()) }
}
