//! Saves by name, each with a backup.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use warpweft_backend_api::Storage;

use crate::file::File;
use crate::names::Files;
use crate::{SaveError, SaveFormat, format, names};

/// The slots of one [`SaveFormat`] in a storage. Every call waits for the storage. A clone is another
/// handle to the same slots, which a job can take.
pub struct Slots<S, D> {
    pub(crate) format: SaveFormat<S, D>,
    storage: Arc<dyn Storage>,
}

/// What was loaded from a slot.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Save<S, D> {
    /// The version with which it was written. It has been migrated since, if that was needed.
    pub version: u32,
    /// When it was written, since 1970 UTC, by the [storage's date](Storage::date).
    pub time: Duration,
    /// What a list of slots shows.
    pub summary: S,
    /// The rest.
    pub data: D,
    /// If this is the slot's backup, what is wrong with its latest save. Tell the player.
    pub fault: Option<SaveError>,
}

/// An entry in a list of slots.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slot<S> {
    /// Its name, as it was given.
    pub name: String,
    /// What [`Slots::load`] gives, without the data.
    pub save: Result<Save<S, ()>, SaveError>,
}

impl<S: Serialize + DeserializeOwned, D: Serialize + DeserializeOwned> Slots<S, D> {
    /// Slots with no engine.
    ///
    /// # Errors
    /// [`SaveError::InvalidName`] for the format's group.
    pub fn new(format: SaveFormat<S, D>, storage: Arc<dyn Storage>) -> Result<Self, SaveError> {
        names::check_group(format.group)?;
        Ok(Self { format, storage })
    }

    /// Keeps a save under a name, which is any text of 1 to [`MAX_SLOT_NAME`](crate::MAX_SLOT_NAME)
    /// bytes. The save that was there becomes the backup if it loads, and is set aside if it is
    /// whole and does not.
    ///
    /// # Errors
    /// [`SaveError::TooNew`] if a later version of the game wrote the slot, [`SaveError::Storage`],
    /// [`SaveError::Unwritable`] or [`SaveError::InvalidName`]. The slot loads as it did before.
    pub fn save(&self, slot: &str, summary: &S, data: &D) -> Result<(), SaveError> {
        let Files { latest, backup, unread } = self.files_of(slot)?;
        let body = format::encode(&(summary, data)).map_err(SaveError::Unwritable)?;
        // A save that would not load must not replace one that does.
        format::decode::<(S, D)>(&body).map_err(SaveError::Unwritable)?;
        for name in [&latest, &backup] {
            let Some(earlier) = self.storage.load(name)? else { continue };
            let place = match self.decode(&earlier) {
                Ok(_) => &backup,
                Err(SaveError::CutShort { .. } | SaveError::Corrupt(_)) => continue,
                Err(error @ SaveError::TooNew { .. }) => return Err(error),
                // The game is at fault, and a mended one could load it.
                Err(_) => &unread,
            };
            if place != name {
                self.storage.save(place, &earlier)?;
            }
            break;
        }
        let file = File { version: self.format.version, time: self.storage.date(), body: &body };
        Ok(self.storage.save(&latest, &file.to_bytes())?)
    }

    /// The slot's latest save, or else its backup, with the reason in [`Save::fault`].
    ///
    /// # Errors
    /// If neither loads: what is wrong with the latest, or if that is missing, with the backup.
    pub fn load(&self, slot: &str) -> Result<Save<S, D>, SaveError> {
        let Files { latest, backup, .. } = self.files_of(slot)?;
        self.read(&latest).or_else(|fault| match self.read(&backup) {
            Ok(save) => Ok(Save { fault: Some(fault), ..save }),
            Err(error) if fault == SaveError::Missing => Err(error),
            Err(_) => Err(fault),
        })
    }

    fn read(&self, name: &str) -> Result<Save<S, D>, SaveError> {
        self.decode(&self.storage.load(name)?.ok_or(SaveError::Missing)?)
    }

    fn decode(&self, bytes: &[u8]) -> Result<Save<S, D>, SaveError> {
        let file = File::open(bytes, self.format.version)?;
        let (summary, data) = self.format.read(&file)?;
        Ok(Save { version: file.version, time: file.time, summary, data, fault: None })
    }

    /// Each slot that has a save or a backup, good or bad, in the order of their names. It loads them
    /// all, so keep the list while it is shown.
    ///
    /// # Errors
    /// [`SaveError::Storage`].
    pub fn list(&self) -> Result<Vec<Slot<S>>, SaveError> {
        let files = self.storage.list()?;
        let slots = files.iter().filter_map(|file| names::slot_of(self.format.group, file));
        let brief = |Save { version, time, summary, fault, .. }| Save {
            version,
            time,
            summary,
            data: (),
            fault,
        };
        let entry = |name: &str| Slot { name: name.into(), save: self.load(name).map(brief) };
        Ok(BTreeSet::from_iter(slots).into_iter().map(entry).collect())
    }

    /// Empties a slot, whatever it holds.
    ///
    /// # Errors
    /// [`SaveError::Storage`] or [`SaveError::InvalidName`].
    pub fn remove(&self, slot: &str) -> Result<(), SaveError> {
        let Files { latest, backup, unread } = self.files_of(slot)?;
        // The backup goes before the latest, or a crash between the two would bring an old save back.
        Ok([unread, backup, latest].iter().try_for_each(|file| self.storage.remove(file))?)
    }

    pub(crate) fn files_of(&self, slot: &str) -> Result<Files, SaveError> {
        names::files_of(self.format.group, slot)
    }
}

impl<S, D> Clone for Slots<S, D> {
    fn clone(&self) -> Self {
        Self { format: self.format.clone(), storage: self.storage.clone() }
    }
}

impl<S, D> fmt::Debug for Slots<S, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Slots").field(&self.format).finish()
    }
}
