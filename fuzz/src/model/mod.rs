//! What a world should do, in plain collections, with no cache, batch or thread.
//!
//! All of its state is `Clone`, so the model of a checkpoint is a copy.

mod actions;
mod events;
mod guard;
mod store;
mod systems;
mod walks;

use std::collections::BTreeMap;
use std::mem;

pub(crate) use store::{Row, Tick};

use crate::catalog::{Kinds, QueryId};
use crate::language::{Cast, Edit, Op, Queue, SYSTEMS, Source, Tour};
use crate::ledger::Fuse;
use crate::peer::Step;
use crate::trace::{Census, Seen, Totals};
use actions::Queued;
use events::{Events, Reader};
use guard::Guard;
use store::Store;
use systems::System;
use walks::Run;

/// How many stale handles a program can name, and how many reserved or upcoming ones.
const HANDLES: usize = 8;

#[derive(Clone)]
pub(crate) struct Model {
    store: Store,
    events: Events,
    guard: Guard,
    world_queue: Vec<Queued>,
    loose_queue: Vec<Queued>,
    /// When each cached query last ran.
    cached: BTreeMap<QueryId, Tick>,
    watchers: BTreeMap<QueryId, Tick>,
    systems: Vec<System>,
    scheduled: bool,
    fuse: Option<Fuse>,
    seen: Vec<Seen>,
}

impl Model {
    pub(crate) fn new(scheduled: bool) -> Self {
        Self {
            store: Store::new(),
            events: Events::new(),
            guard: Guard::default(),
            world_queue: Vec::new(),
            loose_queue: Vec::new(),
            cached: BTreeMap::new(),
            watchers: BTreeMap::new(),
            systems: Vec::new(),
            scheduled,
            fuse: None,
            seen: Vec::new(),
        }
    }

    /// Makes one operation, and returns what it should show.
    ///
    /// How far a query-wide change gets before a panic is not promised, so that alone is told to the
    /// model, as `interrupted`.
    pub(crate) fn run(&mut self, op: Op, cast: &Cast, interrupted: Option<usize>) -> Vec<Seen> {
        match op {
            Op::Direct(edit) => self.seen = self.direct(edit, cast, SYSTEMS),
            Op::Defer(queue, edit) => self.defer_to(queue, &[edit], cast),
            Op::DeferAndApply(queue, edits) => {
                self.defer_to(queue, &edits, cast);
                self.apply_queue(queue);
            }
            Op::Apply(queue) => self.apply_queue(queue),
            Op::DropQueue => {
                let tokens = self.loose_queue.drain(..).map(|queued| queued.tokens()).sum();
                self.seen = vec![Seen::Outcome(self.drop_tokens(tokens))];
            }
            Op::Arm(fuse) => self.fuse = Some(fuse),
            Op::Sabotage(sweep, _) => {
                self.fuse = None;
                let limit = interrupted.unwrap_or(usize::MAX);
                let outcome = self.sweep(sweep, cast.values(SYSTEMS), limit);
                self.seen.push(interrupted.map_or(Seen::Outcome(outcome), Seen::Interrupted));
            }
            Op::Walk(query, source, tour) => self.walk(query, source, tour, cast),
            Op::Watch(bits) => QueryId::among(bits).for_each(|query| {
                let since = self.watchers.insert(query, self.store.reader_tick()).unwrap_or(0);
                self.seen.extend(self.store.read_all(query, since));
            }),
            Op::Stripe => {
                self.seen = self.run(Op::Watch(u32::MAX), cast, None);
                cast.stripes(SYSTEMS).for_each(|write| _ = self.apply(write, None));
            }
            Op::Forget(query) => _ = (self.cached.remove(&query), self.watchers.remove(&query)),
            Op::Publish => self.publish(),
            Op::Read(cursor, reading) => {
                self.events.register(Reader::Cursor(cursor));
                self.events.read(Reader::Cursor(cursor), reading, &mut self.seen);
            }
            Op::DropCursor(cursor) => self.events.unregister(Reader::Cursor(cursor)),
            Op::ClearEvents => self.events.clear(),
            Op::EventCapacity(capacity) => self.events.capacity = capacity,
            Op::AddSystem(script) => self.add_system(script),
            Op::Switch(pick, switch) => self.switch(pick, switch),
            Op::Step(phase) => self.step(phase, cast),
            Op::Strict(strict) => self.guard.strict = strict,
        }
        self.seen.extend(self.guard.drain());
        mem::take(&mut self.seen)
    }

