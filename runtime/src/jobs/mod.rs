//! One-off work, done off the frame.

mod pure;
mod queue;
mod slot;
mod task;

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use rayon_core::{ThreadPool, ThreadPoolBuilder};
use warpweft_backend_api::Devices;

pub use pure::PureJob;
pub use slot::JobSlot;
pub use task::{Job, JobError};

use queue::Queue;
use task::{AnyTask, Closure, Work};

const FRAME_BUDGET: Duration = Duration::from_millis(4);

/// A pool for decoding, painting and generating. Results arrive on a later frame. A clone is
/// another handle to the same pool.
///
/// By default it starts a thread for each core but one, at the first job. Where there are no
/// threads, as in a browser, [pure jobs](PureJob) go to the backend's workers, and the others share
/// the main thread for up to 4 ms a frame.
#[derive(Clone, Default)]
pub struct Jobs(Arc<Shared>);

impl fmt::Debug for Jobs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Jobs").field("pending", &self.pending()).finish_non_exhaustive()
    }
}

#[derive(Default)]
struct Shared {
    place: OnceLock<Place>,
    /// Whatever has not been delivered, oldest first.
    tasks: Mutex<Vec<Arc<dyn AnyTask>>>,
}

/// Where jobs run.
enum Place {
    Pool(Queue),
    MainThread { budget: Duration },
}

impl Place {
    fn start() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        ThreadPoolBuilder::new()
            .num_threads((cores - 1).max(1))
            .thread_name(|index| format!("warpweft job {index}"))
            .build()
            .map_or(Self::MainThread { budget: FRAME_BUDGET }, |pool| {
                Self::Pool(Queue::new(pool.into()))
            })
    }
}

impl Jobs {
    /// Runs jobs on a pool of the caller's.
    pub fn on_pool(pool: impl Into<Arc<ThreadPool>>) -> Self {
        Self::on(Place::Pool(Queue::new(pool.into())))
    }

    /// Runs jobs at the start of each frame, in order, until `budget` is spent by the platform's
    /// clock. A job is never interrupted. With no platform, one runs in each frame. If the
    /// backend has workers, pure jobs go to them.
    pub fn on_main_thread(budget: Duration) -> Self {
        Self::on(Place::MainThread { budget })
    }

    fn on(place: Place) -> Self {
        Self(Arc::new(Shared { place: place.into(), ..Shared::default() }))
    }

    /// Starts a job. Dropping the handle cancels it.
    pub fn spawn<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        self.start_one_off(Closure(work))
    }

    fn start_one_off<W: Work<Output: Send> + Send + 'static>(&self, work: W) -> Job<W::Output> {
        let job = Job::new(work);
        self.start(job.task(), false);
        job
    }

    fn start(&self, task: Arc<dyn AnyTask>, expects_more: bool) {
        lock(&self.0.tasks).push(task.clone());
        if let Place::Pool(queue) = self.0.place.get_or_init(Place::start) {
            queue.push(task, expects_more);
        }
    }

    /// How many jobs have been started and not yet delivered.
    pub fn pending(&self) -> usize {
        lock(&self.0.tasks).len()
    }

    /// Blocks until every job has finished, so that all results arrive with the next frame and a run
    /// repeats exactly. A job must not call this. A browser cannot wait for a worker, so there this does
    /// the work itself.
    pub fn wait(&self) {
        let on_main_thread = matches!(self.0.place.get(), Some(Place::MainThread { .. }));
        for task in self.tasks() {
            if on_main_thread {
                task.run();
            }
            task.wait();
        }
    }

    /// Gives the main thread's share of a frame to jobs, and hands over what has finished.
    pub(crate) fn deliver(&self, devices: Option<&Devices>) {
        if let Some(&Place::MainThread { budget }) = self.0.place.get() {
            if let Some(workers) = devices.and_then(|devices| devices.workers.as_deref()) {
                self.tasks().for_each(|task| task.delegate(workers));
            }
            let now = || devices.map(|devices| devices.platform.now());
            let start = now();
            let has_time =
                || Option::zip(start, now()).is_some_and(|(a, b)| b.saturating_sub(a) < budget);
            // Those that these start wait, or a job that starts itself again could hold the frame.
            self.tasks()
                .take(self.pending())
                .all(|task| task.is_away() || !task.run() || has_time());
        }
        lock(&self.0.tasks).retain(|task| !task.deliver());
    }

    /// Holds no lock between items, since a job may start another.
    fn tasks(&self) -> impl Iterator<Item = Arc<dyn AnyTask>> {
        (0..).map_while(|index| lock(&self.0.tasks).get(index).cloned())
    }
}

/// No game's code runs under these locks, so what they hold is always whole.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
