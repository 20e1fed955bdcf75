//! What can go wrong in drawing.

use crate::Unsupported;

/// Why a command was refused or failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// The command broke a rule, and nothing was recorded.
    #[error("{cause} [{rule:?}]")]
    Invalid {
        /// The rule.
        rule: Rule,
        /// The thing, the cause and the remedy.
        cause: String,
    },
    /// A shader did not compile. Draws that use it are skipped.
    #[error("shader {label:?} did not compile: {log}")]
    Shader {
        /// The shader's label.
        label: String,
        /// What the compiler said.
        log: String,
    },
    /// The backend lacks a capability.
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
    /// The driver failed, as when it is out of memory.
    #[error("the graphics driver failed: {0}")]
    Device(String),
    /// More than one command of a submit failed.
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))]
    Several(Vec<GpuError>),
}

impl GpuError {
    /// The rule that was broken, if this is a validation error.
    pub fn rule(&self) -> Option<Rule> {
        match self {
            Self::Invalid { rule, .. } => Some(*rule),
            _ => None,
        }
    }
}

/// The rules that a [`DrawList`](super::DrawList) enforces, in release builds too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// A handle was deleted, or died with the context.
    DeadHandle,
    /// A size or a count is zero, or past a limit.
    Limit,
    /// Data has the wrong length.
    DataLength,
    /// An offset or a length is not a multiple of four.
    Alignment,
    /// A range or a rectangle leaves its buffer or texture.
    OutOfRange,
    /// An index names a vertex that the vertex buffers do not hold.
    IndexOutOfRange,
    /// A buffer or a texture is used for something that it was not made for.
    Usage,
    /// A name or a type in a shader's descriptor is not allowed.
    ShaderInterface,
    /// A pipeline's vertex layouts or targets do not fit its shader.
    PipelineInterface,
    /// The attachments of a pass do not fit each other.
    Attachments,
    /// A pipeline was made for other attachments than those of the pass.
    PipelineMismatch,
    /// A draw has too few or too many buffers or textures.
    Bindings,
    /// A draw samples a texture that its pass writes.
    Feedback,
    /// A number is NaN or infinite.
    NotFinite,
    /// Something is used before the frame or the submit that provides it.
    TooEarly,
}

/// Returns a [`GpuError::Invalid`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $rule:ident, $($message:tt)*) => {
        if !$condition {
            return Err($crate::GpuError::Invalid { rule: $crate::Rule::$rule, cause: format!($($message)*) });
        }
    };
}
pub(super) use require;
