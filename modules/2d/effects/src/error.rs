//! Why a value was refused.

use std::ops::RangeInclusive;

use warpweft_runtime::{Name, OutOfRange};

/// Why a value was refused. What it was meant for is as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EffectsError {
    /// A number is outside its range, or is not a number.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// A list of these is empty.
    #[error("there are no {0}; give at least one")]
    Empty(&'static str),
    /// A burst or an emitter names a style that has not been defined.
    #[error("no style of particle is called `{0}`; add it with `Particles::define`")]
    UnknownStyle(Name),
}

pub(crate) type Checked<T = ()> = Result<T, EffectsError>;

pub(crate) fn check(what: &'static str, found: f32, range: RangeInclusive<f32>) -> Checked {
    Ok(OutOfRange::check(what, found, range)?)
}

/// Checks a point, an offset or a velocity.
pub(crate) fn check_vector(what: &'static str, vector: glam::Vec2) -> Checked {
    vector.to_array().into_iter().try_for_each(|part| check(what, part, -1e9..=1e9))
}
