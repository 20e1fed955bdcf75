use warpweft_ecs::{Codecs, SyncTest};
use warpweft_runtime::{Clock, Driver, FixedTime, Scene, Services, Steps};

use super::*;

#[derive(Component, Clone, Default)]
pub(super) struct Hero {
    position: Vec2,
    heading: Vec2,
    pub(super) jumps: u32,
    shots: Vec2,
}

#[derive(Component, Clone)]
struct Foe(Vec2);

/// A simulation in which every part of the controls leaves a mark.
pub(super) fn hunt(setup: &mut Setup<'_>) -> SystemResult {
    setup.world().spawn((Hero::default(), TargetLock::default()));
    setup.world().spawn(Foe(Vec2::new(240.0, 10.0)));
    setup.add_system(When::Fixed, play);
    Ok(())
}

fn play(
    controls: Actions<Do>,
    mut heroes: Query<(&mut Hero, &mut TargetLock)>,
    foes: Query<(Entity, &Foe)>,
) {
    heroes.for_each(|(hero, lock)| {
        hero.position += controls.movement() * (2.0 + controls.value(Do::Fire));
        hero.heading += controls.look() + controls.zoom();
        if controls.pressed(Do::Jump) {
            (hero.jumps, hero.position.y) = (hero.jumps + 1, hero.position.y * 0.5);
        }
        if controls.released(Do::Fire) {
            hero.shots += controls.pointer().unwrap_or_default() - hero.position;
        }
        lock.update(hero.position, Vec2::X, foes.iter().map(|(entity, foe)| (entity, foe.0)));
    });
}

/// What happens at each sixth of a second, which is when frames at every rate start together.
pub(super) fn script() -> [Vec<PlatformEvent>; 8] {
    [
        vec![down(Key::D), tilt(PadAxis::RightX, 0.7)],
        vec![down(Key::Space), up(Key::Space), motion([40.0, -8.0])],
        vec![tilt(PadAxis::LeftY, 0.6), click(true, [30.0, 40.0]), wheel(2.0)],
        vec![click(false, [70.0, 20.0]), south(PAD, true)],
        vec![south(PAD, false), tilt(PadAxis::RightTrigger, 0.5)],
        vec![PlatformEvent::PadDisconnected(PAD), down(Key::Space)],
        vec![
            finger(1, TouchPhase::Started, [450.0, 9.0]),
            finger(1, TouchPhase::Moved, [480.0, 50.0]),
        ],
        vec![PlatformEvent::Focus(false)],
    ]
}

pub(super) fn jumps(engine: &Engine) -> u32 {
    engine.world().unwrap().query::<&Hero>().iter().map(|hero| hero.jumps).sum()
}

/// Plays the script at a frame rate, and returns the checksum at each sixth of a second.
fn checksums(rate: u32, scene: impl Scene) -> [u64; 8] {
    let headless = Headless::new().with_size([800, 600]);
    let probe = headless.probe();
    let game = Engine::builder("test").with(bindings()).with(hunt).with_scene(scene);
    let mut engine = game.start(headless.devices()).unwrap();
    let checksums = script().map(|events| {
        events.into_iter().for_each(|event| probe.send(event));
        (0..rate / 6).for_each(|_| engine.frame(1.0 / rate as f32));
        engine.world().unwrap().checksum()
    });
    assert_eq!((jumps(&engine), probe.problems()), (3, vec![]));
    checksums
}

struct Plain;

impl Scene for Plain {}

#[test]
fn the_same_timed_input_gives_the_same_simulation_at_30_60_and_144_frames_a_second() {
    assert_eq!([30, 144].map(|rate| checksums(rate, Plain)), [checksums(60, Plain); 2]);
}

/// Runs every step on a wrong guess, goes back, and runs it on the real input.
struct Predicting;

impl Scene for Predicting {
    fn driver(&mut self) -> Option<Box<dyn Driver>> {
        let mut before = Checkpoint::scoped();
        Some(Box::new(move |steps: &mut Steps<'_>| {
            for _ in 0..steps.due() {
                let real = steps.services().get_mut::<Input<Do>>()?.take_step()[0];
                steps.world().checkpoint_into(&mut before)?;
                steps.run(&[Controls::default().with_press(Do::Jump)])?;
                steps.world().restore(&before)?;
                steps.run(&[real])?;
            }
            Ok(())
        }))
    }
}

