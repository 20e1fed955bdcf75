use alloc::string::{String, ToString};
use core::fmt;

use super::format::FORMAT;
use crate::Error;

/// Why a snapshot could not be written, read or loaded. Its message names the thing and the remedy.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's own line explains its fields")]
pub enum SnapshotError {
    /// The bytes do not start as a snapshot does.
    NotASnapshot,
    /// There are `len` bytes, of at least `expected`.
    CutShort { len: u64, expected: u64 },
    /// The data was damaged, or contradicts itself.
    Corrupt { fault: String },
    /// It was written in a later `version` of the format.
    TooNew { version: u32 },
    /// It needs at least `size` bytes, as data or in memory.
    TooLarge { size: u64, limit: u64 },
    /// No codec of the right kind has this name.
    UnknownName { name: String },
    /// The codec of this name is at version `current`, and has no migration from `version`.
    UnknownVersion { name: String, version: u32, current: u32 },
    /// Serde could not write or read a value of the codec of this name.
    InvalidValue { name: String, message: String },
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
    pub(super) fn corrupt(fault: impl fmt::Display) -> Self {
        Self::Corrupt { fault: fault.to_string() }
    }

    #[cold]
    pub(super) fn invalid(name: &str, message: impl fmt::Display) -> Self {
        Self::InvalidValue { name: name.into(), message: message.to_string() }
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
            Self::CutShort { len, expected } => write!(
                f,
                "the snapshot is cut short, at {len} bytes of at least {expected}; use another copy"
            ),
            Self::Corrupt { fault } => {
                write!(f, "the snapshot is corrupt: {fault}; use another copy")
            }
            Self::TooNew { version } => write!(
                f,
                "the snapshot is too new: its format is version {version}, and this program reads \
                 up to {FORMAT}; update the program"
            ),
            Self::TooLarge { size, limit } => write!(
                f,
                "the snapshot is too large: it needs at least {size} bytes, and the limit is \
                 {limit}; raise that with `Codecs::with_limit`"
            ),
            Self::UnknownName { name } => write!(
                f,
                "there is no codec named `{name}`; add one, or let snapshots skip it with \
                 `Codecs::with_skipping`"
            ),
            Self::UnknownVersion { name, version, current } if version > current => write!(
                f,
                "the snapshot is too new: its `{name}` is version {version}, and this program \
                 reads up to {current}; update the program"
            ),
            Self::UnknownVersion { name, version, current } => write!(
                f,
                "the snapshot's `{name}` is version {version}, and the codec is at {current}; add \
                 a migration with `Migrations::migrate`"
            ),
            Self::InvalidValue { name, message } => write!(
                f,
                "a `{name}` does not fit its codec ({message}); if the type has changed, raise its \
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

impl core::error::Error for SnapshotError {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        match self {
            Self::World(error) => error.source(),
            _ => None,
        }
    }
}
