//! One load, from its file to its asset.

use std::task::{Poll, ready};

use crate::loaders::{Loader, Made, Outcome, Run};
use crate::sources::{Read, Sources, Visit};
use crate::{AssetFile, LoadError, path};

/// The most files that one asset may read beside its own. It ends a loader that never stops asking.
pub(crate) const MOST_FILES: u64 = 4096;
/// The most that one asset may read from storage, unless the game says otherwise.
pub(crate) const MOST_BYTES: u64 = 256 << 20;
/// The most of those that are being read at one time.
const READS_AT_ONCE: usize = 32;

pub(crate) struct Load {
    /// `None` for a job that reads no file.
    loader: Option<Loader>,
    stage: Stage,
    /// Each file that has been read, or could not be.
    pub(crate) visits: Vec<Visit>,
}

enum Stage {
    /// The asset's own file is being read. This has the handle's whole path.
    Opening(Box<str>, Read),
    /// The files that the loader has asked for are being read.
    Gathering {
        file: AssetFile,
        wanted: Vec<String>,
        reads: Vec<(String, Read)>,
    },
    Running(Run),
}

impl Load {
    pub(crate) fn of_file(path: &str, loader: Loader, sources: &Sources) -> Self {
        let stage = Stage::Opening(path.into(), sources.open(path::split(path).0));
        Self { loader: Some(loader), stage, visits: Vec::new() }
    }

    pub(crate) fn of_job(run: Run) -> Self {
        Self { loader: None, stage: Stage::Running(run), visits: Vec::new() }
    }

    pub(crate) fn reads_a_file(&self) -> bool {
        self.loader.is_some()
    }

    /// Goes as far as it can without waiting.
    pub(crate) fn poll(&mut self, sources: &Sources) -> Poll<Result<Made, LoadError>> {
        let Self { loader, stage, visits } = self;
        let run = |file| {
            let loader = loader.as_ref().expect("only a loader has files read");
            Stage::Running(loader(file, &sources.jobs))
        };
        loop {
            *stage = match stage {
                Stage::Opening(path, read) => {
                    run(AssetFile::new(path, ready!(read.poll(sources, visits))?))
                }
                Stage::Gathering { file, wanted, reads } => {
                    let gathered = gather(file, wanted, reads, sources, visits);
                    file.check_size(sources.max_bytes)?;
                    ready!(gathered);
                    run(std::mem::replace(file, AssetFile::new("", Vec::new().into())))
                }
                Stage::Running(run) => match ready!(run())? {
                    Outcome::Made(made) => return Poll::Ready(Ok(made)),
                    Outcome::Wants(file, wanted) => {
                        let count = file.others.len() + wanted.len();
                        LoadError::check(count as u64, MOST_FILES, "other files to read")?;
                        Stage::Gathering { file, wanted: Vec::from_iter(wanted), reads: Vec::new() }
                    }
                },
            };
        }
    }
}

fn gather(
    file: &mut AssetFile,
    wanted: &mut Vec<String>,
    reads: &mut Vec<(String, Read)>,
    sources: &Sources,
    visits: &mut Vec<Visit>,
) -> Poll<()> {
    let first = wanted.len().saturating_sub(READS_AT_ONCE - reads.len());
    for path in wanted.drain(first..) {
        let read = sources.open(&path);
        reads.push((path, read));
    }
    reads.retain_mut(|(path, read)| {
        read.poll(sources, visits).map(|bytes| file.others.insert(path.clone(), bytes)).is_pending()
    });
    if wanted.is_empty() && reads.is_empty() { Poll::Ready(()) } else { Poll::Pending }
}
