//! A guest that loads a checkpoint's exact form.

use std::{env, fs, process};

use super::game::*;
use super::kit::*;

#[test]
#[cfg_attr(miri, ignore = "it starts a process")]
fn another_process_that_loads_a_checkpoint_has_the_same_checksums_for_200_steps() {
    const FILE: &str = "WARPWEFT_TEST_CHECKPOINT";
    if let Some(file) = env::var_os(FILE) {
        let bytes = fs::read(&file).unwrap();
        let guests = [Game::new(), Game::contrary(), Game::new().after(73)];
        let sums = guests.map(|guest| guest.joined(&bytes).play(200));
        return fs::write(file, serde_json::to_vec(&sums).unwrap()).unwrap();
    }
    let file = env::temp_dir().join(format!("warpweft-checkpoint-{}", process::id()));
    for checkpoint in [Checkpoint::whole(), Checkpoint::scoped()] {
        let mut host = Game::new().after(40);
        fs::write(&file, host.exact_form(checkpoint).0).unwrap();
        let mut command = process::Command::new(env::current_exe().unwrap());
        command.args([std::thread::current().name().unwrap(), "--exact"]).env(FILE, &file);
        let (child, answer) = (command.output().unwrap(), fs::read(&file).unwrap());
        fs::remove_file(&file).unwrap();
        assert!(child.status.success(), "{}", String::from_utf8_lossy(&child.stdout));

        let expected = host.play(200);
        for sums in serde_json::from_slice::<[Vec<u64>; 3]>(&answer).unwrap() {
            assert_eq!(sums, expected);
        }
        assert!(host.world.len() > 5 && host.world.stats().tables > 10);
    }
}

#[test]
#[cfg_attr(miri, ignore = "it runs 3,000 steps")]
fn a_guest_can_join_at_any_step_and_saves_what_it_loaded() {
    let (expected, mut host) = (Game::new().play(160), Game::new());
    for step in 0..140 {
        let scope = || if step % 2 == 0 { Checkpoint::whole() } else { Checkpoint::scoped() };
        let (bytes, _) = host.exact_form(scope());
        let mut guest = Game::new().joined(&bytes);
        assert!(guest.exact_form(scope()).0 == bytes, "at step {step}");
        assert_eq!(guest.play(20), expected[step..][..20], "at step {step}");
        host.play(1);
    }
}

#[test]
fn a_plain_snapshot_in_its_place_starts_alike_and_diverges() {
    let mut host = Game::new().after(40);
    let mut guest = Game::new().joined(&bytes_of(&game_codecs(), &host.world));
    assert_eq!(guest.world.checksum(), host.world.checksum());
    assert_ne!(guest.play(1), host.play(1));
}

#[test]
fn an_earlier_checkpoint_is_sent_as_it_was_and_not_as_the_world_is() {
    let (codecs, mut host) = (game_codecs(), Game::new().after(12));
    let checkpoint = host.world.checkpoint().unwrap();
    let expected = host.play(120);
    let saving = codecs.save_checkpoint(&host.world, &checkpoint).unwrap();
    for snapshot in read_each_way(&codecs, &saving.with_resources().unwrap()) {
        let mut guest = Game::new();
        guest.world.load(snapshot.unwrap()).unwrap();
        assert_eq!(guest.play(120), expected);
    }
}

#[test]
fn a_guest_can_roll_back_to_before_and_after_it_joined() {
    let (mut host, mut guest) = (Game::new().after(40), Game::new().after(3));
    let before = guest.world.checkpoint().unwrap();
    let alone = guest.play(15);
    let mut guest = guest.joined(&host.exact_form(Checkpoint::scoped()).0);
    let after = scoped(&mut guest.world);
    let together = host.play(15);
    for (checkpoint, expected) in [(&after, &together), (&before, &alone), (&after, &together)] {
        guest.world.restore(checkpoint).unwrap();
        assert_eq!(&guest.play(15), expected);
    }
}

#[test]
fn with_a_scoped_checkpoint_the_presentations_systems_need_not_match() {
    for (host, guest) in [(Game::server(), Game::new()), (Game::new(), Game::server())] {
        let (codecs, mut host, mut guest) = (game_codecs(), host.after(40), guest);
        let (whole, _) = host.exact_form(Checkpoint::whole());
        let error = refusal(&codecs, &mut guest.world, |world| world.load(codecs.read(&whole)?));
        assert_says(&error, &["shine", "same systems"]);
        let mut guest = guest.joined(&host.exact_form(Checkpoint::scoped()).0);
        assert_eq!(guest.play(60), host.play(60));
    }
}

#[test]
fn merging_a_checkpoint_takes_its_entities_and_resources_alone() {
    let (mut host, mut world) = (Game::new().after(20), strict_world());
    world.merge(game_codecs().read(&host.exact_form(Checkpoint::whole()).0).unwrap()).unwrap();
    assert_eq!((world.len(), world.stats().channels, world.step()), (host.world.len(), 0, 0));
}

