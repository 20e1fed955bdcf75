//! A second check of restores and late joins, with no model: the operations that survive them are made on a world
//! that never leaves, which must show the same.

use std::rc::Rc;
use std::sync::Arc;

use warpweft_ecs::Threads;

use crate::catalog::{Piece, QueryId, Scrap, WatchedId};
use crate::check::Moment;
use crate::language::{Beat, CURSORS, Cast, Copying, Op, SLOTS, Usage};
use crate::subject::Subject;
use crate::trace::{Seen, Sighting};

/// An operation for the twin to make.
struct Entry {
    op: Op,
    cast: Arc<Cast>,
    expected: Option<Record>,
}

/// What an operation showed and left, less what a restore does not bring back.
pub(crate) struct Record {
    seen: Vec<Seen>,
    rows: Vec<Sighting>,
    checksum: u64,
}

impl Record {
    pub(crate) fn new(mut seen: Vec<Seen>, mut rows: Vec<Sighting>, checksum: u64) -> Self {
        // A fault is reported only the first time, which may have been in a discarded future.
        seen.retain(|seen| !matches!(seen, Seen::Reported(_)));
        for (_, values) in &mut rows {
            values[Scrap::KIND] = None;
        }
        for seen in &mut seen {
            if let Seen::Row((_, values)) = seen {
                values[Scrap::KIND] = None;
            }
        }
        Self { seen, rows, checksum }
    }
}

/// The past of a world that is restored now and then.
#[derive(Default)]
pub(crate) struct Past {
    entries: Vec<Rc<Entry>>,
    /// Every operation so far that a restore does not undo.
    lasting: Vec<Op>,
    /// For each checkpoint: the entries, and how many lasting operations there had been.
    saved: [(Vec<Rc<Entry>>, usize); SLOTS],
    restored: bool,
}

impl Past {
    pub(crate) fn note(&mut self, op: Op, cast: &Arc<Cast>, mut record: Record) {
        let entry = |op, expected| Rc::new(Entry { op, cast: cast.clone(), expected });
        let succeeded = matches!(record.seen.last(), Some(Seen::Outcome(Ok(_))));
        self.lasting.extend(op.lasting_part());
        let stand_in = match op {
            Op::Save(Copying { slot, .. }) if succeeded => {
                self.entries.push(entry(Op::Defuse, None));
                self.saved[slot.0] = (self.entries.clone(), self.lasting.len());
                return;
            }
            Op::Restore(Copying { slot, .. }) | Op::Join(slot) if succeeded => {
                let joined = matches!(op, Op::Join(_));
                if joined || slot.is_scoped() {
                    self.lasting.extend((0..CURSORS).map(Op::DropCursor));
                    self.lasting.extend(WatchedId::all().map(|id| Op::Removals(id, Usage::Drop)));
                }
                let (entries, known) = &self.saved[slot.0];
                let ops = self.lasting[*known..]
                    .iter()
                    .copied()
                    .chain(QueryId::all().map(Op::Forget))
                    .chain([Op::ForgetScans])
                    .chain([Op::Defuse, Op::DropPrefab].into_iter().filter(|_| joined));
                self.entries =
                    entries.iter().cloned().chain(ops.map(|op| entry(op, None))).collect();
                self.restored = true;
                Op::Defuse
            }
            Op::Save(_) | Op::Restore(_) | Op::Join(_) | Op::DropCheckpoint(_) => Op::Defuse,
            Op::Beat(beat) => Op::Beat(Beat { listening: None, ..beat }),
            _ => return self.entries.push(entry(op, Some(record))),
        };
        record.seen.retain(|seen| matches!(seen, Seen::Returned(_)));
        self.entries.push(entry(stand_in, Some(record)));
    }

    /// # Panics
    /// If a new world that makes the surviving operations differs after any.
    pub(crate) fn check(self, scheduled: bool) {
        if !self.restored {
            return;
        }
        let mut twin = Subject::new(Threads::single(), scheduled);
        for Entry { op, cast, expected } in self.entries.iter().map(Rc::as_ref) {
            let seen = twin.run(*op, cast);
            let Some(expected) = expected else { continue };
            let found = Record::new(seen, twin.census().rows, twin.checksum());
            let moment = Moment { turn: cast.turn, op: *op, reference: "the restored world" };
            moment.compare("observation", "the twin", &found.seen, &expected.seen);
            moment.compare("row", "the twin", &found.rows, &expected.rows);
            moment.compare("checksum", "the twin", &[found.checksum], &[expected.checksum]);
        }
        twin.finish();
    }
}
