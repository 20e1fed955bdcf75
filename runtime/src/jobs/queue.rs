//! Handing tasks to a pool's threads.
//!
//! rayon boxes whatever it is given. So while slots are in use each thread is given one *runner*, which
//! takes tasks from a queue and waits for more. At other times tasks go straight to rayon.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use rayon_core::ThreadPool;

use super::lock;
use super::task::AnyTask;

/// How long runners stay after a job was started in a slot.
const LINGER: Duration = Duration::from_secs(5);
/// How long runners wait for each other to start. A pool may count a thread that never serves it.
const MUSTER: Duration = Duration::from_millis(100);

pub(super) struct Queue {
    pool: Arc<ThreadPool>,
    line: Arc<Line>,
}

#[derive(Default)]
struct Line {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// While there is one, every thread has a runner, and tasks join the queue.
    stay_until: Option<Instant>,
    tasks: VecDeque<Arc<dyn AnyTask>>,
    /// The tasks and runners that rayon has been given and has not finished.
    in_pool: usize,
    /// The runners that have yet to start.
    absent: usize,
}

impl Queue {
    pub(super) fn new(pool: Arc<ThreadPool>) -> Self {
        Self { pool, line: Arc::default() }
    }

    pub(super) fn push(&self, task: Arc<dyn AnyTask>, expects_more: bool) {
        let mut state = lock(&self.line.state);
        if expects_more && (state.stay_until.is_some() || self.start_runners(&mut state)) {
            state.stay_until = Some(Instant::now() + LINGER);
        }
        if state.stay_until.is_some() {
            state.tasks.push_back(task);
            self.line.changed.notify_one();
        } else {
            state.in_pool += 1;
            let line = self.line.clone();
            self.pool.spawn_fifo(move || {
                task.run();
                lock(&line.state).in_pool -= 1;
            });
        }
    }

    /// Only on a pool that is idle and has no other owner. A runner keeps its thread, and a thread that
    /// waits in `rayon::join` would take one up and never return to the work beneath it.
    fn start_runners(&self, state: &mut State) -> bool {
        if state.in_pool > 0 || Arc::strong_count(&self.pool) > 1 {
            return false;
        }
        let (threads, line) = (self.pool.current_num_threads(), self.line.clone());
        (state.in_pool, state.absent) = (threads, threads);
        self.pool.spawn_broadcast(move |_| line.serve());
        true
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        lock(&self.line.state).stay_until = None;
        self.line.changed.notify_all();
    }
}

impl Line {
    fn serve(&self) {
        self.muster();
        while let Some(task) = self.next() {
            task.run();
        }
        lock(&self.state).in_pool -= 1;
    }

    /// Holds tasks back, so that no thread gets a part of one before it has its runner.
    fn muster(&self) {
        let mut state = lock(&self.state);
        state.absent -= 1;
        self.changed.notify_all();
        drop(self.changed.wait_timeout_while(state, MUSTER, |state| state.absent > 0));
    }

    /// Waits for a task. With none in time, all the runners leave.
    fn next(&self) -> Option<Arc<dyn AnyTask>> {
        let mut state = lock(&self.state);
        while state.tasks.is_empty() {
            let Some(left) = state.stay_until?.checked_duration_since(Instant::now()) else {
                state.stay_until = None;
                return None;
            };
            state =
                self.changed.wait_timeout(state, left).unwrap_or_else(PoisonError::into_inner).0;
        }
        state.tasks.pop_front()
    }
}
