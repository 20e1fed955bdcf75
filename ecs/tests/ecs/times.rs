//! Frame, phase and system times, on a clock that the host supplies.

use crate::fixtures::*;

fn spends(micros: u64) -> warpweft_ecs::System {
    (move |clock: Res<FakeClock>| clock.spend(micros)).named(&format!("spends {micros}"))
}

fn timed_world() -> World {
    let mut world = strict_world();
    FakeClock::install(&mut world);
    world.keep_times(true).unwrap();
    world
}

/// Each timing as `phase/system`, with its samples in microseconds.
fn table(world: &World) -> Vec<(String, Vec<u128>)> {
    let row = |timing: &warpweft_ecs::Timing| {
        let name = format!("{}/{}", timing.phase().unwrap_or(""), timing.system().unwrap_or(""));
        (name, timing.samples().map(|time| time.as_micros()).collect())
    };
    world.times().iter().map(row).collect()
}

#[test]
fn on_one_thread_the_clock_is_read_only_while_times_are_kept() {
    let (mut world, reads) = (strict_world(), Log::new());
    let log = reads.clone();
    world.set_clock(move || {
        log.push(());
        Duration::ZERO
    });
    world.add_system(|| {}).add_system(|| {});
    for keep in [false, true, false] {
        world.keep_times(keep).unwrap();
        step(&mut world);
        assert_eq!([reads.take().is_empty(), world.times().is_empty()], [!keep; 2]);
    }
}

#[test]
fn the_frame_each_phase_and_each_system_are_timed() {
    let (mut world, mut schedule) = (timed_world(), Schedule::new());
    let exclusive = |world: &mut World| {
        world.resource::<FakeClock>().unwrap().spend(30);
        world.commands().run(|world| world.resource::<FakeClock>().unwrap().spend(400));
    };
    schedule
        .add_phase("a")
        .add_phase("b")
        .add_system("a", spends(1))
        .add_system("a", spends(2))
        .add_system("b", exclusive.named("exclusive"));
    schedule.run(&mut world).unwrap();
    let expected = [
        ("/", 433),
        ("a/", 3),
        ("a/spends 1", 1),
        ("a/spends 2", 2),
        ("b/", 430),
        ("b/exclusive", 30),
    ];
    assert_eq!(table(&world), expected.map(|(name, time)| (name.to_string(), vec![time])));
}

#[test]
fn the_last_120_frames_are_kept_oldest_first() {
    let mut world = timed_world();
    world.add_system(|clock: Res<FakeClock>, mut frame: Local<u64>| {
        *frame += 1;
        clock.spend(*frame);
    });
    (0..130).for_each(|_| step(&mut world));
    assert_eq!(
        Vec::from_iter(table(&world).into_iter().map(|row| row.1)),
        vec![Vec::from_iter(11..=130); 3]
    );
    assert_eq!(world.times()[0].mean(), Duration::from_nanos(70_500));
}

#[test]
fn runs_of_a_phase_add_up_until_the_host_ends_the_frame() {
    let (mut world, mut schedule) = (timed_world(), Schedule::new());
    schedule.add_phase("fixed").add_system("fixed", spends(5));
    for steps in [3, 0, 1] {
        (0..steps).for_each(|_| schedule.run_phase("fixed", &mut world).unwrap());
        world.end_timed_frame();
    }
    assert_eq!(Vec::from_iter(table(&world).into_iter().map(|row| row.1)), [[15, 0, 5]; 3]);
}

#[test]
fn a_disabled_system_takes_no_time_and_a_removed_one_leaves_the_list() {
    let mut world = timed_world();
    step(world.add_system(spends(1)).add_system(spends(2)));
    world.set_system_enabled("spends 1", false).unwrap();
    world.remove_system("spends 2").unwrap();
    step(&mut world);
    assert_eq!(table(&world)[2..], [("update/spends 1".to_string(), vec![1, 0])]);
}
