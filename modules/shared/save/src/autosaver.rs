//! Saving off the frame.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use warpweft_runtime::{Job, Jobs};

use crate::SaveError;

type Outcome = Result<(), SaveError>;

/// Writes what a game hands it to one slot, on a job: at once, and then at most once an interval.
/// Systems take it as `OutsideMut<Autosaver<S, D>>`.
///
/// What is still waiting is written when the game is hidden or ends.
pub struct Autosaver<S, D> {
    outbox: Arc<Outbox<S, D>>,
    jobs: Jobs,
    job: Option<Job<Outcome>>,
    interval: f32,
    /// The seconds until it may write again.
    rest: f64,
    error: Option<SaveError>,
}

impl<S, D> fmt::Debug for Autosaver<S, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Autosaver").finish_non_exhaustive()
    }
}

/// What the frame shares with the jobs.
struct Outbox<S, D> {
    waiting: Mutex<Option<(S, D)>>,
    /// Locked before a save is taken, so that an older one never lands on a newer.
    write: Mutex<Box<dyn Fn(&S, &D) -> Outcome + Send>>,
}

impl<S, D> Outbox<S, D> {
    fn send(&self) -> Outcome {
        let write = lock(&self.write);
        let Some(save) = lock(&self.waiting).take() else { return Ok(()) };
        write(&save.0, &save.1).inspect_err(|_| _ = lock(&self.waiting).get_or_insert(save))
    }
}

impl<S: Send + 'static, D: Send + 'static> Autosaver<S, D> {
    pub(crate) fn new(
        jobs: Jobs,
        interval: f32,
        write: impl Fn(&S, &D) -> Outcome + Send + 'static,
    ) -> Self {
        let outbox = Outbox { waiting: Mutex::new(None), write: Mutex::new(Box::new(write)) };
        Self { outbox: outbox.into(), jobs, job: None, interval, rest: 0.0, error: None }
    }

    /// Hands over a save, in place of any that is still waiting.
    pub fn save(&mut self, summary: S, data: D) {
        let _replaced = lock(&self.outbox.waiting).replace((summary, data));
    }

    /// Whether a save that is handed over now is written when this frame ends, or as soon as the
    /// write before it has.
    pub fn is_ready(&self) -> bool {
        self.rest <= 0.0
    }

    /// Writes what is waiting, and returns once that and any earlier write are done.
    ///
    /// # Errors
    /// Those of [`Slots::save`](crate::Slots::save). The save then waits to be tried again.
    pub fn flush(&mut self) -> Outcome {
        self.job = None;
        self.settle(self.outbox.send())
    }

    /// Why the latest write failed, until one succeeds.
    pub fn error(&self) -> Option<&SaveError> {
        self.error.as_ref()
    }

    /// Ends a frame that took `seconds`, and returns the error of a write that has ended in it.
    pub(crate) fn update(&mut self, seconds: f32) -> Outcome {
        let ended = self.job.as_mut().and_then(Job::take);
        self.job.take_if(|_| ended.is_some());
        // A job that was replaced would lose its place in the queue, or its error.
        if self.is_ready() && self.job.is_none() && lock(&self.outbox.waiting).is_some() {
            let outbox = self.outbox.clone();
            self.job = Some(self.jobs.spawn(move || outbox.send()));
            self.rest = self.interval.into();
        }
        self.rest -= f64::from(seconds);
        match ended {
            Some(Ok(outcome)) => self.settle(outcome),
            Some(Err(panic)) => self.settle(Err(SaveError::Unwritable(panic.to_string()))),
            None => Ok(()),
        }
    }

    fn settle(&mut self, outcome: Outcome) -> Outcome {
        self.error = outcome.clone().err();
        outcome
    }
}

impl<S, D> Drop for Autosaver<S, D> {
    fn drop(&mut self) {
        if let Err(error) = self.outbox.send() {
            log::error!("autosave: {error}");
        }
    }
}

/// A write that panics leaves nothing half done in what these locks hold.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
