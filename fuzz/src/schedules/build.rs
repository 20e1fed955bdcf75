//! Making a scenario's world and schedule.

use warpweft_ecs::System;
use warpweft_ecs::prelude::*;

use super::actor::{Actor, Diary};
use super::contents::{
    Charge, Flag, Gold, Heat, Journal, Mass, Omen, PING, PONG, Red, Signal, Spark, Speed, Target,
    Wind, mix,
};
use super::scenario::{PHASES, SETS, SYSTEMS, Scenario, Script, Setting};

impl Setting {
    pub(super) fn world(&self) -> World {
        let mut world = World::new();
        world.set_strict(self.strict);
        world.set_error_handler(|_| {});
        world.set_event_capacity::<Signal<PING>>(self.event_capacity);
        world.set_event_capacity::<Signal<PONG>>(self.event_capacity);

        let mut state = u64::from(self.seed);
        let mut random = || {
            state = mix(state, 0);
            state
        };
        world.insert_resource(Gold(random()));
        world.insert_resource(Wind(random()));
        world.insert_resource(Omen(random()));
        world.insert_resource(Journal(0));

        let mut entities = Vec::new();
        for (table, &rows) in self.rows.iter().enumerate() {
            entities.extend((0..rows).map(|_| match table {
                0 => world.spawn((Mass(random()), Speed(random()))),
                1 => world.spawn((Mass(random()), Speed(random()), Heat(random()), Red)),
                2 => world.spawn((Mass(random()), Heat(random()))),
                _ => world.spawn((Speed(random()), Red)),
            }));
        }
        for &entity in &entities {
            let value = random();
            let other = entities[(value >> 32) as usize % entities.len()];
            match value % 8 {
                0 | 1 => world.insert(entity, Charge(value)),
                2 => world.insert(entity, (Charge(value), Flag)),
                3 => world.insert(entity, (Spark(value), Flag)),
                4 => world.insert(entity, (Spark(value), Charge(!value), Target(other))),
                _ => Ok(()),
            }
            .expect("it is alive");
        }
        world
    }
}

impl Scenario {
    /// The scripts that are added, with their indices.
    pub(super) fn cast(&self) -> impl Iterator<Item = (usize, &Script)> {
        self.scripts.iter().take(SYSTEMS).enumerate()
    }

    /// The schedule, and a diary for each system. Unless it is `threaded`, no system pauses.
    pub(super) fn schedule(&self, threaded: bool) -> (Schedule, Vec<Diary>) {
        let mut schedule = Schedule::new();
        for (index, &name) in PHASES[..self.setting.phases].iter().enumerate() {
            schedule.add_phase(match index.checked_sub(1).filter(|_| self.setting.reversed) {
                Some(previous) => Phase::new(name).before(PHASES[previous]),
                None => Phase::new(name),
            });
            for (index, rules) in self.setting.sets.iter().enumerate() {
                let mut set = Set::new(SETS[index]);
                if rules.follows && index > 0 {
                    set = set.after(SETS[index - 1]);
                }
                if let Some(gate) = rules.gate {
                    set = set.run_if(gate.condition());
                }
                schedule.add_set(name, set);
            }
        }

        let mut diaries = Vec::new();
        for (index, script) in self.cast() {
            let actor = Actor {
                salt: mix(self.setting.seed.into(), index as u64),
                ending: script.ending,
                slow: script.slow && threaded,
                diary: Diary::default(),
            };
            diaries.push(actor.diary.clone());
            schedule
                .add_system(self.phase_of(script), self.place(index, script.role.system(actor)));
        }
        (schedule, diaries)
    }

    fn phase_of(&self, script: &Script) -> &'static str {
        PHASES[script.phase % self.setting.phases]
    }

    /// Gives a system the name, set, order and condition that its script asks for.
    fn place(&self, index: usize, system: System) -> System {
        let script = &self.scripts[index];
        let mut system = system.named(&system_name(index));
        if let Some(set) = script.set() {
            system = system.in_set(set);
        }
        let others = Vec::from_iter(self.cast().filter(|(_, other)| {
            self.phase_of(other) == self.phase_of(script) && other.rank != script.rank
        }));
        if let Some(pick) = script.neighbor.filter(|_| !others.is_empty()) {
            let (neighbor, other) = others[usize::from(pick) % others.len()];
            system = match script.rank < other.rank {
                true => system.before(system_name(neighbor)),
                false => system.after(system_name(neighbor)),
            };
        }
        if let Some(gate) = script.gate {
            system = system.run_if(gate.condition());
        }
        if script.enabled { system } else { system.disabled() }
    }
}

pub(super) fn system_name(index: usize) -> String {
    format!("#{index}")
}
