//! Running one pure job after another in the same memory.

use std::fmt;
use std::sync::Arc;

use super::pure::Pure;
use super::task::{Claim, Task};
use super::{JobError, Jobs, PureJob};

/// A place for one pure job at a time. Keep it and [run](Jobs::run_in) jobs in it, where a
/// [`Job`](crate::Job) for each would allocate. Dropping it cancels its job.
pub struct JobSlot<J: PureJob>(Arc<Task<Pure<J>>>);

impl<J: PureJob> fmt::Debug for JobSlot<J> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JobSlot").field("is_free", &self.is_free()).finish_non_exhaustive()
    }
}

impl<J: PureJob> Default for JobSlot<J> {
    fn default() -> Self {
        Self(Task::new())
    }
}

impl<J: PureJob> JobSlot<J> {
    /// Whether it holds neither a job nor a result.
    pub fn is_free(&self) -> bool {
        self.0.is_free()
    }

    /// The result, once, as from [`Job::take`](crate::Job::take). The slot is then free.
    pub fn take(&mut self) -> Option<Result<J::Output, JobError>> {
        self.0.take()
    }

    /// Drops the job or its result. The slot is free from the first frame in which the job is not
    /// running.
    pub fn cancel(&mut self) {
        self.0.abandon();
    }
}

impl<J: PureJob> Drop for JobSlot<J> {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl Jobs {
    /// As [`run`](Self::run), but in a slot, and with no allocation if that is free. A job or a result
    /// that it still holds is cancelled.
    ///
    /// For that, the pool's threads wait for more jobs for five seconds, and take no other work of
    /// rayon's. They start to once the pool is idle, and never if it has another owner. Until then
    /// this allocates.
    pub fn run_in<J: PureJob>(&self, slot: &mut JobSlot<J>, job: J) {
        if !slot.is_free() {
            *slot = JobSlot::default();
        }
        slot.0.load(Pure::new(job));
        self.start(slot.0.clone(), true);
    }
}
