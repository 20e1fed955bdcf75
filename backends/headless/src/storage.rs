//! Assets from a folder, and saves that touch no disk.

use std::time::Duration;

use warpweft_backend_api::{
    MemoryStorage, PendingRead, Storage, StorageError, normalize_asset_path,
};

#[derive(Default)]
pub(crate) struct HeadlessStorage {
    pub(crate) assets: Option<Box<dyn Storage>>,
    pub(crate) saves: MemoryStorage,
}

impl Storage for HeadlessStorage {
    /// It waits for the disk, so that a file arrives in the same frame of every run.
    fn read_asset(&self, path: &str, max_bytes: u64) -> PendingRead {
        PendingRead::ready(match &self.assets {
            Some(assets) => assets.read_asset(path, max_bytes).wait(),
            None => normalize_asset_path(path).and_then(|path| {
                let place = "a headless backend with no folder (see `Headless::with_assets`)";
                Err(StorageError::NotFound { path, place: place.into() })
            }),
        })
    }

    fn asset_stamp(&self, path: &str) -> Option<u64> {
        self.assets.as_ref()?.asset_stamp(path)
    }

    fn list_assets(&self, folder: &str) -> Result<Vec<String>, StorageError> {
        self.assets.as_ref().map_or(Ok(Vec::new()), |assets| assets.list_assets(folder))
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
