//! Slots, versions and the autosaver, through the public API.

mod autosaver;
mod damage;
#[cfg(target_os = "linux")]
mod disasters;
mod slots;
mod versions;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};
use std::{fs, process};

use warpweft_backend_api::{FolderStorage, MemoryStorage, PendingRead, Storage, StorageError};
use warpweft_save::*;

const LATEST: &str = "games-latest-a";
const BACKUP: &str = "games-backup-a";
const UNREAD: &str = "games-unread-a";

fn slots_in(storage: &(impl Storage + Clone + 'static), version: u32) -> Slots<String, u32> {
    Slots::new(SaveFormat::new("games", version), Arc::new(storage.clone())).unwrap()
}

/// The slot `a` has had each number saved to it in turn.
fn saved(numbers: &[u32]) -> (MemoryStorage, Slots<String, u32>) {
    let storage = MemoryStorage::new();
    let slots = slots_in(&storage, 1);
    numbers.iter().for_each(|number| slots.save("a", &format!("at {number}"), number).unwrap());
    (storage, slots)
}

/// The number in the slot `a`, and why it is from the backup.
fn loaded(slots: &Slots<String, u32>) -> Result<(u32, Option<SaveError>), SaveError> {
    slots.load("a").map(|save| (save.data, save.fault))
}

fn bytes_of(storage: &MemoryStorage, name: &str) -> Vec<u8> {
    storage.load(name).unwrap().unwrap()
}

/// A storage that fills up, and notes which threads write to it.
#[derive(Clone, Default)]
struct Disk {
    files: MemoryStorage,
    writes_left: Arc<AtomicUsize>,
    writers: Arc<Mutex<Vec<ThreadId>>>,
}

impl Disk {
    fn with_room(writes: usize) -> Self {
        Self { writes_left: Arc::new(writes.into()), ..Self::default() }
    }
}

impl Storage for Disk {
    fn read_asset(&self, path: &str, max_bytes: u64) -> PendingRead {
        self.files.read_asset(path, max_bytes)
    }

    fn save(&self, name: &str, bytes: &[u8]) -> Result<(), StorageError> {
        self.writers.lock().unwrap().push(thread::current().id());
        match self.writes_left.fetch_update(SeqCst, SeqCst, |left| left.checked_sub(1)) {
            Ok(_) => self.files.save(name, bytes),
            Err(_) => Err(StorageError::Failed { name: name.into(), cause: "it is full".into() }),
        }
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

/// A folder that is removed at the end of the test.
struct Scratch(PathBuf);

impl Scratch {
    fn new(name: &str) -> Self {
        let name = format!("save-{name}-{}", process::id());
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::create_dir_all(&folder).unwrap();
        Self(folder)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.0);
    }
}

fn on_disk(folder: impl Into<PathBuf>) -> Arc<dyn Storage> {
    Arc::new(FolderStorage::new("assets", folder))
}