    fn direct(&mut self, edit: Edit, cast: &Cast, author: usize) -> Vec<Seen> {
        let commands = cast.commands(edit, author).into_iter();
        commands.map(|command| Seen::Outcome(self.apply(command, None))).collect()
    }

    fn defer(
        &mut self,
        edit: Edit,
        cast: &Cast,
        author: usize,
        seen: &mut Vec<Seen>,
    ) -> Vec<Queued> {
        let commands = cast.commands(edit, author).into_iter();
        let queue = Vec::from_iter(commands.map(|command| self.queued(command)));
        seen.extend(queue.iter().filter_map(|queued| queued.reserved).map(Seen::Reserved));
        queue
    }

    fn defer_to(&mut self, queue: Queue, edits: &[Edit], cast: &Cast) {
        let mut seen = Vec::new();
        for (&edit, author) in edits.iter().zip(SYSTEMS..) {
            let queued = self.defer(edit, cast, author, &mut seen);
            match queue {
                Queue::World => self.world_queue.extend(queued),
                Queue::Loose => self.loose_queue.extend(queued),
            }
        }
        self.seen.extend(seen);
    }

    fn apply_queue(&mut self, queue: Queue) {
        if let Queue::Loose = queue {
            let loose = mem::take(&mut self.loose_queue);
            self.apply_all(loose, None);
        }
        self.flush();
    }

    fn apply_all(&mut self, queue: Vec<Queued>, system: Option<usize>) {
        for Queued { command, reserved } in queue {
            if let Err(failure) = self.apply(command, reserved) {
                self.guard.report(system, failure);
            }
        }
    }

    fn flush(&mut self) {
        while !self.world_queue.is_empty() {
            let round = mem::take(&mut self.world_queue);
            self.apply_all(round, None);
        }
    }

    fn publish(&mut self) {
        if let Err(failure) = self.events.publish() {
            self.guard.report(None, failure);
        }
    }

    fn walk(&mut self, query: QueryId, source: Source, tour: Tour, cast: &Cast) {
        let now = self.store.reader_tick();
        let since = match source {
            Source::Cached => self.cached.insert(query, now).unwrap_or(0),
            Source::Exclusive => 0,
            Source::Shared => return self.seen.extend(self.store.read_all(query, 0)),
        };
        let haul = self.store.tour(Run { query, since, now }, tour, cast, SYSTEMS);
        self.seen.extend(haul.seen);
        self.loose_queue.extend(haul.commands);
    }

    fn waiting(&self) -> impl Iterator<Item = &Queued> {
        self.world_queue.iter().chain(&self.loose_queue)
    }

    /// The handles that the next operation can name.
    pub(crate) fn cast(&self, turn: u32) -> Cast {
        let reserved = self.waiting().filter_map(|queued| queued.reserved).take(HANDLES / 2);
        let upcoming = (0..HANDLES / 2).map(|later| self.store.ids.peek(later));
        Cast {
            turn,
            live: self.store.walk_order().collect(),
            stale: self.store.despawned.iter().rev().take(HANDLES).copied().collect(),
            unborn: reserved.chain(upcoming).collect(),
        }
    }

    pub(crate) fn census(&self) -> Census {
        let Store { rows, tables, .. } = &self.store;
        let kinds = Vec::from_iter(rows.values().map(Row::kinds));
        let count = |among: Kinds| kinds.iter().map(|has| has.and(among).len()).sum::<usize>();
        let totals = Totals {
            entities: rows.len(),
            tables: tables.len(),
            rows: rows.len() + count(Kinds::SPARSE),
            pending_commands: self.waiting().map(Queued::len).sum(),
            failures: self.guard.failures,
            undropped: count(Kinds::OWNED) + self.waiting().map(Queued::tokens).sum::<usize>(),
        };
        let sight = |entity| (entity, rows[&entity].values(Kinds::ALL));
        Census { rows: self.store.walk_order().map(sight).collect(), totals }
    }

    /// The structural changes that have been asked for since the last call.
    pub(crate) fn take_journal(&mut self) -> Vec<Step> {
        mem::take(&mut self.store.journal)
    }
}
