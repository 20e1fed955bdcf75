//! Making real systems from scripts, and running them.

use std::sync::{Arc, Mutex};

use warpweft_ecs::{
    Changed, Commands, Error, EventReader, EventWriter, IntoSystem, Query, Schedule, Set, System,
    SystemResult, World, in_state,
};

use super::Kit;
use super::actions::{defer, direct};
use crate::catalog::{Ping, Word};
use crate::language::{
    Cast, Condition, Ending, PHASES, Reading, Role, SYSTEMS, Script, Switch, When,
};
use crate::trace::Seen;

pub(super) struct Systems {
    /// `None` if they are the world's own.
    schedule: Option<Schedule>,
    actors: Vec<Actor>,
}

impl Systems {
    pub(super) fn new(world: &mut World, scheduled: bool) -> Self {
        let sets = || [Set::new("back"), Set::new("front").before("back")];
        let mut schedule = scheduled.then(Schedule::new);
        match &mut schedule {
            Some(schedule) => PHASES.into_iter().for_each(|phase| {
                sets()
                    .into_iter()
                    .fold(schedule.add_phase(phase), |to, set| to.add_set(phase, set));
            }),
            None => _ = sets().into_iter().fold(world, World::add_set),
        }
        Self { schedule, actors: Vec::new() }
    }

    pub(super) fn add(&mut self, world: &mut World, script: Script, kit: &Kit) {
        let number = self.actors.len();
        if number == SYSTEMS {
            return;
        }
        let actor = Actor { number, ending: script.ending, kit: kit.clone(), desk: Arc::default() };
        self.actors.push(actor.clone());
        let system = actor.system(script);
        match (script.when, &mut self.schedule) {
            (When::Enter(mode), _) => _ = world.on_enter(mode, system),
            (When::Exit(mode), _) => _ = world.on_exit(mode, system),
            (When::Phase(phase), Some(schedule)) => {
                schedule.add_system(PHASES[phase], system);
                schedule.prepare(world).expect("the system's parameters and order are sound");
            }
            (When::Phase(_), None) => _ = world.add_system(system),
        }
    }

    pub(super) fn switch(
        &self,
        world: &mut World,
        pick: usize,
        switch: Switch,
    ) -> Result<(), Error> {
        let name = (pick % self.actors.len().max(1)).to_string();
        match switch {
            Switch::Enable => world.set_system_enabled(name, true),
            Switch::Disable => world.set_system_enabled(name, false),
            Switch::Remove => world.remove_system(name),
        }
    }

    /// Runs a phase or a frame, and then collects what each system saw.
    pub(super) fn step(
        &mut self,
        world: &mut World,
        phase: Option<usize>,
        cast: &Arc<Cast>,
        seen: &mut Vec<Seen>,
    ) -> Result<(), Error> {
        self.actors.iter().for_each(|actor| actor.desk.lock().unwrap().cast = cast.clone());
        let outcome = match (&mut self.schedule, phase) {
            (Some(schedule), Some(phase)) => schedule.run_phase(PHASES[phase], world),
            (Some(schedule), None) => schedule.run(world),
            (None, _) => world.update(1.0),
        };
        self.actors.iter().for_each(|actor| seen.append(&mut actor.desk.lock().unwrap().seen));
        outcome
    }
}

/// One system's link to the program. No two share a desk, so it orders nothing between them.
#[derive(Clone)]
pub(crate) struct Actor {
    pub(crate) number: usize,
    pub(crate) kit: Kit,
    ending: Ending,
    desk: Arc<Mutex<Desk>>,
}

#[derive(Default)]
struct Desk {
    cast: Arc<Cast>,
    seen: Vec<Seen>,
}

impl Actor {
    pub(crate) fn name(&self) -> String {
        self.number.to_string()
    }

    /// Does a turn's work, and ends as the script says.
    pub(crate) fn perform(&self, work: impl FnOnce(&Cast, &mut Vec<Seen>)) -> SystemResult {
        let cast = self.desk.lock().unwrap().cast.clone();
        let mut seen = vec![Seen::Ran(self.number)];
        work(&cast, &mut seen);
        self.desk.lock().unwrap().seen.append(&mut seen);
        self.ending.play()
    }

    fn system(self, script: Script) -> System {
        let desk = self.desk.clone();
        let mut system = self.function(script.role);
        if let When::Phase(_) = script.when {
            system = system.in_set(if script.front { "front" } else { "back" });
        }
        let system = match script.condition {
            Some(Condition::EvenTurn) => {
                system.run_if(move || desk.lock().unwrap().cast.turn.is_multiple_of(2))
            }
            Some(Condition::WordChanged) => {
                system.run_if(|words: Query<(), Changed<Word>>| !words.is_empty())
            }
            Some(Condition::InState(mode)) => system.run_if(in_state(mode)),
            None => system,
        };
        if script.enabled { system } else { system.disabled() }
    }

    fn function(self, role: Role) -> System {
        let (name, number, kit) = (self.name(), self.number, self.kit.clone());
        match role {
            Role::Walker { query, tour, sends } => query.system(self, tour, sends),
            Role::Commander(edit) => (move |mut commands: Commands| {
                self.perform(|cast, seen| {
                    let all = cast.commands(edit, number).into_iter();
                    seen.extend(all.filter_map(|command| defer(&mut commands, command, &kit)));
                })
            })
            .named(&name),
            Role::Exclusive(edit) => (move |world: &mut World| {
                self.perform(|cast, seen| {
                    let all = cast.commands(edit, number).into_iter();
                    seen.extend(all.map(|command| direct(world, command, &kit)));
                })
            })
            .named(&name),
            Role::Sender(count) => (move |mut pings: EventWriter<Ping>| {
                self.perform(|cast, _| {
                    let values = (cast.values(number)..).take(count.into());
                    pings.send_batch(values.map(|value| Ping::new(value, &kit.ledger)));
                })
            })
            .named(&name),
            Role::Reader(reading) => {
                (move |pings: EventReader<Ping>| self.perform(|_, seen| read(pings, reading, seen)))
                    .named(&name)
            }
        }
    }
}

pub(super) fn read(mut pings: EventReader<'_, Ping>, reading: Reading, seen: &mut Vec<Seen>) {
    seen.extend([Seen::Count(pings.len()), Seen::Missed(pings.take_missed())]);
    match reading {
        Reading::UpTo(most) => seen.extend(pings.read().take(most).map(Ping::get).map(Seen::Event)),
        Reading::Clear => pings.clear(),
    }
}
