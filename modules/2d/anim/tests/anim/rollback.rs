use warpweft_ecs::{Codecs, SyncTest};
use warpweft_runtime::Services;

use crate::*;

#[derive(Resource, Clone, Default, serde::Serialize, serde::Deserialize)]
struct Tally {
    steps: u32,
    markers: u32,
    reach: f32,
}

/// Stirs every part of the state, and lets markers and joints feed back into it.
fn direct(
    mut all: Query<(&mut StateMachine, &mut Facing, Option<&mut PosePlayer>)>,
    mut markers: EventReader<MarkerReached>,
    mut tally: ResMut<Tally>,
) -> SystemResult {
    tally.steps += 1;
    tally.markers += markers.read().count() as u32;
    let Tally { steps, markers, .. } = *tally;
    for (machine, facing, player) in &mut all {
        machine.set_number("speed", (steps / 25 % 2) as f32)?;
        facing.turn_to(0.5 - (markers % 2) as f32);
        if steps % 47 == 0 {
            machine.trigger("hit")?;
        }
        let Some(player) = player else { continue };
        tally.reach += player.joint(Humanoid::NEAR_HAND).map_or(0.0, |hand| hand.end.x);
        match steps % 40 {
            3 => player.overlay("slash", Humanoid::SPINE),
            9 => player.reach(Humanoid::FAR_FOREARM, vec2(9.0, -40.0), Bend::Counterclockwise),
            30 => player.release(Humanoid::FAR_FOREARM),
            _ => {}
        }
    }
    Ok(())
}

/// Both modules in a world with no engine, whose two phases the test has named.
struct Bare {
    world: World,
    schedule: Schedule,
    services: Services,
}

impl Bare {
    fn new() -> Self {
        let (mut world, mut schedule, mut services) =
            (World::new(), Schedule::new(), Services::new());
        world.set_strict(true);
        world.set_threads(Threads::single());
        world.insert_resource(DeltaTime::new(STEP).unwrap());
        world.insert_resource(Tally::default());
        schedule.add_phase("tick").add_phase(Phase::new("show").presentation());
        let phases = |when: When| if when.is_fixed() { "tick" } else { "show" };
        let mut setup =
            Setup::new(&mut world, &mut schedule, &mut services, phases).with_rollback(true);
        setup.add(ClipsModule::default()).unwrap().add(RigModule::default()).unwrap();
        setup.add_system(When::Fixed, direct);
        drop(setup);
        schedule.prepare(&mut world).unwrap();

        let edges = [
            ClipTransition::between("idle", "run").when_above("speed", 0.5),
            ClipTransition::between("run", "idle").when_at_most("speed", 0.5),
            ClipTransition::from_any("hurt").on("hit").with_priority(1),
            ClipTransition::between("hurt", "idle").with_exit_time(1.0),
        ];
        let machine = StateMachine::new(["idle", "run", "hurt"], edges).unwrap();
        let clip = |name| Clip::at_rate(name, 0..4, 20.0).with_marker(2, "x");
        let atlas = atlas_of([clip("idle"), clip("run"), clip("hurt").once()]);
        let atlas = services.get_mut::<Assets>().unwrap().add("atlas", atlas);
        world.spawn((Flipbook::new(atlas), Facing::Right, machine.clone()));
        world.spawn((PosePlayer::new(Humanoid::handle()), machine));
        Self { world, schedule, services }
    }

    fn step(&mut self) -> u64 {
        let Self { world, schedule, services } = self;
        services.with_context(|context| schedule.run_with(world, context)).unwrap();
        world.checksum()
    }
}

#[test]
fn in_a_bare_world_sprites_and_rigs_pass_the_sync_test() {
    let (Bare { mut world, mut schedule, mut services }, mut test) =
        (Bare::new(), SyncTest::new(7));
    for _ in 0..150 {
        let mut run = |world: &mut World, kind| {
            services.with_context(|context| schedule.run_kind_with(kind, world, context))
        };
        test.advance(&mut world, |world| run(world, PhaseKind::Simulation)).unwrap();
        run(&mut world, PhaseKind::Presentation).unwrap();
    }
    let tally = world.resource::<Tally>().unwrap();
    assert!(tally.markers > 10 && tally.reach != 0.0);
    assert_eq!(world.unhashed(), []);
}

#[test]
fn a_late_joiner_goes_on_alike_and_a_saved_world_keeps_its_place_in_every_clip() {
    let mut codecs = Codecs::new();
    add_codecs(&mut codecs).unwrap();
    codecs.resource::<Tally>("tally", 1).unwrap();
    let [mut host, mut loaded, mut guest] = [(); 3].map(|()| Bare::new());
    (0..50).for_each(|_| _ = host.step());

    let text = serde_json::to_string(&codecs.save(&host.world).unwrap()).unwrap();
    let snapshot = codecs.deserialize(&mut serde_json::Deserializer::from_str(&text)).unwrap();
    loaded.world.load(snapshot).unwrap();
    let place = |bare: &mut Bare| {
        let all = bare.world.query::<(&Animator, &StateMachine)>();
        Vec::from_iter(all.iter().map(|(it, machine)| (it.seconds(), machine.clone())))
    };
    assert_eq!(place(&mut loaded), place(&mut host));

    let checkpoint = host.world.checkpoint().unwrap();
    let exact = codecs.save_checkpoint(&host.world, &checkpoint).unwrap().to_bytes().unwrap();
    guest.world.load(codecs.read(&exact).unwrap()).unwrap();
    (0..60).for_each(|_| assert_eq!(guest.step(), host.step()));
}

#[test]
fn once_warm_playing_changing_clips_saving_and_restoring_allocate_nothing() {
    let (mut bare, mut checkpoint) = (Bare::new(), Checkpoint::scoped());
    let mut steps = || {
        for _ in 0..300 {
            bare.world.checkpoint_into(&mut checkpoint).unwrap();
            bare.step();
            bare.world.restore(&checkpoint).unwrap();
            bare.step();
        }
    };
    steps();
    assert_eq!(allocation_counter::measure(steps).count_total, 0);
}

#[test]
fn a_saved_figure_loads_in_its_place() {
    let mut codecs = Codecs::new();
    add_codecs(&mut codecs).unwrap();
    let ([mut saved, mut loaded], place) =
        ([World::new(), World::new()], warpweft_transform::Transform2d::at(5.0, 6.0));
    let figure = saved.spawn((PosePlayer::new(Humanoid::handle()), place));
    loaded.load(codecs.read(&codecs.save(&saved).unwrap().to_bytes().unwrap()).unwrap()).unwrap();
    assert_eq!(loaded.get(figure).ok(), Some(&place));
}
