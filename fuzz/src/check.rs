//! Running a program everywhere, and comparing.

use std::collections::HashMap;
use std::fmt::Debug;
use std::sync::Arc;
use std::time::Duration;

use warpweft_ecs::Threads;

use crate::Program;
use crate::catalog::Kinds;
use crate::language::{Cast, Op};
use crate::model::Model;
use crate::peer::{Peer, SHARED};
use crate::subject::Subject;
use crate::trace::{Census, Seen, Sighting};
use crate::twin::{Past, Record};

const THREADS: usize = 3;

/// A program is cut short after this many operations, or once this many rows and observations have
/// been compared.
const OPERATIONS: usize = 256;
const BUDGET: usize = 8_000;

/// How many living entities are looked up by handle after an operation, at most. Which ones varies.
const LOOK_UPS: usize = 24;

/// Checks programs. It keeps a pool of threads, and nothing else, from one to the next.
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
    /// Runs a program on a world with one thread, a world with several, the model and hecs.
    /// Then it runs what survived the restores on a world that is never restored.
    ///
    /// # Panics
    /// At the first disagreement, naming the operation and what differed.
    pub fn check(&self, program: &Program) {
        let mut trial = Trial {
            model: Model::new(program.scheduled),
            peer: Peer::default(),
            past: Past::default(),
            checksums: Default::default(),
            subjects: [("one thread", Threads::single()), ("several threads", self.pool.clone())]
                .map(|(name, threads)| (name, Subject::new(threads, program.scheduled))),
        };
        let mut cast = Arc::new(trial.model.cast(0));
        let mut compared = 0;
        for op in program.operations.iter().flat_map(|operation| operation.ops()).take(OPERATIONS) {
            let moment = Moment { turn: cast.turn, op, reference: "the model" };
            let seen = trial.run(moment, &cast);
            let next = Arc::new(trial.model.cast(cast.turn + 1));
            let rows = trial.inspect(moment, &next);
            compared += seen.len() + rows.len();
            let checksum = trial.checksum(moment);
            trial.past.note(op, &cast, Record::new(seen, rows, checksum));
            cast = next;
            if compared > BUDGET {
                break;
            }
        }
        trial.subjects.into_iter().for_each(|(_, subject)| subject.finish());
        trial.past.check(program.scheduled);
    }
}

struct Trial {
    model: Model,
    peer: Peer,
    past: Past,
    /// The checksum of each covered state so far, by a hash of that state, and the other way round.
    checksums: [HashMap<u64, u64>; 2],
    subjects: [(&'static str, Subject); 2],
}

/// Each method returns what the worlds and the model agreed on.
impl Trial {
    /// Makes an operation, and compares what it shows.
    fn run(&mut self, moment: Moment, cast: &Arc<Cast>) -> Vec<Seen> {
        let traces =
            self.subjects.each_mut().map(|(name, subject)| (*name, subject.run(moment.op, cast)));
        let interrupted = match traces[0].1[..] {
            [Seen::Interrupted(done), ..] => Some(done),
            _ => None,
        };
        let expected = self.model.run(moment.op, cast, interrupted);
        for (name, trace) in &traces {
            moment.compare("observation", name, trace, &expected);
        }
        expected
    }

    /// Compares the state that an operation has left.
    fn inspect(&mut self, moment: Moment, cast: &Cast) -> Vec<Sighting> {
        let Census { rows, totals } = self.model.census();
        let stride = rows.len() / LOOK_UPS + 1;
        let living = rows.iter().skip(cast.turn as usize % stride).step_by(stride);
        let absent = cast.stale.iter().chain(&cast.unborn).map(|&entity| (entity, None));
        let look_ups = Vec::from_iter(living.map(|&(at, values)| (at, Some(values))).chain(absent));

        for (name, subject) in &self.subjects {
            let census = subject.census();
            moment.compare("row", name, &census.rows, &rows);
            moment.compare("totals", name, &[&census.totals], &[&totals]);
            let found = look_ups.iter().map(|&(entity, _)| (entity, subject.look_up(entity)));
            moment.compare("look-up", name, &Vec::from_iter(found), &look_ups);
        }

        // The rows are by now known to be the worlds' own.
        self.model.take_journal().into_iter().for_each(|step| self.peer.follow(step));
        let kinds =
            rows.iter().map(|(entity, values)| (*entity, Kinds::present_in(values).and(SHARED)));
        let mut structure = Vec::from_iter(kinds);
        structure.sort();
        moment.compare("entity", "hecs", &self.peer.structure(), &structure);
        rows
    }

    /// Two moments of a program must have one checksum exactly when they have one covered state.
    fn checksum(&mut self, moment: Moment) -> u64 {
        let state = self.model.fingerprint();
        let [by_state, by_checksum] = &mut self.checksums;
        for (name, subject) in &self.subjects {
            let checksum = subject.checksum();
            let (usual, owner) = (
                by_state.entry(state).or_insert(checksum),
                by_checksum.entry(checksum).or_insert(state),
            );
            moment.compare("checksum and state", name, &[checksum, state], &[*usual, *owner]);
        }
        by_state[&state]
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub(crate) turn: u32,
    pub(crate) op: Op,
    /// Whose word is taken.
    pub(crate) reference: &'static str,
}

impl Moment {
    pub(crate) fn compare<T: PartialEq + Debug>(
        self,
        what: &str,
        who: &str,
        found: &[T],
        expected: &[T],
    ) {
        if found != expected {
            let Self { turn, op, reference } = self;
            let at = found.iter().zip(expected).take_while(|(ours, theirs)| ours == theirs).count();
            let [found, expected] = [found, expected]
                .map(|list| list.get(at).map_or("nothing".into(), |item| format!("{item:?}")));
            panic!(
                "operation {turn}, {op:?}: {what} {at} differs\n{who}: {found}\n{reference}: {expected}"
            );
        }
    }
}
