//! One world, with its schedule.

use warpweft_ecs::prelude::*;

use super::build::system_name;
use super::scenario::{PHASES, Scenario, Step};
use super::sight::{Observer, Sight};

pub(super) struct Subject<'a> {
    scenario: &'a Scenario,
    world: World,
    schedule: Schedule,
    observer: Observer,
}

impl<'a> Subject<'a> {
    pub(super) fn new(scenario: &'a Scenario, threads: Threads) -> Self {
        let mut world = scenario.setting.world();
        let (mut schedule, diaries) = scenario.schedule(threads.count() > 1);
        world.set_threads(threads);
        schedule.prepare(&mut world).expect("every scenario is valid");
        let observer = Observer::new(&mut world, diaries);
        Self { scenario, world, schedule, observer }
    }

    /// Runs the scenario's step with this index.
    pub(super) fn step(&mut self, index: usize) -> Sight {
        let Self { scenario, world, schedule, .. } = self;
        for (system, script) in scenario.cast().filter(|(_, it)| it.toggles >> index & 1 == 1) {
            let flips = (script.toggles & u8::MAX >> (7 - index)).count_ones();
            let enabled = script.enabled == flips.is_multiple_of(2);
            world.set_system_enabled(system_name(system), enabled).expect("it has been added");
        }
        let outcome = match scenario.setting.steps[index] {
            Step::Frame => schedule.run(world),
            Step::Phase(phase) => schedule.run_phase(PHASES[phase], world),
        };
        self.observer.look(world, outcome)
    }
}
