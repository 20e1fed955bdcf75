//! One world, with its schedule.

use warpweft_ecs::prelude::*;

use super::build::system_name;
use super::contents::{Flag, Gold, Heat, Mass, Number, Omen, PING, Red, Signal, Spark, mix};
use super::scenario::{PHASES, Scenario, Step};
use super::sight::{Observer, Sight};

pub(super) struct Subject<'a> {
    scenario: &'a Scenario,
    world: World,
    schedule: Schedule,
    observer: Observer,
    /// From the start of each step that has been saved.
    checkpoints: Vec<Checkpoint>,
}

impl<'a> Subject<'a> {
    pub(super) fn new(scenario: &'a Scenario, threads: Threads) -> Self {
        let mut world = scenario.setting.world();
        let (mut schedule, diaries) = scenario.schedule(threads.count() > 1);
        world.set_threads(threads);
        schedule.prepare(&mut world).expect("every scenario is valid");
        let observer = Observer::new(&mut world, diaries);
        let empty = if scenario.setting.scoped { Checkpoint::scoped } else { Checkpoint::whole };
        let checkpoints = scenario.setting.steps.iter().map(|_| empty()).collect();
        Self { scenario, world, schedule, observer, checkpoints }
    }

    /// Saves the start of a step, over any earlier copy of it.
    pub(super) fn save(&mut self, step: usize) {
        self.world.checkpoint_into(&mut self.checkpoints[step]).expect("the world is at rest");
    }

    pub(super) fn restore(&mut self, step: usize) {
        self.world.restore(&self.checkpoints[step]).expect("the step has been saved");
    }

    /// Runs a frame on inputs that the reference never has: other rows, tables, resources, events
    /// and switches.
    pub(super) fn stray(&mut self, seed: u8) {
        let Self { scenario, world, schedule, .. } = self;
        let picks = |value: u64, odds| mix(seed.into(), value).is_multiple_of(odds);
        for entity in Vec::from_iter(world.query::<Entity>().iter()) {
            let value = mix(entity.to_bits(), seed.into());
            match value % 16 {
                0 => world.despawn(entity),
                1 => world.discard::<(Mass, Flag)>(entity),
                2 => world.insert(entity, (Heat(value), Red, Spark(value))),
                _ => Ok(()),
            }
            .expect("it has just been walked");
        }
        let entity = world.spawn(Heat(seed.into()));
        world.send(Signal::<PING> { entity, value: seed.into() });
        world.resource_mut::<Gold>().expect("it is never removed").stir(seed.into());
        match picks(0, 2) {
            true => _ = world.remove_resource::<Omen>(),
            false => _ = world.insert_resource(Omen(seed.into())),
        }
        for (system, _) in scenario.cast().filter(|&(system, _)| picks(system as u64, 3)) {
            let enabled = picks(!(system as u64), 2);
            world.set_system_enabled(system_name(system), enabled).expect("it has been added");
        }
        let outcome = schedule.run(world);
        self.observer.look(world, outcome);
    }

    /// Runs the scenario's step with this index.
    pub(super) fn step(&mut self, index: usize) -> Sight {
        let Self { scenario, world, schedule, .. } = self;
        for (system, script) in scenario.cast().filter(|(_, it)| it.toggles >> index & 1 == 1) {
            let flips = (script.toggles & u8::MAX >> (7 - index)).count_ones();
            let enabled = script.enabled == flips.is_multiple_of(2);
            world.set_system_enabled(system_name(system), enabled).expect("it has been added");
        }
        world.set_step(index as u64);
        let outcome = match scenario.setting.steps[index] {
            Step::Frame => schedule.run(world),
            Step::Phase(phase) => schedule.run_phase(PHASES[phase], world),
        };
        self.observer.look(world, outcome)
    }
}
