//! Pure jobs on workers that share no memory, as in a browser.

use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use warpweft_backend_api::{PendingWork, Routine, WorkerError, Workers};
use warpweft_headless::Headless;
use warpweft_runtime::{Engine, JobError, JobSlot, Jobs, PureJob};

use crate::{FRAME, game};

type Answer = Mutex<Option<Result<Vec<u8>, WorkerError>>>;

/// Workers that do nothing until a test says so.
#[derive(Clone, Default)]
struct Desk(Arc<Mutex<Vec<(Routine, Vec<u8>, Weak<Answer>)>>>);

struct Ticket(Arc<Answer>);

impl Workers for Desk {
    fn start(&self, routine: Routine, input: &[u8]) -> Box<dyn PendingWork> {
        let answer = Arc::default();
        self.0.lock().unwrap().push((routine, input.into(), Arc::downgrade(&answer)));
        Box::new(Ticket(answer))
    }
}

impl PendingWork for Ticket {
    fn poll(&mut self) -> Option<Result<Vec<u8>, WorkerError>> {
        self.0.lock().unwrap().take()
    }
}

impl Desk {
    /// Runs what is still wanted, or fails it, and returns how much that was.
    fn answer(&self, failure: Option<WorkerError>) -> usize {
        let work = std::mem::take(&mut *self.0.lock().unwrap());
        let answered = work.into_iter().filter_map(|(routine, input, answer)| {
            *answer.upgrade()?.lock().unwrap() =
                Some(failure.clone().map_or_else(|| Ok(routine(&input)), Err));
            Some(())
        });
        answered.count()
    }
}

fn start(jobs: Jobs) -> (Engine, Jobs, Desk) {
    let desk = Desk::default();
    let devices = Headless::new().devices().with_workers(desk.clone());
    (game().with_jobs(jobs.clone()).start(devices).unwrap(), jobs, desk)
}

fn without_threads() -> (Engine, Jobs, Desk) {
    start(Jobs::on_main_thread(Duration::from_millis(4)))
}

#[derive(Serialize, Deserialize)]
struct Squares(u32);

impl PureJob for Squares {
    type Output = Vec<u32>;

    fn run(self) -> Vec<u32> {
        (0..self.0).map(|number| number * number).collect()
    }
}

#[test]
fn pure_jobs_go_to_the_workers_once_and_closures_stay() {
    let (mut engine, jobs, desk) = without_threads();
    let (mut job, mut slot, mut closure) =
        (jobs.run(Squares(4)), JobSlot::default(), jobs.spawn(|| 7));
    jobs.run_in(&mut slot, Squares(3));
    (0..3).for_each(|_| engine.frame(FRAME));
    assert_eq!((job.take(), slot.take(), closure.take()), (None, None, Some(Ok(7))));
    assert_eq!((desk.answer(None), job.take()), (2, None));
    engine.frame(FRAME);
    assert_eq!([job.take(), slot.take()], [Some(Ok(vec![0, 1, 4, 9])), Some(Ok(vec![0, 1, 4]))]);
    assert_eq!((jobs.pending(), slot.is_free()), (0, true));
}

#[test]
fn where_there_are_threads_nothing_is_serialised() {
    let (mut engine, jobs, desk) = start(Jobs::default());
    let mut job = jobs.run(Squares(2));
    engine.frame(FRAME);
    jobs.wait();
    engine.frame(FRAME);
    assert_eq!((job.take(), desk.0.lock().unwrap().len()), (Some(Ok(vec![0, 1])), 0));
}

#[test]
fn a_dropped_job_is_taken_back_from_the_workers() {
    let (mut engine, jobs, desk) = without_threads();
    let (dropped, _kept) = (jobs.run(Squares(1)), jobs.run(Squares(2)));
    engine.frame(FRAME);
    drop(dropped);
    assert_eq!(desk.answer(None), 1);
}

#[test]
fn a_crash_is_the_jobs_error_and_with_no_worker_it_runs_here() {
    let (mut engine, jobs, desk) = without_threads();
    let mut outcome = |failure| {
        let mut job = jobs.run(Squares(2));
        engine.frame(FRAME);
        desk.answer(Some(failure));
        engine.frame(FRAME);
        job.take().unwrap().map_err(|error| error.to_string())
    };
    assert_eq!(outcome(WorkerError::Crashed("panicked".into())), Err("the job panicked".into()));
    assert_eq!(outcome(WorkerError::Unavailable), Ok(vec![0, 1]));
}

#[test]
fn waiting_does_the_work_that_a_worker_has_not_finished() {
    let (mut engine, jobs, desk) = without_threads();
    let mut job = jobs.run(Squares(2));
    engine.frame(FRAME);
    jobs.wait();
    engine.frame(FRAME);
    assert_eq!((job.take(), desk.answer(None)), (Some(Ok(vec![0, 1])), 0));
}

#[test]
fn data_that_cannot_cross_is_an_error_that_names_the_job() {
    #[derive(Serialize, Deserialize)]
    #[serde(untagged)]
    enum Untagged {
        Number(u8),
    }
    impl PureJob for Untagged {
        type Output = u8;
        fn run(self) -> u8 {
            1
        }
    }
    let (mut engine, jobs, desk) = without_threads();
    let mut job = jobs.run(Untagged::Number(2));
    engine.frame(FRAME);
    desk.answer(None);
    engine.frame(FRAME);
    assert!(
        matches!(job.take(), Some(Err(JobError::Encoding { job, .. })) if job.ends_with("Untagged"))
    );
}

#[test]
fn an_input_that_refuses_to_be_serialised_is_run_here() {
    #[derive(Serialize, Deserialize)]
    enum Local {
        #[serde(skip)]
        Only(u8),
    }
    impl PureJob for Local {
        type Output = u8;
        fn run(self) -> u8 {
            let Self::Only(number) = self;
            number
        }
    }
    let (mut engine, jobs, desk) = without_threads();
    let mut job = jobs.run(Local::Only(5));
    engine.frame(FRAME);
    assert_eq!((job.take(), desk.answer(None)), (Some(Ok(5)), 0));
}

#[test]
fn the_workers_are_fed_even_when_the_frames_share_is_spent() {
    let (mut engine, jobs, desk) = start(Jobs::on_main_thread(Duration::ZERO));
    let _held = ([jobs.spawn(|| ()), jobs.spawn(|| ())], [1, 2, 3].map(|it| jobs.run(Squares(it))));
    engine.frame(FRAME);
    assert_eq!((desk.answer(None), jobs.pending()), (3, 4));
}
