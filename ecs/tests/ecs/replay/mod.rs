//! What presentation hears of events when steps are replayed.

mod delivery;
mod model;

use std::collections::BTreeMap;

use crate::fixtures::*;

/// Events with their steps.
type Stepped = Vec<(u64, u32)>;

/// A host that saves before each step, and whose presentation is a system named `speaker`.
struct Host {
    world: World,
    schedule: Schedule,
    saved: BTreeMap<u64, Checkpoint>,
    now: u64,
}

/// Makes the run condition of the `speaker` false.
#[derive(Resource)]
#[resource(left_out)]
struct Muted;

impl Host {
    fn new() -> Self {
        let (mut world, mut schedule) = (strict_world(), step_and_draw());
        Log::<[Stepped; 2]>::of(&mut world);
        let speaker = |mut pings: EventReader<Ping>, log: Res<Log<[Stepped; 2]>>| {
            log.push(hear(&mut pings));
        };
        let speaker = speaker.named("speaker").run_if(|muted: Option<Res<Muted>>| muted.is_none());
        schedule.add_system("draw", speaker).prepare(&mut world).unwrap();
        Self { world, schedule, saved: BTreeMap::new(), now: 0 }
    }

    /// Runs a step for each list, which makes those events.
    fn play(&mut self, steps: &[&[u32]]) -> &mut Self {
        for numbers in steps {
            self.world.set_step(self.now);
            self.world
                .checkpoint_into(self.saved.entry(self.now).or_insert_with(Checkpoint::scoped))
                .unwrap();
            numbers.iter().for_each(|&number| self.world.send(Ping(number)));
            self.schedule.run_kind(PhaseKind::Simulation, &mut self.world).unwrap();
            self.now += 1;
        }
        self
    }

    fn back_to(&mut self, step: u64) -> &mut Self {
        self.world.restore(&self.saved[&step]).unwrap();
        self.now = step;
        self
    }

    /// Runs the presentation, and returns what was delivered and what was cancelled.
    fn draw(&mut self) -> [Stepped; 2] {
        self.schedule.run_kind(PhaseKind::Presentation, &mut self.world).unwrap();
        Log::of(&mut self.world).take().pop().unwrap_or_default()
    }
}

fn hear(pings: &mut EventReader<Ping>) -> [Stepped; 2] {
    let number = |(step, ping): (u64, &Ping)| (step, ping.0);
    [pings.read_with_steps().map(number).collect(), pings.cancelled().map(number).collect()]
}
