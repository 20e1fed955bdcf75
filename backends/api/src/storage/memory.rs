//! A storage that touches no disk.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::{
    MAX_SAVE_SIZE, PendingRead, Storage, StorageError, check_save_name, check_size,
    normalize_asset_path,
};

/// Assets and saved files in memory. Clones share them, so a test can change an asset under a game.
#[derive(Clone, Debug, Default)]
pub struct MemoryStorage(Arc<Mutex<Files>>);

#[derive(Debug, Default)]
struct Files {
    assets: BTreeMap<String, Asset>,
    saves: BTreeMap<String, Vec<u8>>,
    last_stamp: u64,
    date: Duration,
}

#[derive(Debug)]
struct Asset {
    bytes: Vec<u8>,
    stamp: u64,
}

impl MemoryStorage {
    /// A storage with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds or replaces an asset, and changes its stamp.
    pub fn insert_asset(&self, path: &str, bytes: impl Into<Vec<u8>>) -> Result<(), StorageError> {
        let (path, bytes) = (normalize_asset_path(path)?, bytes.into());
        let mut files = self.files();
        files.last_stamp += 1;
        let stamp = files.last_stamp;
        files.assets.insert(path, Asset { bytes, stamp });
        Ok(())
    }

    /// Removes an asset, and says whether it was there.
    pub fn remove_asset(&self, path: &str) -> bool {
        normalize_asset_path(path).is_ok_and(|path| self.files().assets.remove(&path).is_some())
    }

    fn files(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for MemoryStorage {
    fn read_asset(&self, path: &str, max_bytes: u64) -> PendingRead {
        PendingRead::ready(normalize_asset_path(path).and_then(|path| {
            match self.files().assets.get(&path) {
                Some(Asset { bytes, .. }) => {
                    check_size(&path, bytes.len() as u64, max_bytes).map(|()| bytes.clone())
                }
                None => Err(StorageError::NotFound { path, place: "the storage in memory".into() }),
            }
        }))
    }

    fn asset_stamp(&self, path: &str) -> Option<u64> {
        let files = self.files();
        // Watchers ask often, with paths that are already normal: that case allocates nothing.
        let asset =
            files.assets.get(path).or_else(|| files.assets.get(&normalize_asset_path(path).ok()?));
        asset.map(|asset| asset.stamp)
    }

    fn list_assets(&self, folder: &str) -> Result<Vec<String>, StorageError> {
        let prefix =
            if folder.is_empty() { String::new() } else { normalize_asset_path(folder)? + "/" };
        let files = self.files();
        let names =
            files.assets.keys().filter_map(|path| path.strip_prefix(&prefix)?.split('/').next());
        Ok(names.collect::<BTreeSet<_>>().into_iter().map(String::from).collect())
    }

    fn save(&self, name: &str, bytes: &[u8]) -> Result<(), StorageError> {
        check_save_name(name)?;
        check_size(name, bytes.len() as u64, MAX_SAVE_SIZE)?;
        let mut files = self.files();
        files.saves.insert(name.into(), bytes.into());
        files.date += Duration::from_secs(1);
        Ok(())
    }

    fn load(&self, name: &str) -> Result<Option<Vec<u8>>, StorageError> {
        check_save_name(name)?;
        Ok(self.files().saves.get(name).cloned())
    }

    fn remove(&self, name: &str) -> Result<(), StorageError> {
        check_save_name(name)?;
        self.files().saves.remove(name);
        Ok(())
    }

    fn list(&self) -> Result<Vec<String>, StorageError> {
        Ok(self.files().saves.keys().cloned().collect())
    }

    /// A second for each file that has been saved, so that saves have an order and a run repeats.
    fn date(&self) -> Duration {
        self.files().date
    }
}
