//! The whole disk as the assets folder, so that the files that a document names may be anywhere.
//!
//! A missing file would be said to be missing from the disk's root. Here its own folder is named.

use std::path::{Path, PathBuf};

use warpweft::assets::LoadError;
use warpweft::backend::{FolderStorage, PendingRead, Storage, StorageError};

fn folder_of(root: &Path, path: &str) -> String {
    let file = root.join(path);
    format!("`{}`", file.parent().unwrap_or(root).display())
}

/// An error about a file that a document needs, as a user of the disk would put it.
pub(crate) fn explain(root: &Path, error: LoadError) -> LoadError {
    let LoadError::Needs { path, cause } = error else { return error };
    let (path, cause) = match *cause {
        LoadError::NotFound(_) => {
            let name = path.rsplit('/').next().unwrap_or(&path);
            (name.into(), LoadError::NotFound(folder_of(root, &path)))
        }
        cause => (root.join(path).display().to_string(), explain(root, cause)),
    };
    LoadError::Needs { path, cause: cause.into() }
}

/// Where an engine finds a document's images.
pub(crate) struct Disk {
    root: PathBuf,
    files: FolderStorage,
}

impl Disk {
    pub(crate) fn new(root: &Path) -> Self {
        Self { root: root.into(), files: FolderStorage::new(root, std::env::temp_dir()) }
    }
}

impl Storage for Disk {
    fn read_asset(&self, path: &str, max_bytes: u64) -> PendingRead {
        if self.root.join(path).try_exists().is_ok_and(|exists| !exists) {
            let place = folder_of(&self.root, path);
            return PendingRead::ready(Err(StorageError::NotFound { path: path.into(), place }));
        }
        self.files.read_asset(path, max_bytes)
    }

    fn asset_stamp(&self, path: &str) -> Option<u64> {
        self.files.asset_stamp(path)
    }

    fn list_assets(&self, folder: &str) -> Result<Vec<String>, StorageError> {
        self.files.list_assets(folder)
    }

    fn save(&self, name: &str, bytes: &[u8]) -> Result<(), StorageError> {
        self.files.save(name, bytes)
    }

    fn load(&self, name: &str) -> Result<Option<Vec<u8>>, StorageError> {
        self.files.load(name)
    }

    fn remove(&self, name: &str) -> Result<(), StorageError> {
        self.files.remove(name)
    }

    fn list(&self) -> Result<Vec<String>, StorageError> {
        self.files.list()
    }
}
