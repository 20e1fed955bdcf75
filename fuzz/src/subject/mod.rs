//! A real world, with all that a program keeps beside it.

mod actions;
mod checkpoints;
mod observers;
mod snapshots;
mod systems;
mod walks;

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::sync::{Arc, Mutex};

use warpweft_ecs::{
    CommandQueue, Commands, Entity, Error, EventCursor, RuntimeQuery, State, Threads, World,
};

pub(crate) use observers::Listener;
pub(crate) use systems::Actor;
pub(crate) use walks::{Sink, Slicer, Visitor, by_rows, by_slices, read_all};

use crate::catalog::{
    Cached, Cue, Everything, Mode, Ping, QueryId, Removals, ResourceId, Scan, WatchedId, Watcher,
    look_up, runes,
};
use crate::language::{CURSORS, Cast, Edit, Op, Queue, SLOTS, SYSTEMS, Slot, Source, Tour, Usage};
use crate::ledger::{Ledger, catch_planted};
use crate::trace::{Census, Done, Failure, Fault, Seen, Totals, Values};
use checkpoints::Saved;
use observers::Stage;
use systems::Systems;

/// What a command needs beside the world.
#[derive(Clone, Default)]
pub(crate) struct Kit {
    ledger: Ledger,
    stage: Stage,
}

pub(crate) struct Subject {
    world: World,
    threads: Threads,
    scheduled: bool,
    /// The lasting part of every operation so far, for a late joiner to make again.
    setup: Vec<Op>,
    systems: Systems,
    queue: CommandQueue,
    cached: BTreeMap<QueryId, Cached>,
    watchers: BTreeMap<QueryId, Watcher>,
    scans: BTreeMap<Scan, RuntimeQuery>,
    cursors: [Option<EventCursor<Ping>>; CURSORS],
    removals: BTreeMap<WatchedId, Removals>,
    /// Presentation's reader.
    audience: EventCursor<Cue>,
    slots: [Saved; SLOTS],
    kit: Kit,
    /// What the error handler has been given in this operation, and ever.
    reported: Arc<Mutex<Vec<Fault>>>,
    known_faults: BTreeSet<Fault>,
    seen: Vec<Seen>,
}

impl Subject {
    pub(crate) fn new(threads: Threads, scheduled: bool) -> Self {
        Self::with_kit(threads, scheduled, Kit::default())
    }

    fn with_kit(threads: Threads, scheduled: bool, kit: Kit) -> Self {
        let mut world = World::new();
        world.set_threads(threads.clone());
        let reported = Arc::new(Mutex::new(Vec::new()));
        let inbox = reported.clone();
        world.set_error_handler(move |report| inbox.lock().unwrap().push(report.into()));
        Self {
            systems: Systems::new(&mut world, scheduled),
            audience: EventCursor::new(&mut world),
            world,
            threads,
            scheduled,
            setup: Vec::new(),
            queue: CommandQueue::new(),
            cached: BTreeMap::new(),
            watchers: BTreeMap::new(),
            scans: BTreeMap::new(),
            cursors: Default::default(),
            removals: BTreeMap::new(),
            slots: std::array::from_fn(|slot| Saved::empty(Slot(slot))),
            kit,
            reported,
            known_faults: BTreeSet::new(),
            seen: Vec::new(),
        }
    }

    /// Makes one operation, and returns what it showed.
    pub(crate) fn run(&mut self, op: Op, cast: &Arc<Cast>) -> Vec<Seen> {
        self.kit.stage.begin(cast);
        self.setup.extend(op.lasting_part());
        let outcome = self.dispatch(op, cast);
        self.seen.extend(self.kit.stage.end());
        match outcome {
            Ok(()) => {}
            Err(Error::Failed(report)) => self.seen.push(Seen::Returned(Fault::from(&*report))),
            Err(error) => self.seen.push(Seen::Outcome(Err(error.into()))),
        }
        // The world tells repeats apart by their wording, which a `Fault` does not have.
        let reported = mem::take(&mut *self.reported.lock().unwrap());
        let new = reported.into_iter().filter(|fault| self.known_faults.insert(fault.clone()));
        self.seen.extend(new.map(Seen::Reported));
        mem::take(&mut self.seen)
    }

