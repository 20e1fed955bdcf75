//! Jobs that need no shared memory.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::sync::Mutex;

use serde::{Serialize, de::DeserializeOwned};

use super::task::panicked;
use super::{Job, JobError, Jobs, lock};
use crate::{Error, guard};

/// A function from serialisable input to serialisable output, which another instance of the program
/// could run. The implementing type is the input. On threads nothing is serialised.
pub trait PureJob: Serialize + DeserializeOwned + Send + 'static {
    /// What every instance of the program knows it by.
    const NAME: &'static str;

    /// What it makes.
    type Output: Serialize + DeserializeOwned + Send + 'static;

    /// Does the work, from `self` alone.
    fn run(self) -> Self::Output;
}

pub(super) type Registry = Mutex<BTreeMap<&'static str, Registered>>;

#[derive(Clone, Copy)]
pub(super) struct Registered {
    id: TypeId,
    serve: fn(&[u8]) -> Result<Vec<u8>, JobError>,
}

impl Jobs {
    /// Makes a type of pure job known by its name. Doing so again changes nothing.
    ///
    /// # Errors
    /// [`Error::JobNameTaken`].
    pub fn register<J: PureJob>(&self) -> Result<(), Error> {
        let new = Registered { id: TypeId::of::<J>(), serve: serve::<J> };
        match lock(&self.0.registry).entry(J::NAME).or_insert(new).id == new.id {
            true => Ok(()),
            false => Err(Error::JobNameTaken { name: J::NAME }),
        }
    }

    /// Starts a pure job. One that is not registered ends in [`JobError::NotRegistered`] on every
    /// platform, so that the omission is found early.
    pub fn run<J: PureJob>(&self, job: J) -> Job<J::Output> {
        let is_known = self.is_registered::<J>();
        self.try_spawn(move || is_known.then(|| job.run()).ok_or_else(|| not_registered(J::NAME)))
    }

    pub(super) fn is_registered<J: PureJob>(&self) -> bool {
        self.registered(J::NAME).is_ok_and(|known| known.id == TypeId::of::<J>())
    }

    /// Runs a pure job here and now, from its input in postcard's form to its output in the same.
    /// This is the worker's side, in an instance of the program that shares no memory.
    ///
    /// # Errors
    /// Any [`JobError`].
    pub fn serve(&self, name: &str, input: &[u8]) -> Result<Vec<u8>, JobError> {
        let Registered { serve, .. } = self.registered(name)?;
        guard::catch(|| serve(input)).map_err(panicked)?
    }

    fn registered(&self, name: &str) -> Result<Registered, JobError> {
        lock(&self.0.registry).get(name).copied().ok_or_else(|| not_registered(name))
    }
}

fn serve<J: PureJob>(input: &[u8]) -> Result<Vec<u8>, JobError> {
    postcard::from_bytes(input)
        .and_then(|job: J| postcard::to_allocvec(&job.run()))
        .map_err(|cause| JobError::Encoding { name: J::NAME, cause: cause.to_string() })
}

pub(super) fn not_registered(name: &str) -> JobError {
    JobError::NotRegistered { name: name.into() }
}
