use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Barrier, mpsc};
use std::thread;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use warpweft_runtime::{Engine, JobError, JobSlot, Jobs, PureJob};

use crate::{FRAME, failures, game, start};

const BUDGET: Duration = Duration::from_millis(4);

fn both_kinds() -> [(Engine, Jobs); 2] {
    [Jobs::default(), Jobs::on_main_thread(BUDGET)]
        .map(|jobs| (start(game().with_jobs(jobs.clone())).0, jobs))
}

#[test]
fn a_result_arrives_once_and_on_a_later_frame_however_soon_it_is_ready() {
    for (mut engine, jobs) in both_kinds() {
        let mut job = jobs.spawn(|| 7);
        jobs.wait();
        assert_eq!((job.take(), jobs.pending()), (None, 1));
        engine.frame(FRAME);
        assert_eq!([job.take(), job.take()], [Some(Ok(7)), None]);
        assert_eq!(jobs.pending(), 0);
    }
}

#[test]
fn frames_go_on_while_a_job_runs_on_another_thread() {
    let [(mut engine, jobs), _] = both_kinds();
    let (release, released) = mpsc::channel();
    let mut job = jobs.spawn(move || released.recv().map(|()| thread::current().id()));
    (0..3).for_each(|_| engine.frame(FRAME));
    assert!(job.take().is_none());
    release.send(()).unwrap();
    jobs.wait();
    engine.frame(FRAME);
    assert_ne!(job.take().unwrap().unwrap().unwrap(), thread::current().id());
}

#[test]
fn a_job_that_panics_gives_an_error_and_spares_the_pool() {
    for (mut engine, jobs) in both_kinds() {
        let (mut broken, mut sound) = (jobs.spawn(|| panic!("no paint")), jobs.spawn(|| 1));
        jobs.wait();
        engine.frame(FRAME);
        let Some(Err::<(), _>(error)) = broken.take() else { panic!("an error was expected") };
        assert_eq!(
            (error.to_string(), sound.take()),
            ("the job panicked: no paint".into(), Some(Ok(1)))
        );
    }
}

#[test]
fn dropping_a_job_that_has_not_started_cancels_it() {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for jobs in [Jobs::on_pool(one_thread), Jobs::on_main_thread(BUDGET)] {
        let ((release, released), runs) = (mpsc::channel::<()>(), Arc::new(AtomicU32::new(0)));
        let count = |runs: Arc<AtomicU32>| move || runs.fetch_add(1, Relaxed);
        let _blocker = jobs.spawn(move || released.recv());
        drop(jobs.spawn(count(runs.clone())));
        let _last = jobs.spawn(count(runs.clone()));
        drop(release);
        jobs.wait();
        assert_eq!(runs.load(Relaxed), 1);
    }
}

#[test]
fn waiting_covers_the_jobs_that_jobs_start() {
    for (mut engine, jobs) in both_kinds() {
        let inner = jobs.clone();
        let mut outer = jobs.spawn(move || inner.spawn(|| 5));
        jobs.wait();
        engine.frame(FRAME);
        assert_eq!(outer.take().unwrap().unwrap().take(), Some(Ok(5)));
    }
}

#[test]
fn on_the_main_thread_jobs_stop_for_the_frame_once_4_ms_are_spent() {
    let jobs = Jobs::on_main_thread(BUDGET);
    let (mut engine, probe) = start(game().with_jobs(jobs.clone()));
    let _handles = [1, 2, 2, 9, 1, 1].map(|millis| {
        let probe = probe.clone();
        jobs.spawn(move || probe.advance(Duration::from_millis(millis)))
    });
    let left = [(); 3].map(|()| {
        engine.frame(FRAME);
        jobs.pending()
    });
    assert_eq!(left, [3, 2, 0]);
}

#[test]
fn with_no_end_to_the_budget_a_frame_runs_the_jobs_that_were_there_when_it_started() {
    let jobs = Jobs::on_main_thread(Duration::MAX);
    let (mut engine, inner) = (start(game().with_jobs(jobs.clone())).0, jobs.clone());
    let _handles = (jobs.spawn(move || inner.spawn(|| ())), jobs.spawn(|| ()));
    engine.frame(FRAME);
    assert_eq!((jobs.pending(), failures(&engine)), (1, vec![]));
}

#[test]
fn a_result_goes_with_its_handle_and_its_destructor_may_use_the_pool() {
    struct Parting(Jobs, mpsc::Sender<usize>);
    impl Drop for Parting {
        fn drop(&mut self) {
            self.1.send(self.0.pending()).unwrap();
        }
    }
    for jobs in [Jobs::default(), Jobs::on_main_thread(BUDGET)] {
        let (sender, dropped) = mpsc::channel();
        let result = Parting(jobs.clone(), sender);
        let job = jobs.spawn(move || result);
        jobs.wait();
        drop(job);
        assert_eq!(dropped.try_recv(), Ok(1));
    }
}

#[test]
fn a_result_whose_handle_went_while_it_ran_is_dropped_by_the_job_even_if_that_panics() {
    struct Touchy(mpsc::Sender<()>);
    impl Drop for Touchy {
        fn drop(&mut self) {
            self.0.send(()).unwrap();
            panic!("dropped");
        }
    }
    let [(mut engine, jobs), _] = both_kinds();
    let [(tell, told), (release, released)] = [(); 2].map(|()| mpsc::channel());
    let job = jobs.spawn(move || {
        tell.send(()).unwrap();
        released.recv().map(|()| Touchy(tell))
    });
    told.recv().unwrap();
    drop(job);
    release.send(()).unwrap();
    jobs.wait();
    let was_dropped = told.try_recv().is_ok();
    engine.frame(FRAME);
    assert_eq!((was_dropped, jobs.pending(), failures(&engine)), (true, 0, vec![]));
}

