use alloc::string::{String, ToString};
use core::fmt;

use crate::Error;

/// Why a snapshot could not be written, read or loaded. Its message names the thing and the remedy.
#[derive(Clone)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's own line explains its fields")]
pub enum SnapshotError {
    /// The bytes do not start as a snapshot does.
    NotASnapshot,
    /// There are `found` bytes, of at least `expected`.
    CutShort { found: u64, expected: u64 },
    /// The data was damaged, or contradicts itself.
    Corrupt { cause: String },
    /// It is in version `found` of the format, and this release reads up to `known`.
    TooNew { found: u32, known: u32 },
    /// It needs at least `found` bytes, as data or in memory.
    TooLarge { found: u64, limit: u64 },
    /// No codec of the right kind has this name.
    UnknownName { name: String },
    /// The codec of this name is at version `known`, and has no migration from `found`.
    UnknownVersion { name: String, found: u32, known: u32 },
    /// Serde could not write or read a value of the codec of this name.
    InvalidValue { name: String, cause: String },
    /// This name, or its type, already has another codec.
    ConflictingCodec { name: String },
    /// A checkpoint's exact form needs a codec for this type.
    NoCodec { name: String },
    /// This system or observer is in only one of a checkpoint and the world that is to load it, or
    /// has other parameters there.
    Mismatch { name: String },
    /// The world refused.
    World(Error),
}

impl SnapshotError {
    #[cold]
    pub(super) fn corrupt(cause: impl fmt::Display) -> Self {
        Self::Corrupt { cause: cause.to_string() }
    }

    #[cold]
    pub(super) fn invalid(name: &str, cause: impl fmt::Display) -> Self {
        Self::InvalidValue { name: name.into(), cause: cause.to_string() }
    }
}

/// Returns [`SnapshotError::Corrupt`] with a formatted fault, unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $($fault:tt)*) => {
        if !$holds {
            return Err($crate::SnapshotError::corrupt(format_args!($($fault)*)));
        }
    };
}
pub(super) use ensure;

impl From<Error> for SnapshotError {
    fn from(error: Error) -> Self {
        Self::World(error)
    }
}

impl fmt::Display for SnapshotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotASnapshot => f.write_str(
                "these bytes are not a snapshot; if one was written in another serde format, read \
                 it with `Codecs::deserialize`",
            ),
            Self::CutShort { found, expected } => write!(
                f,
                "the snapshot is cut short, at {found} bytes of at least {expected}; use another copy"
            ),
            Self::Corrupt { cause } => {
                write!(f, "the snapshot is corrupt: {cause}; use another copy")
            }
            Self::TooNew { found, known } => write!(
                f,
                "the snapshot is too new: its format is version {found}, and this program reads \
                 up to {known}; update the program"
            ),
            Self::TooLarge { found, limit } => write!(
                f,
                "the snapshot is too large: it needs at least {found} bytes, and the limit is \
                 {limit}; raise that with `Codecs::with_limit`"
            ),
            Self::UnknownName { name } => write!(
                f,
                "there is no codec named `{name}`; add one, or let snapshots skip it with \
                 `Codecs::with_skipping`"
            ),
            Self::UnknownVersion { name, found, known } if found > known => write!(
                f,
                "the snapshot is too new: its `{name}` is version {found}, and this program \
                 reads up to {known}; update the program"
            ),
            Self::UnknownVersion { name, found, known } => write!(
                f,
                "the snapshot's `{name}` is version {found}, and the codec is at {known}; add \
                 a migration with `Migrations::migrate`"
            ),
            Self::InvalidValue { name, cause } => write!(
                f,
                "a `{name}` does not fit its codec ({cause}); if the type has changed, raise its \
                 version and add a migration"
            ),
            Self::ConflictingCodec { name } => write!(
                f,
                "`{name}` or its type already has a different codec; give each type one name and \
                 one version"
            ),
            Self::NoCodec { name } => write!(
                f,
                "the checkpoint has no exact form, as `{name}` has no codec; add one, or for a \
                 cosmetic component, a `Codecs::placeholder`"
            ),
            Self::Mismatch { name } => write!(
                f,
                "`{name}` is not the same in the checkpoint and in this world; add the same \
                 systems and observers in the same order, and call `Schedule::prepare` before \
                 loading"
            ),
            Self::World(error) => error.fmt(f),
        }
    }
}

/// The message, since this is the form in which `main` and `unwrap` show an error.
impl fmt::Debug for SnapshotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for SnapshotError {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        match self {
            Self::World(error) => error.source(),
            _ => None,
        }
    }
}
