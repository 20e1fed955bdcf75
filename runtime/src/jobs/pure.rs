//! Jobs that need no shared memory.

use std::any::type_name;

use serde::{Serialize, de::DeserializeOwned};
use warpweft_backend_api::{PendingWork, WorkerError, Workers};

use super::task::{Outcome, Work};
use super::{Job, JobError, Jobs};

/// A function from serialisable input to serialisable output, which in a browser runs in a Web
/// Worker. The implementing type is the input. On threads nothing is serialised.
///
/// Both cross in postcard's form, which has no flattened, untagged or skipped fields. An input that
/// refuses to be serialised is run on the main thread.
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
    errand: Errand,
}

enum Errand {
    Unsent,
    Sent(Box<dyn PendingWork>),
    /// There is no worker, or the input refuses to be serialised.
    Stays,
}

impl<J> Pure<J> {
    pub(super) fn new(job: J) -> Self {
        Self { job, errand: Errand::Unsent }
    }
}

impl<J: PureJob> Work for Pure<J> {
    type Output = J::Output;

    fn run(self) -> J::Output {
        self.job.run()
    }

    fn delegate(&mut self, workers: &dyn Workers) -> Option<Outcome<J::Output>> {
        if let Errand::Unsent = self.errand {
            let send = |input: Vec<u8>| Errand::Sent(workers.start(serve::<J>, &input));
            self.errand = encode(&self.job).map_or(Errand::Stays, send);
        }
        let Errand::Sent(pending) = &mut self.errand else { return None };
        let answer = pending.poll()?;
        self.errand = Errand::Stays;
        let unfit = |cause| JobError::Encoding { job: type_name::<J>(), cause };
        match answer {
            Ok(answer) => Some(decode(&answer).flatten().map_err(unfit)),
            Err(WorkerError::Unavailable) => None,
            Err(crash) => Some(Err(JobError::Panicked { cause: crash.to_string() })),
        }
    }

    fn is_away(&self) -> bool {
        matches!(self.errand, Errand::Sent(_))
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