    fn dispatch(&mut self, op: Op, cast: &Arc<Cast>) -> Result<(), Error> {
        let Self { world, kit, seen, .. } = self;
        match op {
            Op::Direct(edit) => {
                let commands = cast.commands(edit, SYSTEMS).into_iter();
                seen.extend(commands.map(|command| actions::direct(world, command, kit)));
            }
            Op::Defer(queue, edit) => self.defer(queue, &[edit], cast),
            Op::DeferAndApply(queue, edits) => {
                self.defer(queue, &edits, cast);
                self.apply(queue)?;
            }
            Op::Apply(queue) => self.apply(queue)?,
            Op::DropQueue => seen.push(Seen::Outcome(catch_planted(|| {
                drop(mem::take(&mut self.queue));
                Ok::<_, Failure>(Done::Nothing)
            }))),
            Op::Arm(fuse) => kit.ledger.arm(fuse),
            Op::Defuse => _ = kit.ledger.defuse(),
            Op::Sabotage(sweep, fuse) => {
                seen.push(actions::sabotage(world, sweep, fuse, cast, kit));
            }
            Op::Walk(query, source, tour) => self.walk(query, source, tour, cast),
            Op::Watch(bits) => QueryId::among(bits).for_each(|query| {
                self.watchers.entry(query).or_insert_with(|| query.watcher(world))(world, seen);
            }),
            Op::Stripe => {
                self.dispatch(Op::Watch(u32::MAX), cast)?;
                for write in cast.stripes(SYSTEMS) {
                    actions::direct(&mut self.world, write, &self.kit);
                }
            }
            Op::Forget(query) => _ = (self.cached.remove(&query), self.watchers.remove(&query)),
            Op::Publish => world.publish_events()?,
            Op::Read(cursor, reading) => {
                let cursor = self.cursors[cursor].get_or_insert_with(|| EventCursor::new(world));
                systems::read(cursor.reader(world)?, reading, seen);
            }
            Op::OpenCursor(cursor) => {
                _ = self.cursors[cursor].get_or_insert_with(|| EventCursor::new(world));
            }
            Op::DropCursor(cursor) => self.cursors[cursor] = None,
            Op::ClearEvents => world.clear_events::<Ping>(),
            Op::EventCapacity(capacity) => world.set_event_capacity::<Ping>(capacity),
            Op::AddSystem(script) => self.systems.add(world, script, kit),
            Op::Switch(pick, switch) => self.systems.switch(world, pick, switch)?,
            Op::Step(phase) => self.systems.step(world, phase, cast, seen)?,
            Op::Strict(strict) => world.set_strict(strict),
            Op::Observe(observer) => observers::observe(world, observer, kit),
            Op::Removals(watched, Usage::Drop) => _ = self.removals.remove(&watched),
            Op::Removals(watched, usage) => {
                let read = self.removals.entry(watched).or_insert_with(|| watched.removals(world));
                if let Usage::Read = usage {
                    seen.extend(read(world).into_iter().map(Seen::Lost));
                }
            }
            Op::Save(copying) => self.seen = vec![Seen::Outcome(self.save(copying))],
            Op::Restore(copying) => {
                let outcome = self.restore(copying, cast);
                self.seen.push(Seen::Outcome(outcome));
            }
            Op::DropCheckpoint(slot) => {
                kit.ledger.defuse();
                self.slots[slot.0] = Saved::empty(slot);
            }
            Op::Beat(beat) => self.beat(beat, cast)?,
            Op::Scan(bits) => Scan::among(bits).for_each(|scan| {
                let query = self.scans.entry(scan).or_insert_with(|| scan.query(world));
                seen.extend(scan.walk(query, world, cast.values(SYSTEMS)));
            }),
            Op::DropPrefab => kit.stage.props().kept.prefab = None,
            Op::Export(export) => self.seen = vec![Seen::Outcome(self.export(export, cast))],
            Op::Load => self.seen = vec![Seen::Outcome(self.load())],
            Op::Join(slot) => self.seen = vec![Seen::Outcome(self.join(slot, cast))],
            Op::ForgetScans => self.scans.clear(),
            Op::KeepPrefab(root, abroad) => {
                let kept = actions::keep_prefab(world, cast.ends(root)[0], abroad, kit);
                seen.push(Seen::Outcome(kept.map_err(Into::into)));
            }
        }
        Ok(())
    }