#[test]
fn a_scene_that_rolls_back_gets_the_same_simulation_from_its_driver() {
    assert_eq!([30, 144].map(|rate| checksums(rate, Predicting)), [checksums(60, Plain); 2]);
}

#[test]
fn in_a_bare_world_it_passes_the_sync_test_and_a_lock_survives_a_snapshot() {
    let (mut world, mut schedule, mut services) = (World::new(), Schedule::new(), Services::new());
    schedule.add_phase("all");
    let setup = Setup::new(&mut world, &mut schedule, &mut services, |_| "all");
    setup.with_rollback(true).add(bindings()).unwrap().add(hunt).unwrap();
    world.set_strict(true);
    schedule.prepare(&mut world).unwrap();

    let (mut test, mut history) = (SyncTest::new(4), Vec::new());
    for events in script().iter().flat_map(|events| [&events[..], &[], &[]]) {
        services.begin_frame(STEP, events);
        history.push(services.get_mut::<Input<Do>>().unwrap().take_step()[0]);
        let step = |world: &mut World| {
            let controls = history[world.step() as usize];
            world.resource_mut::<StepInputs<Controls<Do>>>()?.set([controls]);
            world.init_resource::<FixedTime>().begin_step();
            services.with_context(|context| schedule.run_with(world, context))?;
            world.init_resource::<FixedTime>().advance(STEP);
            Ok(())
        };
        test.advance(&mut world, step).unwrap();
        services.end_frame();
    }
    assert_eq!(world.unhashed(), []);

    let mut codecs = Codecs::new();
    add_codecs(&mut codecs).unwrap();
    let mut loaded = World::new();
    loaded.load(codecs.read(&codecs.save(&world).unwrap().to_bytes().unwrap()).unwrap()).unwrap();
    let [before, after] =
        [world, loaded].map(|it| *it.query::<&TargetLock>().iter().next().unwrap());
    assert!(before == after && after.target().is_some());
}

#[test]
fn one_system_can_read_an_action_and_pause_the_clock() {
    let game = Engine::builder("test").with(bindings()).with_scene(|setup: &mut Setup<'_>| {
        setup.add_system(When::Update, |actions: Actions<Do>, mut clock: OutsideMut<Clock>| {
            if actions.pressed(Do::Jump) {
                clock.pause();
            }
        });
        Ok(())
    });
    let mut engine = game.start(Headless::new().devices()).unwrap();
    engine.frame_with(STEP, &[PlatformEvent::key_down(Key::Space)]);
    assert!(engine.services().get::<Clock>().unwrap().is_paused());
}

#[test]
fn a_warm_frame_does_not_allocate() {
    let game = Engine::builder("test").with(bindings().with_players(2)).with(hunt);
    let mut engine = game.with_threads(Threads::single()).start(Headless::new().devices()).unwrap();
    let mut script = script();
    script[0].extend([PlatformEvent::Focus(true), PlatformEvent::Text('é')]);
    let mut play = || script.iter().for_each(|events| engine.frame_with(STEP, events));
    (0..3).for_each(|_| play());
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}

#[test]
fn the_first_use_of_each_device_does_not_allocate() {
    let game = Engine::builder("test").with(bindings().with_players(2));
    let mut engine = game.with_threads(Threads::single()).start(Headless::new().devices()).unwrap();
    // These touch no device, and give the engine's own list of events its room.
    (0..3).for_each(|_| engine.frame_with(STEP, &[PlatformEvent::Focus(true); 16]));
    let events = [
        down(Key::Space),
        PlatformEvent::Text('é'),
        click(true, [9.0; 2]),
        motion([1.0; 2]),
        finger(1, TouchPhase::Started, [9.0; 2]),
        south(PAD, true),
        tilt(PadAxis::LeftX, 1.0),
    ];
    let first = allocation_counter::measure(|| {
        engine.frame_with(STEP, &events);
        let haptics = engine.services_mut().get_mut::<Haptics>().unwrap();
        assert!(haptics.vibrate(Haptic::new("hit", std::time::Duration::from_millis(20))));
    });
    assert_eq!(first.count_total, 0);
}
