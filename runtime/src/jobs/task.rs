//! One job, from its start to its delivery.

use std::sync::{Arc, Condvar, Mutex};

use super::lock;
use crate::{guard, span};

/// Why a job has no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say what each field is")]
pub enum JobError {
    /// The job panicked.
    #[error("the job {cause}")]
    Panicked { cause: String },
    /// A pure job was not registered.
    #[error("no job is registered as `{name}`; call `Jobs::register` at start-up")]
    NotRegistered { name: String },
    /// A pure job's bytes were not its input, or its output has no byte form.
    #[error("the data of the job `{name}` could not be converted: {cause}")]
    Encoding { name: &'static str, cause: String },
}

pub(super) fn panicked(panic: warpweft_ecs::Error) -> JobError {
    JobError::Panicked { cause: panic.to_string() }
}

type Work<T> = Box<dyn FnOnce() -> Result<T, JobError> + Send>;

/// The handle to a job's result. Dropping it cancels a job that has not started, and discards the
/// result of one that has.
#[must_use = "dropping a job cancels it"]
pub struct Job<T>(Arc<Task<T>>);

struct Task<T> {
    state: Mutex<State<T>>,
    settled: Condvar,
}

struct State<T> {
    work: Option<Work<T>>,
    is_running: bool,
    /// The handle is gone.
    is_abandoned: bool,
    outcome: Option<Result<T, JobError>>,
    /// An outcome shows between frames, so that all of a frame's systems agree on it.
    is_delivered: bool,
}

impl<T> State<T> {
    fn is_settled(&self) -> bool {
        self.work.is_none() && !self.is_running
    }
}

impl<T> Job<T> {
    /// The result, once: at the start of a frame after the job has finished, or any time later.
    pub fn take(&mut self) -> Option<Result<T, JobError>> {
        let mut state = lock(&self.0.state);
        if state.is_delivered { state.outcome.take() } else { None }
    }
}

impl<T: Send + 'static> Job<T> {
    pub(super) fn new(work: Work<T>) -> Self {
        let state = State {
            work: Some(work),
            is_running: false,
            is_abandoned: false,
            outcome: None,
            is_delivered: false,
        };
        Self(Arc::new(Task { state: Mutex::new(state), settled: Condvar::new() }))
    }

    pub(super) fn task(&self) -> Arc<dyn AnyTask> {
        self.0.clone()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        let mut state = lock(&self.0.state);
        state.is_abandoned = true;
        // Their destructors are the game's code, so they run after the lock has gone.
        let _discarded = (state.work.take(), state.outcome.take());
        drop(state);
        self.0.settled.notify_all();
    }
}

pub(super) trait AnyTask: Send + Sync {
    /// Does the work unless it is done or cancelled, and returns whether it did.
    fn run(&self) -> bool;
    fn wait(&self);
    /// Shows the outcome, and returns whether there is nothing more to wait for.
    fn deliver(&self) -> bool;
}

impl<T: Send> AnyTask for Task<T> {
    fn run(&self) -> bool {
        let mut state = lock(&self.state);
        let Some(work) = state.work.take() else { return false };
        state.is_running = true;
        drop(state);

        span!("job");
        let outcome = guard::catch(work).unwrap_or_else(|panic| Err(panicked(panic)));
        let mut state = lock(&self.state);
        if state.is_abandoned {
            drop(state);
            _ = guard::catch(|| drop(outcome));
            state = lock(&self.state);
        } else {
            state.outcome = Some(outcome);
        }
        state.is_running = false;
        self.settled.notify_all();
        true
    }

    fn wait(&self) {
        drop(self.settled.wait_while(lock(&self.state), |state| !state.is_settled()));
    }

    fn deliver(&self) -> bool {
        let mut state = lock(&self.state);
        state.is_delivered = state.is_settled();
        state.is_delivered
    }
}
