//! Physics and animation in one scene, each steering the other.

use warpweft::anim::{Animator, Clip, ClipsModule, Facing, Flipbook, MarkerReached, SpriteAtlas};
use warpweft::anim::{ClipTransition, Humanoid, PosePlayer, RigModule, StateMachine};
use warpweft::assets::read_with;
use warpweft::ecs::{Checkpoint, SyncTest};
use warpweft::physics::{Body, Character, Collider, ContactBegan, Velocity};
use warpweft::physics::{PhysicsModule, PhysicsSettings};
use warpweft::prelude::*;

type Outcome<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

const STEPS: u32 = 240;
const ATLAS: &str = r#"{
    "frames": [
        {"filename": "a", "frame": {"x": 0, "y": 0, "w": 8, "h": 8}},
        {"filename": "b", "frame": {"x": 8, "y": 0, "w": 8, "h": 8}}
    ],
    "meta": {"image": "balls.png"}
}"#;

#[derive(Resource, Clone, Default, Debug, PartialEq)]
struct Tally {
    contacts: u32,
    hops: u32,
    turns: u32,
}

/// The walker turns at walls and at what it cannot push, and its hand sets its pace.
fn walk(
    mut walkers: Query<(&Character, &PosePlayer, &mut Velocity, &mut Facing, &mut Animator)>,
    mut tally: ResMut<Tally>,
) {
    for (character, player, velocity, facing, animator) in &mut walkers {
        if character.wall().is_some() {
            facing.turn_to(-facing.sign());
            tally.turns += 1;
        }
        let swing = player.joint(Humanoid::NEAR_HAND).map_or(0.0, |hand| hand.end.x.abs());
        velocity.linear.x = facing.sign() * (150.0 + swing);
        animator.play(if character.ground().is_some() { "run" } else { "fall" });
    }
}

/// A contact starts a ball's clip, and a marker in that clip throws the ball up again.
fn hop(
    mut balls: Query<(&mut StateMachine, &mut Velocity)>,
    mut contacts: EventReader<ContactBegan>,
    mut markers: EventReader<MarkerReached>,
    mut tally: ResMut<Tally>,
) -> SystemResult {
    for entity in contacts.read().flat_map(|contact| contact.entities) {
        if let Ok((machine, _)) = balls.get_mut(entity) {
            machine.trigger("hit")?;
            tally.contacts += 1;
        }
    }
    for marker in markers.read() {
        if let Ok((_, velocity)) = balls.get_mut(marker.entity) {
            velocity.linear.y = -200.0;
            tally.hops += 1;
        }
    }
    Ok(())
}

fn scene(setup: &mut Setup) -> SystemResult {
    setup.add(PhysicsModule::default().with_settings(PhysicsSettings::default()))?;
    setup.add(ClipsModule::default())?.add(RigModule::default())?;
    setup.add_system(When::Fixed, walk).add_system(When::Fixed, hop);

    let mut atlas = read_with(SpriteAtlas::read, "balls.json", |_| Ok(ATLAS.into()))?;
    atlas.add_clip(Clip::at_rate("rest", 0..1, 10.0))?;
    atlas.add_clip(Clip::at_rate("squash", 0..2, 10.0).with_marker(1, "spring").once())?;
    let atlas = setup.services().get_mut::<Assets>()?.add("balls", atlas);
    let edges = [
        ClipTransition::between("rest", "squash").on("hit"),
        ClipTransition::between("squash", "rest").with_exit_time(1.0),
    ];
    let machine = StateMachine::new(["rest", "squash"], edges)?;

    let world = setup.world();
    world.insert_resource(Tally::default());
    world.spawn((Collider::rect(400.0, 20.0), Transform2d::at(0.0, 10.0)));
    for x in [-120.0, 120.0] {
        world.spawn((Collider::rect(20.0, 400.0), Transform2d::at(x, -200.0)));
    }
    for index in 0..8_u8 {
        let place = Transform2d::at(f32::from(index) * 25.0 - 90.0, f32::from(index) * -9.0 - 90.0);
        let look = (Flipbook::new(atlas.clone()), machine.clone());
        let ball = world.spawn((Body::DYNAMIC, Collider::circle(6.0), place));
        world.insert(ball, look)?;
    }
    let (body, pose) = (Collider::capsule(20.0, 62.0), PosePlayer::new(Humanoid::handle()));
    world.spawn((Character::default(), body, pose, Transform2d::at(0.0, -40.0)));
    Ok(())
}

