//! Finding state that checkpoints miss.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use warpweft_ecs::SyncTest;

use crate::fixtures::*;

fn update(world: &mut World) -> Result<(), Error> {
    world.update(0.25)
}

#[test]
fn a_system_that_reads_a_global_counter_is_found_by_component_and_entity() {
    static COUNTER: AtomicU32 = AtomicU32::new(0);
    fn planted(mut all: Query<(&mut Id, &mut Loose)>) {
        for (id, loose) in &mut all {
            id.0 += 1;
            if id.0 == 10 {
                loose.0 = COUNTER.fetch_add(1, Relaxed);
            }
        }
    }
    for depth in [0, 1, 4] {
        let (mut world, mut test) = (strict_world(), SyncTest::new(depth));
        let all = [0, 3, 1].map(|n| world.spawn((Id(n), Loose(0))));
        world.add_system(planted);
        let error = (0..20).find_map(|_| test.advance(&mut world, update).err()).unwrap();
        let Error::Desync { step, difference } = &error else { panic!("{error}") };
        assert_eq!((*step, difference.entity), (6, Some(all[1])));
        assert_says(&error, &["step 6", "Loose` of entity 1v1 differs", "a global"]);
    }
}

#[test]
fn simulation_state_in_a_scratch_is_found_in_the_resource_that_it_reaches() {
    let mut world = strict_world();
    world.insert_resource(Score(0));
    world.add_system(|mut runs: Scratch<u32>, mut score: ResMut<Score>| {
        *runs += 1;
        score.0 = *runs;
    });
    let error = SyncTest::new(2).advance(&mut world, update).unwrap_err();
    assert_says(&error, &["step 0", "the resource `", "Score` differs"]);
}

#[test]
fn a_sound_game_passes_and_ends_as_a_straight_run_does_with_each_event_presented_once() {
    let run = |mut test: Option<SyncTest>| {
        let (mut world, mut schedule) = (strict_world(), step_and_draw());
        let log = Log::<u32>::of(&mut world);
        schedule.add_system("step", |input: Res<Score>, mut commands: Commands| {
            commands.spawn((Id(input.0), Tint(0)));
        });
        schedule.add_system("step", |new: Query<&Id, Added<Id>>, mut pings: EventWriter<Ping>| {
            pings.send_batch(new.iter().map(|id| Ping(id.0)));
        });
        schedule.add_system("draw", |mut all: Query<&mut Tint>| all.for_each(|tint| tint.0 += 1));
        schedule.add_system("draw", |mut pings: EventReader<Ping>, log: Res<Log<u32>>| {
            pings.read().for_each(|ping| log.push(ping.0));
            assert_eq!(pings.cancelled().count(), 0);
        });
        for number in 0..20 {
            let mut step = |world: &mut World| {
                world.insert_resource(Score(world.step() as u32));
                schedule.run_kind(PhaseKind::Simulation, world)
            };
            match &mut test {
                Some(test) => test.advance(&mut world, step).unwrap(),
                None => step(&mut world).map(|()| world.set_step(number + 1)).unwrap(),
            }
            schedule.run_kind(PhaseKind::Presentation, &mut world).unwrap();
        }
        assert_eq!(log.take(), Vec::from_iter(0..19));
        (world.checksum(), world.step())
    };
    assert_eq!(run(Some(SyncTest::new(5))), run(None));
}

#[test]
fn the_error_of_a_step_or_of_a_save_is_passed_on() {
    let mut world = strict_world();
    let failed = SyncTest::new(1).advance(&mut world, |world| world.update(-1.0));
    assert_matches!(failed, Err(Error::InvalidDelta { .. }));
    world.commands().spawn(());
    assert_matches!(SyncTest::new(1).advance(&mut world, update), Err(Error::PendingCommands));
}
