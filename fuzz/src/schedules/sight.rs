//! All that can be seen of a world after a step.

use std::any::type_name;
use std::sync::mpsc::channel;

use warpweft_ecs::prelude::*;
use warpweft_ecs::{Error, QueryFilter, Report};

use super::actor::Diary;
use super::contents::{
    Charge, Flag, Gold, Heat, Journal, Mass, Number, Omen, PING, PONG, Red, Signal, Spark, Speed,
    Target, Wind,
};
use crate::ledger::PLANTED;

/// What one step left behind.
#[derive(Default)]
pub(super) struct Sight {
    /// What the step returned, in strict mode.
    pub(super) failure: Option<String>,
    /// A system's index and its digest, for each run.
    pub(super) runs: Vec<(usize, u64)>,
    /// In walk order.
    pub(super) rows: Vec<Row>,
    /// A filter, and an entity that passes it for a reader that last ran before the step.
    pub(super) marks: Vec<(&'static str, Entity)>,
    pub(super) resources: Vec<ResourceState>,
    pub(super) pings: Vec<Signal<PING>>,
    pub(super) pongs: Vec<Signal<PONG>>,
    /// Every message so far, and its count.
    pub(super) reports: Vec<(String, u64)>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Row {
    entity: Entity,
    table: (Option<Mass>, Option<Speed>, Option<Heat>, Option<Target>, Option<Red>),
    sparse: (Option<Charge>, Option<Spark>, Option<Flag>),
}

#[derive(Debug, PartialEq)]
pub(super) struct ResourceState {
    name: &'static str,
    value: u64,
    added: bool,
    changed: bool,
}

/// Adds what it sees to a `Sight`. Each is a reader that remembers when it last looked.
type Watcher = Box<dyn FnMut(&mut World, &mut Sight)>;

const WATCHERS: &[fn(&mut World) -> Watcher] = &[
    marks::<Added<Mass>>,
    marks::<Changed<Mass>>,
    marks::<Added<Speed>>,
    marks::<Changed<Speed>>,
    marks::<Added<Heat>>,
    marks::<Changed<Heat>>,
    marks::<Added<Charge>>,
    marks::<Changed<Charge>>,
    marks::<Added<Spark>>,
    marks::<Changed<Spark>>,
    resource::<Gold>,
    resource::<Wind>,
    resource::<Omen>,
    resource::<Journal>,
    |world| events(world, |sight| &mut sight.pings),
    |world| events(world, |sight| &mut sight.pongs),
];

/// The readers that look at one world from outside its schedule.
pub(super) struct Observer {
    diaries: Vec<Diary>,
    watchers: Vec<Watcher>,
}

impl Observer {
    pub(super) fn new(world: &mut World, diaries: Vec<Diary>) -> Self {
        Self { diaries, watchers: WATCHERS.iter().map(|watcher| watcher(world)).collect() }
    }

    /// Looks at a world whose step has just returned `outcome`.
    pub(super) fn look(&mut self, world: &mut World, outcome: Result<(), Error>) -> Sight {
        let failure = outcome.err().map(|error| match error {
            Error::Failed(report) => message(&report),
            refusal => panic!("a valid schedule was refused: {refusal}"),
        });
        let reports = world.reports().iter().map(|report| (message(report), report.count()));
        let mut sight =
            Sight { failure, rows: rows(world), reports: reports.collect(), ..Sight::default() };
        for (system, diary) in self.diaries.iter().enumerate() {
            sight.runs.extend(diary.take().into_iter().map(|digest| (system, digest)));
        }
        self.watchers.iter_mut().for_each(|watcher| watcher(world, &mut sight));
        sight
    }
}

/// The guard catches every panic, so one that both worlds share would otherwise pass as agreement.
fn message(report: &Report) -> String {
    let message = report.to_string();
    let panicked = matches!(report.error(), Error::Panicked { .. });
    assert!(!panicked || message.contains(PLANTED), "{message}");
    message
}

fn rows(world: &World) -> Vec<Row> {
    let query = world.query::<(
        Entity,
        (Option<&Mass>, Option<&Speed>, Option<&Heat>, Option<&Target>, Option<&Red>),
        (Option<&Charge>, Option<&Spark>, Option<&Flag>),
    )>();
    let rows =
        query.iter().map(|(entity, (mass, speed, heat, target, red), (charge, spark, flag))| Row {
            entity,
            table: (mass.copied(), speed.copied(), heat.copied(), target.copied(), red.copied()),
            sparse: (charge.copied(), spark.copied(), flag.copied()),
        });
    rows.collect()
}

fn marks<F: QueryFilter>(world: &mut World) -> Watcher {
    let mut cached = CachedQuery::<Entity, F>::new(world).expect("it borrows nothing");
    Box::new(move |world, sight| {
        let query = cached.query(world).expect("the world is the same");
        sight.marks.extend(query.iter().map(|entity| (type_name::<F>(), entity)));
    })
}

/// Only a system can read a resource's marks, so this keeps a schedule of its own.
fn resource<R: Number + Resource>(_: &mut World) -> Watcher {
    let (sender, states) = channel();
    let mut schedule = Schedule::new();
    schedule.add_phase("look").add_system("look", move |resource: Option<Res<R>>| {
        let Some(resource) = resource else { return Ok(()) };
        let (added, changed) = (resource.is_added(), resource.is_changed());
        sender.send(ResourceState { name: type_name::<R>(), value: resource.get(), added, changed })
    });
    Box::new(move |world, sight| {
        schedule.run(world).expect("looking cannot fail");
        sight.resources.extend(states.try_iter());
    })
}

fn events<E: Event + Clone>(world: &mut World, list: fn(&mut Sight) -> &mut Vec<E>) -> Watcher {
    let mut cursor = EventCursor::<E>::new(world);
    Box::new(move |world, sight| {
        list(sight).extend(cursor.reader(world).expect("the world is the same").read().cloned());
    })
}
