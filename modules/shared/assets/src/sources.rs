//! Where a file's bytes come from.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::task::Poll;

use warpweft_backend_api::{PendingRead, Storage, StorageError};
use warpweft_runtime::{Job, Jobs};

use crate::file::Bytes;
use crate::{LoadError, path};

pub(crate) struct Sources {
    embedded: BTreeMap<String, &'static [u8]>,
    pub(crate) storage: Option<Arc<dyn Storage>>,
    pub(crate) jobs: Jobs,
    /// The most that one asset may read from storage.
    pub(crate) max_bytes: u64,
}

/// A file in storage, and its stamp from just before it was read.
#[derive(Clone, PartialEq)]
pub(crate) struct Visit {
    pub(crate) path: String,
    pub(crate) stamp: Option<u64>,
}

/// A file on its way.
pub(crate) enum Read {
    Known(Result<&'static [u8], LoadError>),
    Stored {
        pending: PendingRead,
        visit: Visit,
        may_search: bool,
    },
    /// It is not there as spelled, and a job is looking for it under other spellings.
    Searching {
        job: Job<Option<String>>,
        not_found: LoadError,
    },
}

impl Sources {
    pub(crate) fn new(storage: Option<Arc<dyn Storage>>, jobs: Jobs) -> Self {
        Self { embedded: BTreeMap::new(), storage, jobs, max_bytes: u64::MAX }
    }

    pub(crate) fn embed(&mut self, path: &str, bytes: &'static [u8]) {
        self.embedded.insert(path::tidy(path).into(), bytes);
    }

    pub(crate) fn open(&self, file: &str) -> Read {
        let exact = self.embedded.get(file);
        let close = || self.embedded.get(path::closest(file, self.embedded.keys())?);
        match exact.or_else(close) {
            Some(bytes) => Read::Known(Ok(bytes)),
            None if path::escapes(file) => Read::Known(Err(LoadError::Outside)),
            None => self.open_stored(file.into(), true),
        }
    }

    fn open_stored(&self, path: String, may_search: bool) -> Read {
        let Some(storage) = &self.storage else {
            return Read::Known(Err(LoadError::NotFound("the embedded files".into())));
        };
        let stamp = if cfg!(feature = "reload") { storage.asset_stamp(&path) } else { None };
        Read::Stored {
            pending: storage.read_asset(&path, self.max_bytes),
            visit: Visit { path, stamp },
            may_search,
        }
    }
}

impl Read {
    /// The bytes, once they are here. Each place that has been tried is added to `visits`.
    pub(crate) fn poll(
        &mut self,
        sources: &Sources,
        visits: &mut Vec<Visit>,
    ) -> Poll<Result<Bytes, LoadError>> {
        loop {
            *self = match self {
                Self::Known(result) => return Poll::Ready(result.clone().map(Bytes::from)),
                Self::Stored { pending, visit, may_search } => {
                    let Some(result) = pending.poll() else { return Poll::Pending };
                    visits.push(visit.clone());
                    match (result.map_err(cause), sources.storage.clone()) {
                        (Err(not_found @ LoadError::NotFound(_)), Some(storage)) if *may_search => {
                            let path = visit.path.clone();
                            let list = move |folder: &str| storage.list_assets(folder).ok();
                            let job = sources.jobs.spawn(move || path::search(&path, list));
                            Self::Searching { job, not_found }
                        }
                        (result, _) => return Poll::Ready(result.map(Bytes::from)),
                    }
                }
                Self::Searching { job, not_found } => match job.take() {
                    Some(Ok(Some(path))) => sources.open_stored(path, false),
                    Some(_) => return Poll::Ready(Err(not_found.clone())),
                    None => return Poll::Pending,
                },
            };
        }
    }
}

fn cause(error: StorageError) -> LoadError {
    match error {
        StorageError::NotFound { place, .. } => LoadError::NotFound(place),
        StorageError::TooLarge { found: bytes, limit, .. } => {
            LoadError::TooLarge { found: bytes, limit, unit: "bytes".into() }
        }
        error => LoadError::Unreadable(error.to_string()),
    }
}
