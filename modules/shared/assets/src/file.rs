//! What a loader is given.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::de::DeserializeOwned;

use crate::formats::{decode_json, decode_text};
use crate::handle::Name;
use crate::store::Kind;
use crate::{Asset, Handle, LoadError, path};

pub(crate) type Bytes = Cow<'static, [u8]>;

const MOST_WARNINGS: usize = 100;

/// The file that a loader is to read, and its way to the files that this one names.
///
/// Those are named as editors write them: relative to this file, with either kind of slash. An
/// absolute path stands for the file of that name beside this one.
pub struct AssetFile {
    path: String,
    pub(crate) bytes: Bytes,
    pub(crate) others: BTreeMap<String, Result<Bytes, LoadError>>,
    asked: Mutex<Asked>,
}

impl fmt::Debug for AssetFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AssetFile").field("path", &self.path).finish_non_exhaustive()
    }
}

/// What one run of a loader asked for.
#[derive(Default)]
pub(crate) struct Asked {
    /// The files that were not among `others`.
    pub(crate) files: BTreeSet<String>,
    pub(crate) assets: Vec<(Kind, Arc<Name>)>,
    warnings: Vec<String>,
}

impl AssetFile {
    pub(crate) fn new(path: &str, bytes: Bytes) -> Self {
        Self { path: path.into(), bytes, others: BTreeMap::new(), asked: Mutex::default() }
    }

    /// Limits its bytes and the other files' that have come from storage, and so take memory.
    pub(crate) fn check_size(&self, limit: u64) -> Result<(), LoadError> {
        let all = self.others.values().flatten().chain([&self.bytes]);
        let stored = all.filter(|bytes| matches!(bytes, Cow::Owned(_)));
        let found = stored.map(|bytes| bytes.len() as u64).sum();
        LoadError::check(found, limit, "bytes with the files that it reads")
    }

    /// Takes what a run of the loader asked for. If there will be no other, its warnings are logged.
    pub(crate) fn end_run(&self) -> Asked {
        let asked = std::mem::take(&mut *self.asked());
        if asked.files.is_empty() {
            asked.warnings.iter().for_each(|warning| log::warn!("`{}`: {warning}", self.path()));
        }
        asked
    }

    fn asked(&self) -> MutexGuard<'_, Asked> {
        self.asked.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The file's path, without the options.
    pub fn path(&self) -> &str {
        path::split(&self.path).0
    }

    /// What follows the `?` in the handle's path, if it has one. It lets one file give several
    /// assets, each with a handle that saves as text.
    pub fn options(&self) -> &str {
        path::split(&self.path).1
    }

    /// The file's contents.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The contents as text.
    ///
    /// # Errors
    /// As for [`decode_text`].
    pub fn text(&self) -> Result<Cow<'_, str>, LoadError> {
        decode_text(&self.bytes)
    }

    /// The contents as JSON. This is itself a loader, for any serde type.
    ///
    /// # Errors
    /// As for [`decode_json`].
    pub fn json<T: DeserializeOwned>(&self) -> Result<T, LoadError> {
        decode_json(&self.bytes)
    }

    /// The contents of another file.
    ///
    /// Storage never blocks, so the first answer is [`LoadError::NotYet`]. Whatever the loader
    /// then returns is dropped, and it runs again once the files that it asked for are here. Ask
    /// for several before using `?`, and they arrive together.
    ///
    /// # Errors
    /// Also [`LoadError::Needs`], if the file cannot be read. A loader may go on without it.
    pub fn read(&self, named: &str) -> Result<&[u8], LoadError> {
        let path = path::resolve(self.path(), named);
        match self.others.get(&path) {
            Some(Ok(bytes)) => Ok(bytes),
            Some(Err(cause)) => Err(LoadError::Needs { path, cause: cause.clone().into() }),
            None => {
                self.asked().files.insert(path);
                Err(LoadError::NotYet)
            }
        }
    }

    /// A handle to another asset, which loads after this one and counts towards the same progress.
    /// Its failure is reported under its own name, and does not fail this one.
    pub fn load<T: Asset>(&self, named: &str) -> Handle<T> {
        let name = Name::new(&path::resolve(self.path(), named));
        self.asked().assets.push((Kind::of::<T>(), name.clone()));
        Handle::named(name)
    }

    /// Tells of something that the loader skips or mends. It goes to the `log` crate with the file's
    /// path, once, however often the loader runs. After a hundred, the rest are left out.
    pub fn warn(&self, warning: impl fmt::Display) {
        let warnings = &mut self.asked().warnings;
        match warnings.len() {
            ..MOST_WARNINGS => warnings.push(warning.to_string()),
            MOST_WARNINGS => warnings.push("further warnings are left out".into()),
            _ => {}
        }
    }

    /// The name to give [`read`](Self::read) or [`load`](Self::load) for what `document`, itself a
    /// file that this one names, calls `named`. A map finds its tileset's image so.
    pub fn named_in(document: &str, named: &str) -> String {
        path::resolve(&path::resolve("", document), named)
    }
}
