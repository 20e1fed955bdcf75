//! What a world should do, in plain collections, with no cache, batch or thread.
//!
//! All of its state is `Clone`, so the model of a checkpoint is a copy.

mod actions;
mod checkpoints;
mod events;
mod guard;
mod hooks;
mod observers;
mod prefabs;
mod presentation;
mod snapshots;
mod states;
mod store;
mod systems;
mod walks;

use std::collections::BTreeMap;
use std::mem;
use std::rc::Rc;
use std::sync::Arc;

use warpweft_ecs::ChildOf;

pub(crate) use store::{Row, Tick};

use crate::catalog::{Kinds, Piece, QueryId, Resources, Scan};
use crate::language::{
    Action, Beat, Bulk, Cast, Edit, Op, Queue, RESPONSES, SHIFTS, SLOTS, SYSTEMS, Slot, Source,
    Tour,
};
use crate::ledger::Fuse;
use crate::peer::Step;
use crate::trace::{Census, Seen, Totals};
use actions::Queued;
use events::{Events, Reader};
use guard::Guard;
use observers::Observers;
use prefabs::Prefab;
use presentation::{Audience, Timeline};
use snapshots::File;
use states::Machine;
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
    /// Whether the loose queue may hold ids, which bars a checkpoint.
    claimed: bool,
    /// When each cached query last ran.
    cached: BTreeMap<QueryId, Tick>,
    watchers: BTreeMap<QueryId, Tick>,
    scans: BTreeMap<Scan, Tick>,
    systems: Vec<System>,
    scheduled: bool,
    fuse: Option<Fuse>,
    resources: Resources,
    machine: Option<Machine>,
    /// The program puts these two back when it restores, as it does the ids of its observers.
    prefab: Option<Rc<Prefab>>,
    file: Option<Rc<File>>,
    observers: Observers,
    timeline: Timeline,
    audience: Audience,
    slots: [Option<Box<Model>>; SLOTS],
    /// The turn of each save in this world's past.
    lineage: Vec<u32>,
    /// The rest belong to the operation that is under way.
    cast: Arc<Cast>,
    responses: usize,
    shifts: usize,
    seen: Vec<Seen>,
    heard: Vec<Seen>,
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
            scans: BTreeMap::new(),
            systems: Vec::new(),
            scheduled,
            fuse: None,
            claimed: false,
            resources: Resources::default(),
            machine: None,
            prefab: None,
            file: None,
            observers: Observers::default(),
            timeline: Timeline::default(),
            audience: Audience::default(),
            slots: Default::default(),
            lineage: Vec::new(),
            cast: Arc::default(),
            responses: 0,
            shifts: 0,
            seen: Vec::new(),
            heard: Vec::new(),
        }
    }

    /// Makes one operation, and returns what it should show.
    ///
    /// How far a query-wide change gets before a panic is not promised, so that alone is told to the
    /// model, as `interrupted`.
    pub(crate) fn run(
        &mut self,
        op: Op,
        cast: &Arc<Cast>,
        interrupted: Option<usize>,
    ) -> Vec<Seen> {
        (self.cast, self.responses, self.shifts) = (cast.clone(), RESPONSES, SHIFTS);
        match op {
            Op::Direct(edit) => self.seen = self.direct(edit, cast, SYSTEMS),
            Op::Defer(queue, edit) => self.defer_to(queue, &[edit], cast),
            Op::DeferAndApply(queue, edits) => {
                self.defer_to(queue, &edits, cast);
                self.apply_queue(queue);
            }
            Op::Apply(queue) => self.apply_queue(queue),
            Op::DropQueue => {
                self.claimed = false;
                let tokens = self.loose_queue.drain(..).map(|queued| queued.tokens()).sum();
                self.seen = vec![Seen::Outcome(self.drop_tokens(tokens))];
            }
            Op::Arm(fuse) => self.fuse = Some(fuse),
            Op::Defuse => self.fuse = None,
            Op::Sabotage(sweep, _) => {
                self.fuse = None;
                let limit = interrupted.unwrap_or(usize::MAX);
                let value = cast.command(Action::Bulk(Bulk::Sweep(sweep)), SYSTEMS, 0).value;
                let outcome = self.sweep(sweep, value, limit);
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
            Op::OpenCursor(cursor) => self.events.register(Reader::Cursor(cursor)),
            Op::DropCursor(cursor) => self.drop_cursor(cursor),
            Op::ClearEvents => self.events.clear(),
            Op::EventCapacity(capacity) => self.events.capacity = capacity,
            Op::AddSystem(script) => self.add_system(script),
            Op::Switch(pick, switch) => self.switch(pick, switch),
            Op::Step(phase) => self.step(phase, cast),
            Op::Strict(strict) => self.guard.strict = strict,
            Op::Observe(observer) => self.observers.add(observer),
            Op::Removals(watched, usage) => self.use_removals(watched, usage),
            Op::Save(copying) => self.seen = vec![Seen::Outcome(self.save(copying.slot))],
            Op::Restore(copying) => {
                let outcome = self.restore(copying);
                self.seen.push(Seen::Outcome(outcome));
            }
            Op::DropCheckpoint(Slot(slot)) => (self.slots[slot], self.fuse) = (None, None),
            Op::Beat(beat) => self.beat(beat),
            Op::Scan(bits) => Scan::among(bits).for_each(|it| self.scan(it, cast.values(SYSTEMS))),
            Op::DropPrefab => self.prefab = None,
            Op::Export(export) => self.seen = vec![Seen::Outcome(self.export(export, cast))],
            Op::Load => self.seen = vec![Seen::Outcome(self.load())],
            Op::Join(slot) => self.seen = vec![Seen::Outcome(self.join(slot))],
            Op::ForgetScans => self.scans.clear(),
            Op::KeepPrefab(root, abroad) => {
                self.seen = vec![Seen::Outcome(self.keep_prefab(cast.ends(root)[0], abroad))];
            }
        }
        self.seen.append(&mut self.heard);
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
        self.claimed |= matches!(queue, Queue::Loose);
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
            self.claimed = false;
            self.apply_all(loose, None);
        }
        self.flush();
    }

    fn apply_all(&mut self, queue: Vec<Queued>, system: Option<usize>) {
        self.guard.running = Some(system);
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

    fn drop_cursor(&mut self, cursor: usize) {
        self.everywhen(|model| model.events.unregister(Reader::Cursor(cursor)));
    }

    fn beat(&mut self, beat: Beat) {
        self.publish();
        self.timeline.beat(beat);
        let Self { timeline, audience, seen, .. } = self;
        if let Some(step) = beat.confirms.and_then(|lag| timeline.step.checked_sub(lag)) {
            audience.confirmed_below = audience.confirmed_below.max(step + 1);
        }
        seen.extend(beat.listening.into_iter().flat_map(|how| audience.listen(timeline, how)));
    }

    fn publish(&mut self) {
        self.timeline.publish();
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
        self.claimed |= !self.loose_queue.is_empty();
    }

    fn scan(&mut self, scan: Scan, value: u32) {
        let now = self.store.reader_tick();
        let since = self.scans.insert(scan, now).unwrap_or(0);
        for entity in self.store.select(|row| scan.matches(row, since)) {
            let row = self.store.rows.get_mut(&entity).expect("a match is alive");
            self.seen.push(Seen::Row((entity, scan.visit_row(row, value, now))));
        }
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
            tangled: self.observers.observed().len() > 0
                || self.store.rows.values().any(|row| row.has(ChildOf::KIND)),
            keeps_audience: std::array::from_fn(|slot| self.keeps_audience(Slot(slot))),
        }
    }

    pub(crate) fn census(&self) -> Census {
        let Store { rows, tables, .. } = &self.store;
        let kinds = Vec::from_iter(rows.values().map(Row::kinds));
        let count = |among: Kinds| kinds.iter().map(|has| has.and(among).len()).sum::<usize>();
        let saved = self.slots.iter().flatten().flat_map(|saved| saved.store.rows.values());
        let keepers = self.slots.iter().flatten().map(Box::as_ref).chain([self]);
        let prefabs = keepers.flat_map(|model| &model.prefab);
        let prefabs = BTreeMap::from_iter(prefabs.map(|it| (Rc::as_ptr(it), it.tokens())));
        let totals = Totals {
            entities: rows.len(),
            tables: tables.len(),
            rows: rows.len() + count(Kinds::SPARSE),
            pending_commands: self.waiting().map(Queued::len).sum(),
            failures: self.guard.failures,
            step: self.timeline.step,
            resources: self.resources,
            mode: self.machine.map(|machine| machine.current),
            undropped: count(Kinds::OWNED)
                + prefabs.values().sum::<usize>()
                + self.waiting().map(Queued::tokens).sum::<usize>()
                + saved.map(|row| row.kinds().tokens()).sum::<usize>(),
        };
        let sight = |entity| (entity, rows[&entity].values(Kinds::ALL));
        Census { rows: self.store.walk_order().map(sight).collect(), totals }
    }

    /// The structural changes that have been asked for since the last call.
    pub(crate) fn take_journal(&mut self) -> Vec<Step> {
        mem::take(&mut self.store.journal)
    }
}