    fn defer(&mut self, queue: Queue, edits: &[Edit], cast: &Cast) {
        let mut commands = match queue {
            Queue::World => self.world.commands(),
            Queue::Loose => Commands::new(&mut self.queue, &mut self.world),
        };
        for (&edit, author) in edits.iter().zip(SYSTEMS..) {
            for command in cast.commands(edit, author) {
                self.seen.extend(actions::defer(&mut commands, command, &self.kit));
            }
        }
    }

    fn apply(&mut self, queue: Queue) -> Result<(), Error> {
        match queue {
            Queue::World => self.world.flush(),
            Queue::Loose => self.queue.apply(&mut self.world),
        }
    }

    fn walk(&mut self, query: QueryId, source: Source, tour: Tour, cast: &Cast) {
        let Self { world, cached, kit, seen, queue, .. } = self;
        let visitor = Visitor { tour, cast, author: SYSTEMS, kit };
        let sink = Sink { seen, queue, pings: None };
        match source {
            Source::Cached => {
                cached.entry(query).or_insert_with(|| query.cached(world))(world, &visitor, sink);
            }
            Source::Exclusive => query.exclusive(world, &visitor, sink),
            Source::Shared => query.shared(world, sink.seen),
        }
        // Commands that waited outside the world across a restore would be part of no past.
        if !queue.is_empty() {
            Commands::new(queue, world);
        }
    }

    /// Walks the whole world, in a way that marks nothing and leaves no cache behind.
    pub(crate) fn census(&self) -> Census {
        let stats = self.world.stats();
        let totals = Totals {
            entities: stats.entities,
            tables: stats.tables,
            rows: stats.rows,
            pending_commands: stats.pending_commands + self.queue.len(),
            failures: stats.failures,
            step: self.world.step(),
            resources: ResourceId::read_all(&self.world),
            mode: self.world.resource::<State<Mode>>().ok().map(|state| *state.get()),
            undropped: self.kit.ledger.audit(),
        };
        let mut rows = Vec::with_capacity(stats.entities);
        let mut everything = self.world.query::<(Entity, Everything)>();
        everything.for_each(|item| rows.push(walks::sight::<Everything>(item, None)));
        let mut keys = self.world.components();
        keys.retain(|key| key.is_runtime());
        rows.iter_mut()
            .for_each(|(entity, values)| runes::read(&self.world, *entity, &keys, values));
        Census { rows, totals }
    }

    pub(crate) fn checksum(&self) -> u64 {
        self.world.checksum()
    }

    /// Finds an entity by its handle, where the census finds it by its row.
    pub(crate) fn look_up(&self, entity: Entity) -> Option<Values> {
        let values = look_up(&self.world, entity);
        let alive = self.world.contains(entity);
        assert!(alive || values == Values::default(), "dead entity {entity} has components");
        alive.then_some(values)
    }

    /// Drops everything, with any fuse still burning, and checks that each value went once.
    pub(crate) fn finish(self) {
        let ledger = self.kit.ledger.clone();
        _ = catch_planted(|| {
            drop(self);
            Ok::<_, Failure>(())
        });
        ledger.close();
    }
}