#[derive(Serialize, Deserialize)]
struct Halve(u32);

impl PureJob for Halve {
    type Output = u32;

    fn run(self) -> u32 {
        assert!(self.0.is_multiple_of(2), "it is odd");
        self.0 / 2
    }
}

#[test]
fn a_slot_runs_job_after_job_with_no_allocation() {
    for (mut engine, jobs) in both_kinds() {
        let mut slots: [JobSlot<Halve>; 3] = Default::default();
        let mut round = |number: u32| {
            slots.iter_mut().for_each(|slot| jobs.run_in(slot, Halve(2 * number)));
            jobs.wait();
            assert!(slots.iter_mut().all(|slot| !slot.is_free() && slot.take().is_none()));
            engine.frame(FRAME);
            assert!(slots.iter_mut().all(|slot| slot.take() == Some(Ok(number)) && slot.is_free()));
        };
        (0..3).for_each(&mut round);
        assert_eq!(allocation_counter::measure(|| (3..200).for_each(round)).count_total, 0);
    }
}

#[test]
fn a_slot_outlives_jobs_that_fail_are_cancelled_or_are_replaced() {
    for (mut engine, jobs) in both_kinds() {
        let mut slot = JobSlot::default();
        let mut finish = |slot: &mut JobSlot<Halve>| {
            jobs.wait();
            engine.frame(FRAME);
            (slot.take(), slot.is_free())
        };
        jobs.run_in(&mut slot, Halve(3));
        assert!(matches!(finish(&mut slot), (Some(Err(JobError::Panicked { .. })), true)));
        jobs.run_in(&mut slot, Halve(4));
        slot.cancel();
        assert_eq!(finish(&mut slot), (None, true));
        jobs.run_in(&mut slot, Halve(6));
        jobs.run_in(&mut slot, Halve(8));
        assert_eq!(finish(&mut slot), (Some(Ok(4)), true));
    }
}

#[test]
fn threads_that_wait_for_slots_run_other_jobs_side_by_side() {
    let jobs = Jobs::on_pool(rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap());
    let mut slot = JobSlot::default();
    jobs.run_in(&mut slot, Halve(2));
    jobs.wait();

    let (mut engine, (send, receive)) = (start(game().with_jobs(jobs.clone())).0, mpsc::channel());
    let mut listener = jobs.spawn(move || receive.recv_timeout(Duration::from_secs(60)));
    let _speaker = jobs.spawn(move || send.send(9));
    jobs.wait();
    engine.frame(FRAME);
    assert_eq!(listener.take(), Some(Ok(Ok(9))));
}

/// Whether a signal comes while jobs keep being started in a slot.
fn comes_while_slots_are_in_use(jobs: &Jobs, signal: &mpsc::Receiver<()>) -> bool {
    let mut slot = JobSlot::default();
    (0..600).any(|_| {
        jobs.run_in(&mut slot, Halve(2));
        signal.recv_timeout(Duration::from_millis(100)).is_ok()
    })
}

#[test]
fn slots_leave_a_shared_pool_free_for_the_games_own_work() {
    let pool = Arc::new(rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap());
    let (jobs, (done, signal)) = (Jobs::on_pool(pool.clone()), mpsc::channel());
    jobs.run_in(&mut JobSlot::default(), Halve(2));
    pool.spawn(move || done.send(()).unwrap());
    assert!(comes_while_slots_are_in_use(&jobs, &signal));
}

#[test]
fn slots_do_not_hold_up_a_job_that_has_spread_over_the_pool() {
    let jobs = Jobs::on_pool(rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap());
    let (done, signal) = mpsc::channel();
    let with_main = Arc::new(Barrier::new(2));
    let with_job = with_main.clone();
    // The barriers make each thread take a half from the other, and leave the second idle in a `join`.
    let _job = jobs.spawn(move || {
        let (outer, inner) = (Barrier::new(2), Barrier::new(2));
        let innermost = || [inner.wait(), with_job.wait(), with_job.wait()];
        rayon::join(|| outer.wait(), || (outer.wait(), rayon::join(|| inner.wait(), innermost)));
        done.send(())
    });
    with_main.wait();
    let mut slot = JobSlot::default();
    jobs.run_in(&mut slot, Halve(2));
    let (ran, has_run) = mpsc::channel();
    let _next = jobs.spawn(move || ran.send(()));
    has_run.recv().unwrap();
    with_main.wait();
    assert!(comes_while_slots_are_in_use(&jobs, &signal));
}

#[test]
fn threads_that_wait_for_slots_finish_their_jobs_and_end_with_the_pool() {
    let (ended, endings) = mpsc::channel();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3);
    let jobs = Jobs::on_pool(pool.exit_handler(move |_| _ = ended.send(())).build().unwrap());
    let (ran, has_run) = mpsc::channel();
    jobs.run_in(&mut JobSlot::default(), Halve(2));
    let _last = jobs.spawn(move || ran.send(()));
    drop(jobs);
    assert_eq!((endings.iter().count(), has_run.try_recv()), (3, Ok(())));
}
