//! Running a scenario on one thread and on two, and comparing.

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
    /// Runs a scenario on a world with one thread, and on one that shares all that it can.
    ///
    /// # Panics
    /// At the first disagreement, naming the step and what differed.
    pub fn check(&self, scenario: &Scenario) {
        let mut serial = Subject::new(scenario, Threads::single());
        let mut threaded = Subject::new(scenario, self.pool.clone());
        for step in 0..scenario.setting.steps.len() {
            let expected = serial.step(step);
            if let Err(difference) = compare(&expected, &threaded.step(step)) {
                panic!("one thread and two differ after step {step}, at {difference}");
            }
            if expected.rows.len() > CROWD {
                break;
            }
        }
    }
}

/// Describes the first difference. The runs come first, since they name the system that strayed.
fn compare(expected: &Sight, found: &Sight) -> Result<(), String> {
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
    let Sight { failure, runs, rows, marks, resources, pings, pongs, reports } = expected;
    same("run (system, digest)", runs, &found.runs)?;
    same("row", rows, &found.rows)?;
    same("change mark", marks, &found.marks)?;
    same("resource", resources, &found.resources)?;
    same("ping", pings, &found.pings)?;
    same("pong", pongs, &found.pongs)?;
    same("report", reports, &found.reports)?;
    same("returned failure", failure.as_slice(), found.failure.as_slice())
}
