//! Jobs that need no shared memory.

use std::any::type_name;
use std::task::Poll;

use serde::{Serialize, de::DeserializeOwned};
use warpweft_backend_api::{PendingWork, WorkerError, Workers};

use super::task::{Outcome, Work};
use super::{Job, JobError, Jobs};

/// A function from serialisable input to serialisable output, which in a browser runs in a Web
/// Worker. The implementing type is the input. On threads nothing is serialised.
///
/// Both cross in postcard's form, which has no flattened, untagged or skipped fields.
pub trait PureJob: Serialize + DeserializeOwned + Send + 'static {
    /// What it makes.
    type Output: Serialize + DeserializeOwned + Send + 'static;

    /// Does the work, from `self` alone.
    fn run(self) -> Self::Output;
}

impl Jobs {
    /// Starts a pure job. Dropping the handle cancels it.
    pub fn run<J: PureJob>(&self, job: J) -> Job<J::Output> {
        self.start_one_off(Pure::new(job))
    }
}

/// It keeps its input while a worker has a copy, in case it must be run here after all.
pub(super) struct Pure<J> {
    job: J,
    errand: Option<Box<dyn PendingWork>>,
}

impl<J> Pure<J> {
    pub(super) fn new(job: J) -> Self {
        Self { job, errand: None }
    }
}

impl<J: PureJob> Work for Pure<J> {
    type Output = J::Output;

    fn run(self) -> J::Output {
        self.job.run()
    }

    fn delegate(&mut self, workers: &dyn Workers) -> Poll<Option<Outcome<J::Output>>> {
        let unfit = |cause| JobError::Encoding { job: type_name::<J>(), cause };
        let errand = match &mut self.errand {
            Some(errand) => errand,
            none => match encode(&self.job) {
                Ok(input) => none.insert(workers.start(serve::<J>, &input)),
                Err(cause) => return Poll::Ready(Some(Err(unfit(cause)))),
            },
        };
        errand.poll().map_or(Poll::Pending, |answer| {
            Poll::Ready(match answer {
                Ok(answer) => Some(decode(&answer).flatten().map_err(unfit)),
                Err(WorkerError::Unavailable) => None,
                Err(crash) => Some(Err(JobError::Panicked { cause: crash.to_string() })),
            })
        })
    }
}

/// The worker's side. It answers with a `Result<J::Output, String>`.
fn serve<J: PureJob>(input: &[u8]) -> Vec<u8> {
    let refuse = |cause| encode(&Err::<(), String>(cause)).unwrap_or_default();
    encode(&decode(input).map(J::run)).unwrap_or_else(refuse)
}

fn encode(value: &impl Serialize) -> Result<Vec<u8>, String> {
    postcard::to_allocvec(value).map_err(|cause| cause.to_string())
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    postcard::from_bytes(bytes).map_err(|cause| cause.to_string())
}