fn exact_form(codecs: &Codecs, world: &mut World) -> Result<Vec<u8>, SnapshotError> {
    let checkpoint = world.checkpoint()?;
    codecs.save_checkpoint(world, &checkpoint)?.to_bytes()
}

type SetUp = fn(&mut World);

fn world_with(set_up: impl FnOnce(&mut World)) -> World {
    let mut world = strict_world();
    set_up(&mut world);
    world
}

#[test]
fn a_covered_type_a_local_or_a_cosmetic_table_component_with_no_codec_is_named() {
    let cases: [(&str, SetUp); 6] = [
        ("Id", |world| _ = world.spawn(Id(0))),
        ("Loose", |world| _ = world.spawn(Loose(0))),
        ("Score", |world| _ = world.insert_resource(Score(0))),
        ("Ping", |world| world.send(Ping(0))),
        ("String", |world| _ = world.add_system(|_: Local<String>| {})),
        ("Tint", |world| _ = world.spawn(Tint(0))),
    ];
    for (name, set_up) in cases {
        let error = exact_form(&Codecs::new(), &mut world_with(set_up)).unwrap_err();
        assert_matches!(&error, SnapshotError::NoCodec { .. });
        assert_says(&error, &[name, "no codec", "placeholder"]);
    }
}

#[test]
fn other_cosmetic_types_are_sent_if_they_have_codecs_and_left_out_ones_never() {
    #[derive(Component, Clone, Serialize, Deserialize)]
    #[component(sparse, cosmetic)]
    struct Spark;
    #[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[resource(cosmetic)]
    struct Camera(u32);
    #[derive(Resource, Debug, PartialEq, Serialize, Deserialize)]
    #[resource(left_out)]
    struct Window(u32);
    #[derive(Event, Clone, Serialize, Deserialize)]
    #[event(cosmetic)]
    struct Puff;

    let world = |number| {
        world_with(|world| {
            world.spawn((Spark, Sprite(0)));
            world.insert_resource(Camera(number));
            world.insert_resource(Window(number));
            world.add_system(|mut puffs: EventReader<Puff>, log: Res<Log<usize>>| {
                log.push(puffs.read().count());
            });
            Log::<usize>::of(world);
        })
    };
    let mut with = Codecs::new();
    with.component::<Spark>("spark", 1).unwrap();
    with.resource::<Camera>("camera", 1).unwrap();
    with.resource::<Window>("window", 1).unwrap();
    with.event::<Puff>("puff", 1).unwrap();
    for (codecs, sent) in [(with, 1), (Codecs::new(), 0)] {
        let (mut host, mut guest) = (world(1), world(0));
        for _ in 0..3 {
            host.send(Puff);
            step(&mut host);
        }
        guest.load(codecs.read(&exact_form(&codecs, &mut host).unwrap()).unwrap()).unwrap();
        step(&mut guest);
        assert_eq!(matching::<With<Spark>>(&guest).len(), sent);
        assert_eq!(guest.resource::<Camera>().unwrap(), &Camera(sent as u32));
        assert_eq!(Log::<usize>::of(&mut guest).take(), [sent]);
        assert_eq!(guest.resource::<Window>().unwrap(), &Window(0));
    }
}

#[test]
fn a_covered_resource_and_events_that_only_the_guest_has_are_dropped() {
    let (codecs, mut guest) = (Codecs::new(), strict_world());
    guest.insert_resource(Score(1));
    let mut cursor = EventCursor::<Ping>::new(&mut guest);
    guest.send(Ping(1));
    guest.publish_events().unwrap();
    guest.send(Ping(2));
    guest.load(codecs.read(&exact_form(&codecs, &mut strict_world()).unwrap()).unwrap()).unwrap();
    guest.send(Ping(3));
    guest.publish_events().unwrap();
    assert_eq!(pings(&mut cursor, &guest), [3]);
    assert!(!guest.has_resource::<Score>());
}

#[test]
fn a_system_or_an_observer_that_differs_is_named_and_the_guest_is_untouched() {
    fn alarm(_: &Ping, _: &mut World) {}
    fn siren(_: &Ping, _: &mut World) {}
    let cases: [(&str, SetUp, SetUp); 6] = [
        ("walk", |host| _ = host.add_system((|| {}).named("walk")), |_| {}),
        (
            "walk",
            |host| _ = host.add_system((|_: EventReader<Removed<Name>>| {}).named("walk")),
            |guest| _ = guest.add_system((|| {}).named("walk")),
        ),
        (
            "walk",
            |host| _ = host.add_system((|_: Local<u32>| {}).named("walk")),
            |guest| _ = guest.add_system((|_: Local<u64>| {}).named("walk")),
        ),
        (
            "walk",
            |host| _ = host.add_system((|_: Local<u32>| {}).named("walk")),
            |guest| _ = guest.add_system((|_: Local<u32>, _: Local<u32>| {}).named("walk")),
        ),
        ("alarm", |host| _ = host.on(alarm), |_| {}),
        ("", |host| _ = host.on(alarm), |guest| _ = guest.on(siren)),
    ];
    let mut codecs = basic_codecs();
    codecs.event::<Removed<Name>>("unnamed", 1).unwrap();
    for (at, (name, one, other)) in cases.into_iter().enumerate() {
        for (host, guest) in [(one, other), (other, one)] {
            let bytes = exact_form(&codecs, &mut world_with(host)).unwrap();
            let mut guest = world_with(guest);
            guest.spawn(Level(at as u32));
            let error = refusal(&codecs, &mut guest, |world| world.load(codecs.read(&bytes)?));
            assert_matches!(&error, SnapshotError::Mismatch { .. });
            assert_says(&error, &[name, "same order"]);
        }
    }
}

