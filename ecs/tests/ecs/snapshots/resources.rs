//! Resources and states.

use super::kit::*;

#[test]
fn a_load_sets_or_removes_each_resource_that_had_a_codec_and_leaves_the_others() {
    let (mut world, [parent, ..]) = family();
    let snapshot = snapshot_of(&basic_codecs(), &world);
    let without_codecs = bytes_of(&Codecs::new(), &world);
    world.insert_resource(Gold(1));
    world.insert_resource(Leader(parent));
    world.insert_resource(Score(2));
    world.load(basic_codecs().read(&without_codecs).unwrap()).unwrap();
    assert_eq!(world.stats().resources, 3);

    world.load(snapshot).unwrap();
    assert_eq!(world.resource::<Gold>().unwrap(), &Gold(250));
    assert_eq!(world.resource::<Score>().unwrap(), &Score(2));
    assert!(!world.has_resource::<Leader>());
}

#[test]
fn a_merge_sets_those_that_were_present_with_their_handles_mapped() {
    let (mut source, [parent, ..]) = family();
    source.remove_resource::<Gold>().unwrap();
    source.insert_resource(Leader(parent));
    let (mut world, [own, ..]) = family();
    world.insert_resource(Leader(own));
    let new = world.merge(snapshot_of(&basic_codecs(), &source)).unwrap();
    assert_eq!(world.resource::<Leader>().unwrap(), &Leader(new[&parent]));
    assert_eq!(world.resource::<Gold>().unwrap(), &Gold(250));
}

#[test]
fn a_loaded_resource_counts_as_changed() {
    let (mut world, _) = family();
    let log = Log::<bool>::of(&mut world);
    world.add_system(|gold: Res<Gold>, log: Res<Log<bool>>| log.push(gold.is_changed()));
    (0..2).for_each(|_| step(&mut world));
    world.load(snapshot_of(&basic_codecs(), &world)).unwrap();
    (0..2).for_each(|_| step(&mut world));
    assert_eq!(log.take(), [true, false, true, false]);
}

#[test]
fn a_lent_resource_is_not_saved_as_absent() {
    let (mut world, _) = family();
    let outcome = world.lend_resource(|world, _: &mut Gold| basic_codecs().save(world).map(drop));
    assert_matches!(outcome, Ok(Err(SnapshotError::World(Error::NotAtRest))));
}

#[test]
fn a_left_out_resource_is_saved_if_present_and_never_removed() {
    #[derive(Resource, Serialize, Deserialize)]
    #[resource(left_out)]
    struct Volume(u32);

    let (mut codecs, mut source) = (Codecs::new(), strict_world());
    codecs.resource::<Volume>("volume", 1).unwrap();
    let never_met = bytes_of(&codecs, &source);
    source.insert_resource(Volume(1));
    let lent = source.lend_resource(|world, _: &mut Volume| bytes_of(&codecs, world)).unwrap();
    for (bytes, expected) in [(never_met, 2), (lent, 2), (bytes_of(&codecs, &source), 1)] {
        let mut world = strict_world();
        world.insert_resource(Volume(2));
        world.load(codecs.read(&bytes).unwrap()).unwrap();
        assert_eq!(world.resource::<Volume>().unwrap().0, expected);
    }
}

#[test]
fn a_state_is_loaded_with_its_entities_and_its_request_and_is_not_entered_again() {
    #[derive(Clone, Copy, Debug, PartialEq, Inspect, Serialize, Deserialize)]
    enum Screen {
        Menu,
        Game,
    }

    let mut codecs = Codecs::new();
    codecs.resource::<State<Screen>>("screen", 1).unwrap();
    codecs.component::<During<Screen>>("during", 1).unwrap();
    let mut world = strict_world();
    world.insert_resource(State::new(Screen::Game));
    step(&mut world);
    world.spawn(During(Screen::Game));
    let kept = world.spawn(());
    world.resource_mut::<State<Screen>>().unwrap().set(Screen::Menu);
    for mut copy in copies(&codecs, &world) {
        let log = Log::of(&mut copy);
        copy.on_enter(Screen::Game, log.system("+game")).on_exit(Screen::Game, log.system("-game"));
        copy.on_enter(Screen::Menu, log.system("+menu"));
        step(&mut copy);
        assert_eq!(log.take(), ["-game", "+menu"]);
        assert_eq!(matching::<()>(&copy), [kept]);
    }
}
