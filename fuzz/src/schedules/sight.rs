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
    pub(super) checksum: u64,
    /// How many there have been since the last look.
    pub(super) failures: u64,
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

/// Adds what it sees to a `Sight`, or with none is only installed. Each is a reader that remembers
/// when it last looked.
type Watcher = Box<dyn FnMut(&mut World, Option<&mut Sight>)>;

const WATCHERS: &[fn() -> Watcher] = &[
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
    || events(|sight| &mut sight.pings),
    || events(|sight| &mut sight.pongs),
];

/// The readers that look at one world from outside its schedule.
pub(super) struct Observer {
    diaries: Vec<Diary>,
    watchers: Vec<Watcher>,
    failures: u64,
}

impl Observer {
    pub(super) fn new(world: &mut World, diaries: Vec<Diary>) -> Self {
        let mut watchers = Vec::from_iter(WATCHERS.iter().map(|watcher| watcher()));
        watchers.iter_mut().for_each(|watcher| watcher(world, None));
        Self { diaries, watchers, failures: 0 }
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
        self.watchers.iter_mut().for_each(|watcher| watcher(world, Some(&mut sight)));
        let failures = world.stats().failures;
        sight.failures = failures - std::mem::replace(&mut self.failures, failures);
        sight.checksum = world.checksum();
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

/// Each reader is a system in a schedule of its own, so a checkpoint holds its ticks and cursors.
fn watcher<M>(system: impl IntoSystem<M>, mut note: impl FnMut(&mut Sight) + 'static) -> Watcher {
    let mut schedule = Schedule::new();
    schedule.add_phase("look").add_system("look", system);
    Box::new(move |world, sight| match sight {
        Some(sight) => {
            schedule.run(world).expect("looking cannot fail");
            note(sight);
        }
        None => schedule.prepare(world).expect("its parameters are sound"),
    })
}

fn marks<F: QueryFilter>() -> Watcher {
    let (sender, marks) = channel();
    watcher(
        move |rows: Query<Entity, F>| sender.send(Vec::from_iter(rows.iter())),
        move |sight| {
            sight.marks.extend(marks.try_iter().flatten().map(|it| (type_name::<F>(), it)))
        },
    )
}

fn resource<R: Number + Resource>() -> Watcher {
    let (sender, states) = channel();
    let system = move |resource: Option<Res<R>>| {
        let Some(resource) = resource else { return Ok(()) };
        let (added, changed) = (resource.is_added(), resource.is_changed());
        sender.send(ResourceState { name: type_name::<R>(), value: resource.get(), added, changed })
    };
    watcher(system, move |sight| sight.resources.extend(states.try_iter()))
}

fn events<E: Event + Clone>(list: fn(&mut Sight) -> &mut Vec<E>) -> Watcher {
    let (sender, events) = channel();
    watcher(
        move |mut reader: EventReader<E>| reader.read().try_for_each(|it| sender.send(it.clone())),
        move |sight| list(sight).extend(events.try_iter()),
    )
}
