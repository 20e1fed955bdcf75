//! One job, from its start to its delivery.

use std::fmt;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Arc, Condvar, Mutex};

use warpweft_backend_api::Workers;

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
    /// A pure job's input or output did not survive the way to a worker and back.
    #[error("the data of the job `{job}` could not be converted: {cause}")]
    Encoding { job: &'static str, cause: String },
}

pub(super) type Outcome<T> = Result<T, JobError>;

pub(super) trait Work: Sized {
    type Output;

    fn run(self) -> Self::Output;

    /// Hands it to a worker if it can go, and gives the outcome once that has one.
    fn delegate(&mut self, _: &dyn Workers) -> Option<Outcome<Self::Output>> {
        None
    }

    /// Whether a worker has it.
    fn is_away(&self) -> bool {
        false
    }
}

pub(super) struct Closure<F>(pub(super) F);

impl<T, F: FnOnce() -> T> Work for Closure<F> {
    type Output = T;

    fn run(self) -> T {
        self.0()
    }
}

/// The handle to a job's result. Dropping it cancels a job that has not started, and discards the
/// result of one that has.
#[must_use = "dropping a job cancels it"]
pub struct Job<T>(Arc<dyn Claim<T>>);

impl<T> fmt::Debug for Job<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Job").finish_non_exhaustive()
    }
}

impl<T> Job<T> {
    /// The result, once: at the start of a frame after the job has finished, or any time later.
    pub fn take(&mut self) -> Option<Result<T, JobError>> {
        self.0.take()
    }

    pub(super) fn new(work: impl Work<Output = T> + Send + 'static) -> Self
    where
        T: Send + 'static,
    {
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
    outcome: Option<Outcome<W::Output>>,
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

    /// Gives any work to `step`, which ends it or hands it back, and returns whether there was any.
    fn advance(&self, step: impl FnOnce(W) -> ControlFlow<Outcome<W::Output>, W>) -> bool {
        let mut state = lock(&self.state);
        let Some(work) = state.work.take() else { return false };
        state.is_running = true;
        drop(state);

        let progress = guard::catch(|| step(work))
            .unwrap_or_else(|panic| Break(Err(JobError::Panicked { cause: panic.to_string() })));
        let mut state = lock(&self.state);
        match progress {
            _ if state.is_abandoned => {
                drop(state);
                _ = guard::catch(|| drop(progress));
                state = lock(&self.state);
            }
            Continue(work) => state.work = Some(work),
            Break(outcome) => state.outcome = Some(outcome),
        }
        state.is_running = false;
        self.settled.notify_all();
        true
    }
}

/// A task as its owner sees it.
pub(super) trait Claim<T>: AnyTask {
    fn take(&self) -> Option<Outcome<T>>;
    fn abandon(&self);
}

impl<W: Work<Output: Send> + Send> Claim<W::Output> for Task<W> {
    fn take(&self) -> Option<Outcome<W::Output>> {
        let mut state = lock(&self.state);
        if state.is_delivered { state.outcome.take() } else { None }
    }

    fn abandon(&self) {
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
    fn delegate(&self, workers: &dyn Workers);
    fn is_away(&self) -> bool;
    fn wait(&self);
    /// Shows the outcome, and returns whether there is nothing more to wait for.
    fn deliver(&self) -> bool;
}

impl<W: Work<Output: Send> + Send> AnyTask for Task<W> {
    fn run(&self) -> bool {
        self.advance(|work| {
            span!("job");
            Break(Ok(work.run()))
        })
    }

    fn delegate(&self, workers: &dyn Workers) {
        self.advance(|mut work| work.delegate(workers).map_or(Continue(work), Break));
    }

    fn is_away(&self) -> bool {
        lock(&self.state).work.as_ref().is_some_and(Work::is_away)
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
