//! The functions that turn files into assets, by type and extension.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::task::Poll;

use warpweft_runtime::{Job, Jobs, PureJob};

use crate::file::Asked;
use crate::handle::Name;
use crate::store::{Kind, Value};
use crate::{Asset, AssetFile, LoadError, path};

pub(crate) struct Made {
    pub(crate) value: Value,
    /// The assets that it has handles to.
    pub(crate) dependencies: Vec<(Kind, Arc<Name>)>,
}

/// How one run of a loader ended.
pub(crate) enum Outcome {
    Made(Made),
    /// The loader is to run again, with these files.
    Wants(AssetFile, BTreeSet<String>),
}

/// A run that has been given to the job pool, to be asked in each frame whether it has ended.
pub(crate) type Run = Box<dyn FnMut() -> Poll<Result<Outcome, LoadError>> + Send + Sync>;

pub(crate) type Loader = Arc<dyn Fn(AssetFile, &Jobs) -> Run + Send + Sync>;

pub(crate) fn from_function<T: Asset>(
    load: impl Fn(&AssetFile) -> Result<T, LoadError> + Send + Sync + 'static,
) -> Loader {
    let load = Arc::new(load);
    Arc::new(move |file, jobs| {
        let load = load.clone();
        let job = jobs.spawn(move || {
            let asset = load(&file);
            let Asked { files, assets, .. } = file.end_run();
            match files.is_empty() {
                true => Ok(Outcome::Made(Made { value: Box::new(asset?), dependencies: assets })),
                false => Ok(Outcome::Wants(file, files)),
            }
        });
        run_of(job, |outcome| outcome)
    })
}

pub(crate) fn run_pure<T: Asset>(
    job: impl PureJob<Output = Result<T, LoadError>>,
    jobs: &Jobs,
) -> Run {
    run_of(jobs.run(job), |asset| {
        Outcome::Made(Made { value: Box::new(asset), dependencies: Vec::new() })
    })
}

fn run_of<T: Send + 'static>(mut job: Job<Result<T, LoadError>>, wrap: fn(T) -> Outcome) -> Run {
    Box::new(move || match job.take() {
        Some(Ok(result)) => Poll::Ready(result.map(wrap)),
        Some(Err(error)) => Poll::Ready(Err(LoadError::Crashed(error.to_string()))),
        None => Poll::Pending,
    })
}

/// Each loader, with the type that it makes and its extension. An empty one stands for any.
#[derive(Default)]
pub(crate) struct Loaders(Vec<(TypeId, String, Loader)>);

impl Loaders {
    pub(crate) fn add(&mut self, kind: Kind, extensions: &[&str], loader: Loader) {
        for extension in if extensions.is_empty() { &[""] } else { extensions } {
            let extension = extension.trim_start_matches('.').to_ascii_lowercase();
            self.0.retain(|other| (other.0, &other.1) != (kind.id, &extension));
            self.0.push((kind.id, extension, loader.clone()));
        }
    }

    /// The longest extension wins, so that `atlas.json` comes before `json`.
    pub(crate) fn find(&self, kind: Kind, file: &str) -> Result<Loader, LoadError> {
        let fits = |extension: &str| extension.is_empty() || path::has_extension(file, extension);
        let fitting = self.0.iter().filter(|(id, extension, _)| *id == kind.id && fits(extension));
        let best = fitting.max_by_key(|(_, extension, _)| extension.len());
        best.map(|(.., loader)| loader.clone()).ok_or_else(|| LoadError::NoLoader(kind.name.into()))
    }
}
