//! The storage of a scripted run.

use std::sync::Arc;
use std::time::Duration;

use warpweft::backend::{MemoryStorage, PendingRead, Storage, StorageError};

use crate::IS_IN_BROWSER;

/// The game's real assets, and none of the player's saves.
pub(crate) struct Rehearsal {
    assets: Arc<dyn Storage>,
    saves: MemoryStorage,
}

impl Rehearsal {
    pub(crate) fn new(assets: Arc<dyn Storage>) -> Self {
        Self { assets, saves: MemoryStorage::new() }
    }
}

impl Storage for Rehearsal {
    /// It waits where it can, so that an asset comes in the same frame of every run.
    fn read_asset(&self, path: &str, max_bytes: u64) -> PendingRead {
        let read = self.assets.read_asset(path, max_bytes);
        if IS_IN_BROWSER { read } else { PendingRead::ready(read.wait()) }
    }

    fn list_assets(&self, folder: &str) -> Result<Vec<String>, StorageError> {
        self.assets.list_assets(folder)
    }

    fn save(&self, name: &str, bytes: &[u8]) -> Result<(), StorageError> {
        self.saves.save(name, bytes)
    }

    fn load(&self, name: &str) -> Result<Option<Vec<u8>>, StorageError> {
        self.saves.load(name)
    }

    fn remove(&self, name: &str) -> Result<(), StorageError> {
        self.saves.remove(name)
    }

    fn list(&self) -> Result<Vec<String>, StorageError> {
        self.saves.list()
    }

    fn date(&self) -> Duration {
        self.saves.date()
    }
}