struct Game {
    world: World,
    schedule: Schedule,
    services: Services,
}

impl Game {
    fn new(threads: Threads) -> Outcome<Self> {
        let (mut world, mut schedule, mut services) =
            (World::new(), Schedule::new(), Services::new());
        world.set_strict(true);
        world.set_threads(threads);
        world.insert_resource(DeltaTime::new(1.0 / 60.0)?);
        for when in When::ALL {
            let phase = Phase::new(when.name());
            schedule.add_phase(if when.is_fixed() { phase } else { phase.presentation() });
        }
        Setup::new(&mut world, &mut schedule, &mut services, When::name)
            .with_rollback(true)
            .add(scene)?;
        schedule.prepare(&mut world)?;
        Ok(Self { world, schedule, services })
    }

    fn step(&mut self) -> Outcome<u64> {
        let Self { world, schedule, services } = self;
        services.with_context(|context| schedule.run_with(world, context))?;
        Ok(world.checksum())
    }
}

#[test]
fn a_scene_with_physics_and_animation_passes_the_sync_test() -> SystemResult {
    let Game { mut world, mut schedule, mut services } = Game::new(Threads::single())?;
    let mut test = SyncTest::new(7);
    for _ in 0..STEPS {
        let mut run = |world: &mut World, kind| {
            services.with_context(|context| schedule.run_kind_with(kind, world, context))
        };
        test.advance(&mut world, |world| run(world, PhaseKind::Simulation))?;
        run(&mut world, PhaseKind::Presentation)?;
    }
    let tally = world.resource::<Tally>()?;
    assert!(tally.contacts > 20 && tally.hops > 20 && tally.turns > 0, "{tally:?}");
    assert_eq!(world.unhashed(), []);
    Ok(())
}

#[test]
fn that_scene_is_the_same_on_shared_threads_that_roll_back() -> SystemResult {
    let shared = Threads::default().with_inline_below(std::time::Duration::ZERO);
    let (mut straight, mut replayed) = (Game::new(Threads::single())?, Game::new(shared)?);
    let mut checkpoint = Checkpoint::scoped();
    for _ in 0..STEPS / 8 {
        replayed.world.checkpoint_into(&mut checkpoint)?;
        (0..5).try_for_each(|_| replayed.step().map(drop))?;
        replayed.world.restore(&checkpoint)?;
        for _ in 0..8 {
            assert_eq!(replayed.step()?, straight.step()?);
        }
    }
    Ok(())
}

#[test]
#[cfg(all(feature = "debug", feature = "headless"))]
fn the_debug_overlay_offers_its_colliders_and_scrubs_it_back_to_the_same_future() -> SystemResult {
    use warpweft::backend::{Key, PlatformEvent};
    use warpweft::debug::{DebugModule, Debugger};

    let play = |keys: &[Key]| -> Outcome<Engine> {
        let game = Engine::builder("test").with(scene).with(DebugModule::default());
        let mut engine = game.start(Headless::new().devices())?;
        keys.iter().for_each(|&key| engine.frame_with(1.0 / 60.0, &[PlatformEvent::key_down(key)]));
        while engine.world()?.step() < 150 {
            engine.frame(1.0 / 60.0);
        }
        Ok(engine)
    };
    let keys = [&[Key::F3][..], &[Key::Space; 99], &[Key::F7; 60], &[Key::F6]].concat();
    let (straight, scrubbed) = (play(&[])?, play(&keys)?);
    assert_eq!(scrubbed.world()?.checksum(), straight.world()?.checksum());
    assert!(scrubbed.services().get::<Debugger>()?.words().any(|(text, _)| text == "Colliders"));
    Ok(())
}
