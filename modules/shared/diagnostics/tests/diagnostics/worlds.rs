use warpweft_ecs::SyncTest;
use warpweft_runtime::Services;

use super::*;

#[derive(Component, Clone)]
struct Age(u32);

#[test]
fn it_samples_a_bare_world_by_the_hosts_time_and_passes_the_sync_test() -> SystemResult {
    let (mut world, mut schedule, mut services) = (World::new(), Schedule::new(), Services::new());
    schedule.add_phase("all");
    world.spawn(Age(0));
    let checksum = world.checksum();
    Setup::new(&mut world, &mut schedule, &mut services, |_| "all")
        .add(DiagnosticsModule::default())?
        .add_system(When::Fixed, |mut all: Query<&mut Age>| all.for_each(|age| age.0 += 1));
    schedule.prepare(&mut world)?;
    assert_eq!(world.checksum(), checksum);

    let mut test = SyncTest::new(3);
    for _ in 0..9 {
        services.begin_frame(0.125, &[]);
        test.advance(&mut world, |world| schedule.run(world))?;
        services.end_frame();
    }
    let summary = services.get::<Diagnostics>()?.frames.summary();
    assert_eq!((summary.frames, summary.fps), (8, 8.0));
    Ok(())
}
