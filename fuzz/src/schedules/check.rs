//! Running a scenario on one thread and on two, straight and with restores, and comparing.

use std::fmt::Debug;
use std::time::Duration;

use warpweft_ecs::Threads;

use super::Scenario;
use super::sight::Sight;
use super::subject::Subject;

const THREADS: usize = 2;

/// A scenario is cut short once its world has this many entities.
const CROWD: usize = 2_000;

/// Checks scenarios. It keeps a pool of threads, and nothing else, from one to the next.
pub struct Checker {
    pool: Threads,
}

impl Default for Checker {
    fn default() -> Self {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(THREADS).build();
        let pool = Threads::pool(pool.expect("threads can be started"));
        Self { pool: pool.with_inline_below(Duration::ZERO) }
    }
}

impl Checker {
    /// Runs a scenario on a world with one thread, and on one that shares all that it can. If
    /// it has restores, a second world with one thread makes them, and so does the threaded one.
    ///
    /// # Panics
    /// At the first disagreement, naming the step and what differed.
    pub fn check(&self, scenario: &Scenario) {
        let mut reference = Subject::new(scenario, Threads::single());
        let mut expected = Vec::<Sight>::new();
        for step in 0..scenario.setting.steps.len() {
            if expected.last().is_none_or(|last| last.rows.len() <= CROWD) {
                expected.push(reference.step(step));
            }
        }
        if !scenario.setting.rewinds.is_empty() {
            follow(scenario, Threads::single(), &expected);
        }
        follow(scenario, self.pool.clone(), &expected);
    }
}

/// Runs a scenario with its restores. Each step must show what is `expected`, however often it is run.
fn follow(scenario: &Scenario, threads: Threads, expected: &[Sight]) {
    let count = threads.count();
    let (mut subject, rewinds) = (Subject::new(scenario, threads), &scenario.setting.rewinds);
    let play = |subject: &mut Subject<'_>, step, restores| {
        if rewinds.iter().any(|rewind| rewind.to == step) {
            subject.save(step);
        }
        if let Err(difference) = compare(&expected[step], &subject.step(step), restores > 0) {
            panic!(
                "step {step} differs on {count} threads after {restores} restores, at {difference}"
            );
        }
    };
    let mut restores = 0;
    for step in 0..expected.len() {
        play(&mut subject, step, restores);
        for rewind in rewinds.iter().filter(|rewind| rewind.after == step) {
            if let Some(seed) = rewind.detour {
                subject.restore(rewind.to);
                subject.stray(seed);
            }
            subject.restore(rewind.to);
            restores += 1;
            (rewind.to..=step).for_each(|again| play(&mut subject, again, restores));
        }
    }
}

/// Describes the first difference. The runs come first, since they name the system that strayed.
fn compare(expected: &Sight, found: &Sight, restored: bool) -> Result<(), String> {
    fn same<T: PartialEq + Debug>(what: &str, expected: &[T], found: &[T]) -> Result<(), String> {
        if expected == found {
            return Ok(());
        }
        let at = expected.iter().zip(found).take_while(|(ours, theirs)| ours == theirs).count();
        let [expected, found] = [expected, found]
            .map(|list| list.get(at).map_or("nothing".into(), |item| format!("{item:?}")));
        Err(format!("{what} {at}\nexpected: {expected}\nfound: {found}"))
    }

    // With no `..`, a new field does not compile until it is compared.
    let Sight { failure, runs, rows, marks, resources, pings, pongs, checksum, failures, reports } =
        expected;
    same("run (system, digest)", runs, &found.runs)?;
    same("row", rows, &found.rows)?;
    same("change mark", marks, &found.marks)?;
    same("resource", resources, &found.resources)?;
    same("ping", pings, &found.pings)?;
    same("pong", pongs, &found.pongs)?;
    same("checksum", &[*checksum], &[found.checksum])?;
    same("count of failures", &[*failures], &[found.failures])?;
    // A restore takes back no report.
    if !restored {
        same("report", reports, &found.reports)?;
    }
    same("returned failure", failure.as_slice(), found.failure.as_slice())
}
