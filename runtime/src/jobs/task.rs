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

pub(super) trait Work {
    type Output;

    fn run(self) -> Result<Self::Output, JobError>;
}

type Closure<T> = Box<dyn FnOnce() -> Result<T, JobError> + Send>;

impl<T> Work for Closure<T> {
    type Output = T;

    fn run(self) -> Result<T, JobError> {
        self()
    }
}

/// The handle to a job's result. Dropping it cancels a job that has not started, and discards the
/// result of one that has.
#[must_use = "dropping a job cancels it"]
pub struct Job<T>(Arc<Task<Closure<T>>>);

impl<T> Job<T> {
    /// The result, once: at the start of a frame after the job has finished, or any time later.
    pub fn take(&mut self) -> Option<Result<T, JobError>> {
        self.0.take()
    }
}

impl<T: Send + 'static> Job<T> {
    pub(super) fn new(work: Closure<T>) -> Self {
        let task = Task::new();
        task.load(work);
        Self(task)
    }

    pub(super) fn task(&self) -> Arc<dyn AnyTask> {
        self.0.clone()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.0.abandon();
    }
}

pub(super) struct Task<W: Work> {
    state: Mutex<State<W>>,
    settled: Condvar,
}

struct State<W: Work> {
    work: Option<W>,
    is_running: bool,
    /// Nobody wants the outcome.
    is_abandoned: bool,
    outcome: Option<Result<W::Output, JobError>>,
    /// An outcome shows between frames, so that all of a frame's systems agree on it.
    is_delivered: bool,
}

impl<W: Work> State<W> {
    fn is_settled(&self) -> bool {
        self.work.is_none() && !self.is_running
    }
}

impl<W: Work> Task<W> {
    /// A free one.
    pub(super) fn new() -> Arc<Self> {
        let state = State {
            work: None,
            is_running: false,
            is_abandoned: false,
            outcome: None,
            is_delivered: true,
        };
        Arc::new(Self { state: Mutex::new(state), settled: Condvar::new() })
    }

    pub(super) fn is_free(&self) -> bool {
        let state = lock(&self.state);
        state.is_delivered && state.outcome.is_none()
    }

    /// Gives a free one its work.
    pub(super) fn load(&self, work: W) {
        let mut state = lock(&self.state);
        (state.work, state.is_abandoned, state.is_delivered) = (Some(work), false, false);
    }

    pub(super) fn take(&self) -> Option<Result<W::Output, JobError>> {
        let mut state = lock(&self.state);
        if state.is_delivered { state.outcome.take() } else { None }
    }

    pub(super) fn abandon(&self) {
        let mut state = lock(&self.state);
        state.is_abandoned = true;
        // Their destructors are the game's code, so they run after the lock has gone.
        let _discarded = (state.work.take(), state.outcome.take());
        drop(state);
        self.settled.notify_all();
    }
}

pub(super) trait AnyTask: Send + Sync {
    /// Does the work unless it is done or cancelled, and returns whether it did.
    fn run(&self) -> bool;
    fn wait(&self);
    /// Shows the outcome, and returns whether there is nothing more to wait for.
    fn deliver(&self) -> bool;
}

impl<W: Work<Output: Send> + Send> AnyTask for Task<W> {
    fn run(&self) -> bool {
        let mut state = lock(&self.state);
        let Some(work) = state.work.take() else { return false };
        state.is_running = true;
        drop(state);

        span!("job");
        let outcome = guard::catch(|| work.run()).unwrap_or_else(|panic| Err(panicked(panic)));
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
