//! Phases, with their systems run one after another.

use std::mem;

use warpweft_ecs::Disabled;

use super::Model;
use super::actions::Queued;
use super::events::Reader;
use super::store::Tick;
use super::walks::Run;
use crate::catalog::{Piece, Word};
use crate::language::{Cast, Condition, PHASES, Role, SYSTEMS, Script, Switch, When};
use crate::trace::{Failure, Seen};

#[derive(Clone)]
pub(super) struct System {
    script: Script,
    enabled: bool,
    removed: bool,
    last_run: Tick,
    last_asked: Tick,
    /// What it has seen in this operation.
    seen: Vec<Seen>,
}

impl Model {
    pub(super) fn add_system(&mut self, mut script: Script) {
        if self.systems.len() == SYSTEMS {
            return;
        }
        match &mut script.when {
            When::Phase(phase) if !self.scheduled => *phase = 0,
            When::Phase(_) => {}
            _ => script.front = false,
        }
        if let Role::Reader(_) = script.role {
            let reader = Reader::System(self.systems.len());
            self.events.register(reader);
            if !script.enabled {
                self.events.skip(reader, true);
            }
        }
        let seen = Vec::new();
        self.systems.push(System {
            script,
            enabled: script.enabled,
            removed: false,
            last_run: 0,
            last_asked: 0,
            seen,
        });
    }

    pub(super) fn switch(&mut self, pick: usize, switch: Switch) {
        let number = pick % self.systems.len().max(1);
        let Some(system) = self.systems.get_mut(number).filter(|system| !system.removed) else {
            return self.seen.push(Seen::Outcome(Err(Failure::UnknownSystem)));
        };
        let enabled = matches!(switch, Switch::Enable);
        system.removed = matches!(switch, Switch::Remove);
        if mem::replace(&mut system.enabled, enabled) != enabled {
            self.events.skip(Reader::System(number), !enabled);
        }
    }

    /// Follows a restore. Those added since start afresh, and those removed stay so.
    pub(super) fn carry_systems_over(&mut self, left: &[System]) {
        left[self.systems.len()..].iter().for_each(|system| self.add_system(system.script));
        for (number, system) in left.iter().enumerate() {
            if system.removed && !self.systems[number].removed {
                self.switch(number, Switch::Remove);
            }
        }
    }

    pub(super) fn step(&mut self, phase: Option<usize>, cast: &Cast) {
        let phases = match phase {
            _ if !self.scheduled => 0..1,
            Some(phase) => phase..phase + 1,
            None => 0..PHASES.len(),
        };
        for phase in phases {
            if self.guard.returned.is_none() {
                self.run_phase(phase, cast);
            }
        }
        self.guard.phase = None;
        self.systems.iter_mut().for_each(|system| self.seen.append(&mut system.seen));
    }

    fn run_phase(&mut self, phase: usize, cast: &Cast) {
        self.guard.phase = Some(PHASES[phase]);
        self.timeline.simulated = true;
        self.change_states(cast);
        self.run_systems(When::Phase(phase), cast);
        self.change_states(cast);
    }

    /// A moment that has never had a system flushes and publishes nothing.
    pub(super) fn run_transition(&mut self, when: When, cast: &Cast) {
        if self.systems.iter().any(|system| system.script.when == when) {
            self.run_systems(when, cast);
        }
    }

    /// The readers in transitions keep no backlog.
    pub(super) fn skip_transitions_events(&mut self) {
        for (number, system) in self.systems.iter().enumerate() {
            if !matches!(system.script.when, When::Phase(_)) {
                self.events.skip(Reader::System(number), !system.enabled);
            }
        }
    }

    fn run_systems(&mut self, when: When, cast: &Cast) {
        let script = |number: &usize| self.systems[*number].script;
        let mut order = Vec::from_iter(0..self.systems.len());
        order.retain(|number| script(number).when == when && self.systems[*number].enabled);
        order.sort_by_key(|number| !script(number).front);
        let queues = Vec::from_iter(order.iter().map(|&number| self.take_turn(number, cast)));

        let waiting = mem::take(&mut self.world_queue);
        self.apply_all(waiting, None);
        for (number, queue) in order.into_iter().zip(queues) {
            self.apply_all(queue, Some(number));
        }
        self.flush();
        self.publish();
    }

    /// Returns the commands that the system queued.
    fn take_turn(&mut self, number: usize, cast: &Cast) -> Vec<Queued> {
        // The condition is a reader of its own, and sees what the system goes on to write.
        let [asking, now] = [(); 2].map(|()| self.store.reader_tick());
        let System { script, last_run, last_asked, .. } = &mut self.systems[number];
        let (script, asked) = (*script, mem::replace(last_asked, asking));
        let runs = script.condition.is_none_or(|condition| match condition {
            Condition::EvenTurn => cast.turn.is_multiple_of(2),
            Condition::InState(mode) => self.machine.is_some_and(|it| it.current == mode),
            Condition::WordChanged => {
                let mut rows = self.store.rows.values().filter(|row| !row.has(Disabled::KIND));
                rows.any(|row| row.changed_after(Word::KIND, asked))
            }
        });
        if !runs {
            self.events.skip(Reader::System(number), false);
            return Vec::new();
        }

        let since = mem::replace(last_run, now);
        let (mut seen, mut queue) = (vec![Seen::Ran(number)], Vec::new());
        match script.role {
            Role::Walker { query, tour, sends } => {
                let haul = self.store.tour(Run { query, since, now }, tour, cast, number);
                seen.extend(haul.seen);
                queue = haul.commands;
                self.events.pending.extend(haul.events.into_iter().filter(|_| sends));
            }
            Role::Commander(edit) => queue = self.defer(edit, cast, number, &mut seen),
            Role::Exclusive(edit) => {
                // What it queues on the world is applied in its own place among the systems.
                let waiting = mem::take(&mut self.world_queue);
                self.guard.running = Some(Some(number));
                seen.extend(self.direct(edit, cast, number));
                queue = mem::replace(&mut self.world_queue, waiting);
            }
            Role::Sender(count) => {
                self.events.pending.extend((cast.values(number)..).take(count.into()));
            }
            Role::Reader(reading) => self.events.read(Reader::System(number), reading, &mut seen),
        }
        self.systems[number].seen.extend(seen);
        if let Some(failure) = script.ending.failure() {
            self.guard.report(Some(number), failure);
        }
        queue
    }
}
