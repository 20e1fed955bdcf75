//! Fetched assets, and saved files in local storage.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use warpweft_backend_api::{
    BackendError, PendingRead, ReadSender, Storage, StorageError, check_save_name,
    normalize_asset_path,
};

use super::bridge::{self, Mailbox};

/// The version of how files lie in local storage: under a key with this, the game and the name, in Base64.
const LAYOUT: u32 = 1;

pub(super) struct WebStorage {
    /// Of the keys of this game. Games on one site share the storage.
    prefix: String,
    reads: Mutex<Vec<Read>>,
}

struct Read {
    path: String,
    limit: u64,
    mailbox: Mailbox,
    reply: ReadSender,
}

#[derive(Deserialize)]
enum Letter {
    Read,
    Missing,
    TooLarge(u64),
    Failed(String),
}

impl WebStorage {
    pub(super) fn new(id: &str) -> Result<Self, BackendError> {
        check_save_name(id).map_err(crate::invalid_id)?;
        // With its length, no id is the start of another.
        Ok(Self {
            prefix: format!("warpweft:{LAYOUT}:{}:{id}:", id.len()),
            reads: Mutex::default(),
        })
    }

    /// Finishes the reads that have arrived, and cancels those that nobody waits for.
    pub(super) fn deliver(&self) {
        let mut reads = self.reads();
        let unfinished = std::mem::take(&mut *reads).into_iter().filter_map(Read::advance);
        *reads = unfinished.collect();
    }

    fn reads(&self) -> MutexGuard<'_, Vec<Read>> {
        self.reads.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn key(&self, name: &str) -> Result<(String,), StorageError> {
        check_save_name(name).map(|()| (format!("{}{name}", self.prefix),))
    }

    fn start_read(&self, path: &str, limit: u64) -> Result<PendingRead, StorageError> {
        let path = normalize_asset_path(path)?;
        let mailbox = bridge::call("readAsset", (&path, limit)).map_err(failed(&path))?;
        let (reply, pending) = PendingRead::channel(&path);
        self.reads().extend(Read { path, limit, mailbox, reply }.advance());
        Ok(pending)
    }
}

impl Read {
    /// Gives itself back if it must go on.
    fn advance(self) -> Option<Self> {
        let mut bytes = Vec::new();
        let Some(letter) = self.mailbox.next(&mut bytes) else {
            return (!self.reply.is_cancelled()).then_some(self);
        };
        let Self { path, limit, reply, .. } = self;
        reply.finish(match letter {
            Letter::Read => Ok(bytes),
            Letter::Missing => {
                Err(StorageError::NotFound { path, place: "the packed game".into() })
            }
            Letter::TooLarge(bytes) => Err(StorageError::TooLarge { path, found: bytes, limit }),
            Letter::Failed(cause) => Err(StorageError::Failed { name: path, cause }),
        });
        None
    }
}

impl Storage for WebStorage {
    fn read_asset(&self, path: &str, max_bytes: u64) -> PendingRead {
        self.start_read(path, max_bytes).unwrap_or_else(|error| PendingRead::ready(Err(error)))
    }

    fn list_assets(&self, folder: &str) -> Result<Vec<String>, StorageError> {
        let prefix =
            if folder.is_empty() { String::new() } else { normalize_asset_path(folder)? + "/" };
        sorted_names("listAssets", (prefix,)).map_err(failed(folder))
    }

    fn save(&self, name: &str, bytes: &[u8]) -> Result<(), StorageError> {
        bridge::exchange("save", self.key(name)?, bytes, &mut Vec::new()).map_err(failed(name))
    }

    fn load(&self, name: &str) -> Result<Option<Vec<u8>>, StorageError> {
        let mut bytes = Vec::new();
        let exists = bridge::exchange("load", self.key(name)?, &[], &mut bytes);
        exists.map(|exists: bool| exists.then_some(bytes)).map_err(failed(name))
    }

    fn remove(&self, name: &str) -> Result<(), StorageError> {
        bridge::call("remove", self.key(name)?).map_err(failed(name))
    }

    fn list(&self) -> Result<Vec<String>, StorageError> {
        sorted_names("listSaves", (&self.prefix,)).map_err(failed("the saved files"))
    }

    fn date(&self) -> Duration {
        Duration::from_millis(bridge::call("date", ()).unwrap_or(0))
    }
}

/// JavaScript sorts text in another order.
fn sorted_names(call: &str, arguments: impl Serialize) -> Result<Vec<String>, String> {
    let mut names: Vec<String> = bridge::call(call, arguments)?;
    names.sort_unstable();
    Ok(names)
}

fn failed(name: &str) -> impl FnOnce(String) -> StorageError {
    move |cause| StorageError::Failed { name: name.into(), cause }
}
