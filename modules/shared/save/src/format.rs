//! What a game's saves hold, and how older ones are brought up to date.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::error::Error;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use ciborium::{de, ser};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::SaveError;
use crate::file::File;

type Cause = Box<dyn Error + Send + Sync>;
type Migration = Arc<dyn Fn(&[u8]) -> Result<Vec<u8>, Cause> + Send + Sync>;

/// A kind of save: a summary `S` for a list of slots, the data `D`, and the versions that came before.
pub struct SaveFormat<S, D> {
    pub(crate) group: &'static str,
    pub(crate) version: u32,
    migrations: BTreeMap<u32, Migration>,
    types: PhantomData<fn() -> (S, D)>,
}

impl<S, D> SaveFormat<S, D> {
    /// `group` keeps these slots apart from those of another kind, such as settings. It is 1 to 12
    /// small ASCII letters, and should never change. `version` is that of the present types.
    pub fn new(group: &'static str, version: u32) -> Self {
        Self { group, version, migrations: BTreeMap::new(), types: PhantomData }
    }

    /// Says how the summary and data of version `from` become those of the next.
    #[must_use]
    pub fn with_migration<OldS, OldD, NewS, NewD>(
        mut self,
        from: u32,
        migrate: impl Fn(OldS, OldD) -> Result<(NewS, NewD), Cause> + Send + Sync + 'static,
    ) -> Self
    where
        (OldS, OldD): DeserializeOwned,
        (NewS, NewD): Serialize,
    {
        let step = move |body: &[u8]| {
            let (summary, data) = decode(body)?;
            Ok(encode(&migrate(summary, data)?)?)
        };
        self.migrations.insert(from, Arc::new(step));
        self
    }

    pub(crate) fn read(&self, file: &File<'_>) -> Result<(S, D), SaveError>
    where
        (S, D): DeserializeOwned,
    {
        let mut body = Cow::Borrowed(file.body);
        for from in file.version..self.version {
            let step = self.migrations.get(&from).ok_or(SaveError::NoMigration { from })?;
            let failed =
                |cause: Cause| SaveError::MigrationFailed { from, cause: cause.to_string() };
            body = step(&body).map_err(failed)?.into();
        }
        decode(&body).map_err(SaveError::Mismatch)
    }
}

impl<S, D> Clone for SaveFormat<S, D> {
    fn clone(&self) -> Self {
        Self { migrations: self.migrations.clone(), ..*self }
    }
}

impl<S, D> fmt::Debug for SaveFormat<S, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SaveFormat").field(&self.group).field(&self.version).finish()
    }
}

pub(crate) fn encode(value: &impl Serialize) -> Result<Vec<u8>, String> {
    let mut body = Vec::new();
    ciborium::into_writer(value, &mut body).map_err(|error| match error {
        ser::Error::Value(message) => message,
        ser::Error::Io(error) => error.to_string(),
    })?;
    Ok(body)
}

pub(crate) fn decode<T: DeserializeOwned>(body: &[u8]) -> Result<T, String> {
    ciborium::from_reader(body).map_err(|error| match error {
        de::Error::Semantic(_, message) => message,
        de::Error::RecursionLimitExceeded => "it nests over 256 deep".into(),
        de::Error::Io(_) | de::Error::Syntax(_) => "it is not CBOR".into(),
    })
}
