use alloc::{boxed::Box, sync::Arc};
use core::time::Duration;

use crate::{Error, Report, Threads, Timing, World};

/// # Failures, threads and time
impl World {
    /// Calls `handler` for each new failure of a system, a command or an event channel. A repeat of
    /// a message is only counted. With no handler, reports go to standard error.
    pub fn set_error_handler(&mut self, handler: impl FnMut(&Report) + Send + Sync + 'static) {
        self.guard.handler = Some(Box::new(handler));
    }

    /// In strict mode a phase or flush still finishes, and then returns its earliest failure as
    /// [`Error::Failed`] instead of reporting it. Later phases do not run.
    pub fn set_strict(&mut self, strict: bool) {
        self.guard.strict = strict;
    }

    /// The distinct failures that have been reported, oldest first, with their counts. The list
    /// starts again when it has 1,024.
    pub fn reports(&self) -> &[Report] {
        &self.guard.reports
    }

    /// Chooses the threads that systems and parallel walks may use.
    pub fn set_threads(&mut self, threads: Threads) {
        self.host.threads = threads;
    }

    /// The threads that systems and parallel walks may use.
    pub fn threads(&self) -> &Threads {
        &self.host.threads
    }

    /// Supplies the time since any fixed moment. It is read for [`times`](Self::times), and to
    /// judge whether work is worth sharing among threads. The default is `Instant`, except in a
    /// browser and without `std`, where there is none.
    pub fn set_clock(&mut self, clock: impl Fn() -> Duration + Send + Sync + 'static) {
        self.host.clock = Some(Arc::new(clock));
    }

    /// Starts or stops measuring frames, phases and systems. Stopping forgets the measurements.
    ///
    /// # Errors
    /// [`Error::NoClock`].
    pub fn keep_times(&mut self, keep: bool) -> Result<(), Error> {
        if keep && self.host.clock.is_none() {
            return Err(Error::NoClock);
        }
        self.times = keep.then(|| self.times.take().unwrap_or_default());
        Ok(())
    }

    /// The last 120 frames' times: for the whole frame, then for each phase and system that has
    /// run. Empty unless [`keep_times`](Self::keep_times) is on.
    pub fn times(&self) -> &[Timing] {
        self.times.as_ref().map_or(&[], |times| times.all())
    }

    /// Ends a frame of [`times`](Self::times). `update` and `Schedule::run` do this themselves; a
    /// host that runs phases one at a time calls it.
    #[inline]
    pub fn end_timed_frame(&mut self) {
        if let Some(times) = &mut self.times {
            times.end_frame();
        }
    }
}