#[test]
fn a_guest_whose_once_observer_has_fired_cannot_join_before_that() {
    let (codecs, mut guest) = (game_codecs(), Game::new().after(6));
    let (bytes, _) = Game::new().after(2).exact_form(Checkpoint::whole());
    let error = refusal(&codecs, &mut guest.world, |world| world.load(codecs.read(&bytes)?));
    assert_matches!(error, SnapshotError::Mismatch { .. });
}

#[test]
fn a_guest_must_have_prepared_its_schedule() {
    let schedule = || {
        let mut schedule = step_and_draw();
        schedule.add_system("step", (|| {}).named("walk"));
        schedule
    };
    let (codecs, mut host, mut guest) = (Codecs::new(), strict_world(), strict_world());
    let (mut hosts, mut guests) = (schedule(), schedule());
    hosts.run(&mut host).unwrap();
    let bytes = exact_form(&codecs, &mut host).unwrap();
    let error = guest.load(codecs.read(&bytes).unwrap()).unwrap_err();
    assert_says(&error, &["`walk`", "Schedule::prepare"]);
    guests.prepare(&mut guest).unwrap();
    guest.load(codecs.read(&bytes).unwrap()).unwrap();
}

#[test]
fn a_guest_with_the_worlds_own_systems_needs_no_preparing() {
    let set_up = |world: &mut World| {
        world.insert_resource(Gold(0));
        world.add_system((|mut gold: ResMut<Gold>| gold.0 += 1).in_set("slow"));
        world.add_set(Set::new("slow").run_if(|mut runs: Local<u32>| {
            *runs += 1;
            runs.is_multiple_of(2)
        }));
    };
    let (codecs, mut host, mut guest) = (basic_codecs(), world_with(set_up), world_with(set_up));
    step(&mut host);
    guest.load(codecs.read(&exact_form(&codecs, &mut host).unwrap()).unwrap()).unwrap();
    step(&mut guest);
    assert_eq!(guest.resource::<Gold>().unwrap(), &Gold(1));
}

#[test]
fn a_system_added_since_the_checkpoint_starts_afresh_for_the_guest() {
    let set_up = |world: &mut World| {
        Log::<u32>::of(world);
        world.add_system(|mut runs: Local<u32>, log: Res<Log<u32>>| {
            *runs += 1;
            log.push(*runs);
        });
    };
    let (codecs, mut host, mut guest) = (Codecs::new(), strict_world(), world_with(set_up));
    let checkpoint = host.checkpoint().unwrap();
    set_up(&mut host);
    [&mut host, &mut guest].into_iter().for_each(step);
    let bytes = codecs.save_checkpoint(&host, &checkpoint).unwrap().to_bytes().unwrap();
    guest.load(codecs.read(&bytes).unwrap()).unwrap();
    step(&mut guest);
    assert_eq!(Log::<u32>::of(&mut guest).take(), [1, 1]);
}

#[test]
fn an_empty_checkpoint_and_another_worlds_have_no_exact_form() {
    let (codecs, world) = (Codecs::new(), strict_world());
    assert_matches!(
        codecs.save_checkpoint(&world, &Checkpoint::whole()),
        Err(SnapshotError::World(Error::EmptyCheckpoint))
    );
    assert_matches!(
        codecs.save_checkpoint(&world, &strict_world().checkpoint().unwrap()),
        Err(SnapshotError::World(Error::WrongWorld { .. }))
    );
}

#[test]
fn events_that_the_guest_cannot_clone_are_refused_and_it_can_still_take_checkpoints() {
    #[derive(Event, Clone, Serialize, Deserialize)]
    struct Sent;
    #[derive(Event, Serialize, Deserialize)]
    struct Unique;

    let (mut hosts, mut guests, mut guest) = (Codecs::new(), Codecs::new(), strict_world());
    hosts.event::<Sent>("event", 1).unwrap();
    guests.event::<Unique>("event", 1).unwrap();
    let bytes = exact_form(&hosts, &mut world_with(|host| host.send(Sent))).unwrap();
    let outcome = guest.load(guests.read(&bytes).unwrap());
    assert_matches!(outcome, Err(SnapshotError::World(Error::NotCloneable { .. })));
    assert_matches!(guest.checkpoint(), Ok(_));
}
