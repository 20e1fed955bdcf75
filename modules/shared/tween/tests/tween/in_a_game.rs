use warpweft_ecs::{SyncTest, prelude::*};
use warpweft_headless::Headless;
use warpweft_runtime::{Clock, Driver, Engine, Failures, Scene, Services, Setup, Steps, When};
use warpweft_tween::{
    FixedTimers, FixedTweenFinished, FixedTweenModule, FixedTweens, Timer, Timers, Tween,
    TweenModule, Tweens,
};

use crate::{Bench, Log, Point, log};

#[derive(Component, Clone, Copy)]
#[component(sparse, left_out)]
struct Glow(f32);

fn slide(point: Entity, x: f32, seconds: f32) -> Tween {
    Tween::to(point, |point: &mut Point| &mut point.x, x, seconds)
}

/// Points are born on a timer, slide, and die when that has finished.
fn fountain(setup: &mut Setup<'_>) -> SystemResult {
    setup.add(FixedTweenModule::default())?;
    let spout = |world: &mut World| -> SystemResult {
        let point = world.spawn(Point::default());
        let die = Tween::call(move |world: &mut World| world.despawn(point));
        world
            .resource_mut::<FixedTweens>()?
            .play(Tween::sequence([slide(point, 9.0, 0.2).with_yoyo(true), die]));
        Ok(())
    };
    setup.world().resource_mut::<FixedTimers>()?.add(Timer::repeating(0.07), spout);
    setup.add_system(
        When::Fixed,
        |mut ends: EventReader<FixedTweenFinished>, mut all: Query<&mut Point>| {
            ends.read().for_each(|_| all.for_each(|point| point.y += 1.0));
        },
    );
    Ok(())
}

#[test]
fn in_a_bare_world_both_modules_pass_the_sync_test() {
    let (mut world, mut schedule, mut services) = (World::new(), Schedule::new(), Services::new());
    schedule.add_phase("all");
    let mut setup = Setup::new(&mut world, &mut schedule, &mut services, |_| "all");
    setup.add(fountain).unwrap().add(TweenModule::default()).unwrap();
    drop(setup);
    world.insert_resource(DeltaTime::new(1.0 / 60.0).unwrap());
    world.set_strict(true);
    schedule.prepare(&mut world).unwrap();
    let mut test = SyncTest::new(5);
    for _ in 0..90 {
        test.advance(&mut world, |world| schedule.run(world)).unwrap();
    }
    assert_eq!((world.len(), world.unhashed()), (6, vec![]));
    assert!(world.query::<&Point>().iter().any(|point| point.y > 0.0));
}

#[test]
fn fixed_tweens_and_timers_are_the_same_at_any_frame_rate() {
    let checksums = [30, 60, 144].map(|rate| {
        let mut engine =
            Engine::builder("test").with(fountain).start(Headless::new().devices()).unwrap();
        (0..rate * 2).for_each(|_| engine.frame(1.0 / rate as f32));
        engine.world().unwrap().checksum()
    });
    assert_eq!(checksums, [checksums[0]; 3]);
}

#[test]
fn tweens_and_timers_follow_game_time_unless_told_to_use_real_time() {
    let mut engine = Engine::builder("test")
        .with(TweenModule::default())
        .start(Headless::new().devices())
        .unwrap();
    let world = engine.world_mut().unwrap();
    world.insert_resource(Log::default());
    let points = [(); 2].map(|()| world.spawn(Point::default()));
    let tweens = world.resource_mut::<Tweens>().unwrap();
    tweens.play(slide(points[0], 8.0, 1.0));
    tweens.play(slide(points[1], 8.0, 1.0)).set_real_time(true);
    let timers = world.resource_mut::<Timers>().unwrap();
    timers.add(Timer::once(0.5), log("game"));
    timers.add(Timer::once(0.5).with_real_time(true), log("real"));

    engine.services_mut().get_mut::<Clock>().unwrap().set_scale(0.5).unwrap();
    engine.frame(0.25);
    engine.services_mut().get_mut::<Clock>().unwrap().pause();
    engine.frame(0.25);
    let world = engine.world().unwrap();
    assert_eq!(points.map(|point| world.get::<Point>(point).unwrap().x), [1.0, 4.0]);
    assert_eq!(world.resource::<Log>().unwrap().0, ["real"]);
}

/// Goes back to its first step in every frame.
struct Groundhog;

impl Scene for Groundhog {
    fn driver(&mut self) -> Option<Box<dyn Driver>> {
        let mut morning = Checkpoint::scoped();
        Some(Box::new(move |steps: &mut Steps<'_>| -> SystemResult {
            if morning.step().is_none() {
                steps.world().checkpoint_into(&mut morning)?;
            }
            steps.world().restore(&morning)?;
            Ok(steps.run(&[()])?)
        }))
    }
}

#[test]
fn in_a_scene_that_rolls_back_a_frames_tween_plays_on_but_may_not_touch_the_simulation() {
    let builder = Engine::builder("test").with(TweenModule::default()).with_scene(Groundhog);
    let mut engine = builder.start(Headless::new().devices()).unwrap();
    let world = engine.world_mut().unwrap();
    let lamp = world.spawn((Point::default(), Glow(0.0)));
    let tweens = world.resource_mut::<Tweens>().unwrap();
    tweens.play(Tween::to(lamp, |glow: &mut Glow| &mut glow.0, 4.0, 1.0));
    tweens.play(Tween::sequence([slide(lamp, 1.0, 0.1)]));
    (0..3).for_each(|_| engine.frame(0.25));

    let world = engine.world().unwrap();
    assert_eq!(
        (world.get::<Glow>(lamp).unwrap().0, world.get::<Point>(lamp).unwrap().x),
        (3.0, 0.0)
    );
    let failures = engine.services().get::<Failures>().unwrap();
    assert_eq!(failures.total(), 1);
    assert!(
        failures
            .iter()
            .all(|it| it.message().contains("Point") && it.message().contains("FixedTweens"))
    );
}

#[test]
fn once_warm_starting_playing_and_saving_tweens_and_timers_allocates_nothing() {
    let (mut bench, mut checkpoint) = (Bench::new(), Checkpoint::whole());
    bench.play(Tween::sequence([bench.y_to(1.0, 0.1), Tween::call(|_| {})]).forever());
    let mut frames = || {
        for _ in 0..100 {
            bench.play(bench.x_to(1.0, 0.1));
            bench.world.resource_mut::<Timers>().unwrap().add(Timer::once(0.1), |_| {});
            bench.advance(1.0 / 60.0);
            bench.world.checkpoint_into(&mut checkpoint).unwrap();
        }
    };
    frames();
    assert_eq!(allocation_counter::measure(frames).count_total, 0);
}
