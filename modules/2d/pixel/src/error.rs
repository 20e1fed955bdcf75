//! Why something was refused.

use std::ops::RangeInclusive;

/// Why something was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PixelError {
    /// A number is outside its range, or is not a number.
    #[error("the {what} must be from {} to {}, and is {found}", range.start(), range.end())]
    OutOfRange {
        /// Which number.
        what: &'static str,
        /// What it is.
        found: f32,
        /// What it may be.
        range: RangeInclusive<f32>,
    },
    /// No material has this name.
    #[error("there is no material `{0}`; register it first")]
    UnknownMaterial(String),
    /// The image at this path is needed now, and has not loaded.
    #[error("`{0}` has not loaded; ask for it while the scene loads")]
    NotLoaded(String),
    /// A sprite has no pixels to take.
    #[error(
        "the sprite shows nothing of an image; give it one, a region inside it, and a finite place"
    )]
    NoPicture,
}

/// The number, if it is in its range.
pub(crate) fn checked(
    what: &'static str,
    found: f32,
    range: RangeInclusive<f32>,
) -> Result<f32, PixelError> {
    range.contains(&found).then_some(found).ok_or(PixelError::OutOfRange { what, found, range })
}
