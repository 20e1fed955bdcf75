//! Assets to read, and small files to keep.

#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod memory;
mod names;
mod read;

use std::time::Duration;

#[cfg(not(target_arch = "wasm32"))]
pub use folder::FolderStorage;
pub use memory::MemoryStorage;
pub use names::{MAX_SAVE_NAME, check_save_name, normalize_asset_path};
pub use read::{PendingRead, ReadSender};

/// The most bytes in a saved file, in the storages of this crate.
const MAX_SAVE_SIZE: u64 = 256 << 20;

/// Where a game's assets come from, and where its small files stay.
///
/// An asset's *path* is relative, with `/` between folders: see [`normalize_asset_path`]. A saved file's
/// *name* is any text and never a path: see [`check_save_name`].
pub trait Storage: Send + Sync {
    /// Starts reading an asset, and returns without waiting for it. One of more than `max_bytes` is
    /// [`TooLarge`](StorageError::TooLarge), and is refused before memory is taken for it.
    fn read_asset(&self, path: &str, max_bytes: u64) -> PendingRead;

    /// A number that changes when the asset does. `None` if it is missing or this storage cannot tell.
    fn asset_stamp(&self, path: &str) -> Option<u64> {
        let _ = path;
        None
    }

    /// The sorted names of the files and folders directly in a folder of assets, where `""` is the top.
    /// Empty if there is no such folder. This may wait for a disk.
    fn list_assets(&self, folder: &str) -> Result<Vec<String>, StorageError> {
        let _ = folder;
        Err(crate::Unsupported("listing assets").into())
    }

    /// Keeps `bytes` under `name`. After a crash the file is either as it was or complete.
    /// This may wait for a disk.
    fn save(&self, name: &str, bytes: &[u8]) -> Result<(), StorageError>;

    /// What was saved under `name`, if anything.
    fn load(&self, name: &str) -> Result<Option<Vec<u8>>, StorageError>;

    /// Forgets what was saved under `name`, if anything.
    fn remove(&self, name: &str) -> Result<(), StorageError>;

    /// The names of the saved files, sorted.
    fn list(&self) -> Result<Vec<String>, StorageError>;

    /// The time since 1970 UTC, with which to stamp a save. It is zero if this storage cannot tell.
    fn date(&self) -> Duration {
        Duration::ZERO
    }
}

/// Why a file could not be read or kept.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StorageError {
    /// There is no such asset.
    #[error("there is no asset {path:?} in {place}; check its spelling and letter case")]
    NotFound {
        /// The path that was asked for.
        path: String,
        /// Where it was looked for.
        place: String,
    },
    /// The asset is larger than the reader would take, or the saved file than the storage keeps.
    #[error("{path:?} has {found} bytes, and the limit is {limit}; make it smaller")]
    TooLarge {
        /// The path that was asked for.
        path: String,
        /// Its size, or as much as was seen of it.
        found: u64,
        /// The most that it may have.
        limit: u64,
    },
    /// The path or name is not allowed.
    #[error("{name:?} cannot be used: {cause}")]
    InvalidName {
        /// The path or name, cut short if it is very long.
        name: String,
        /// The rule that it breaks.
        cause: String,
    },
    /// The disk, the network or the browser refused.
    #[error("could not access {name:?}: {cause}")]
    Failed {
        /// The file.
        name: String,
        /// What the system said.
        cause: String,
    },
    /// This storage cannot do that.
    #[error(transparent)]
    Unsupported(#[from] crate::Unsupported),
}

fn check_size(path: &str, bytes: u64, limit: u64) -> Result<(), StorageError> {
    if bytes > limit {
        return Err(StorageError::TooLarge { path: path.into(), found: bytes, limit });
    }
    Ok(())
}
