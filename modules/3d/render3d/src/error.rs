//! What stops a batch from being drawn.

use warpweft_backend_api::GpuError;
use warpweft_runtime::OutOfRange;

/// Why something was left out of the picture. The rest is drawn.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// A uniform or a texture was set that no part declares.
    #[error("no shader part declares {name:?}; check its spelling")]
    Undeclared {
        /// Its name.
        name: String,
    },
    /// A part's source defines no function that would be called.
    #[error(
        "shader part {part:?} has no hook; define `{part}_vertex`, `{part}_surface` or `{part}_light`"
    )]
    NoHook {
        /// Its name.
        part: String,
    },
    /// An instance is not of the size that its geometry's layout says.
    #[error(
        "an instance of {geometry:?} has {found} bytes, and its layout {expected}; make them agree"
    )]
    InstanceSize {
        /// The geometry's name.
        geometry: String,
        /// The size of what was pushed.
        found: usize,
        /// The layout's stride.
        expected: usize,
    },
    /// A camera has a number that is out of range.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// A camera's entity is at no place that can be seen from.
    #[error("keep the camera's position within 1e12 m, its rotation finite, and its scale above 0")]
    CameraTransform,
    /// The draw list refused it.
    #[error(transparent)]
    Gpu(#[from] GpuError),
}
