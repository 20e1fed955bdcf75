//! Why something was refused.

use warpweft_runtime::OutOfRange;

/// Why something was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PixelError {
    /// A number is outside its range, or is not a number.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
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
