//! Loading a whole world in another's place.

use super::stored::*;

fn next_ids(world: &mut World) -> [Entity; 12] {
    [(); 12].map(|()| world.spawn(()))
}

#[test]
fn a_loaded_world_has_the_same_ids_values_and_order_and_goes_on_alike() {
    for seed in 0..4 {
        let mut world = busy_world(seed);
        let mut copies = copies(&codecs(), &world);
        copies.iter().for_each(|copy| assert_alike(copy, &world));
        copies.iter_mut().chain([&mut world]).for_each(|world| churn(world, 99, 200));
        copies.iter().for_each(|copy| assert_alike(copy, &world));
    }
}

#[test]
fn the_worlds_own_entities_are_dropped_and_its_past_has_no_bearing() {
    for (saved, own) in [(20, 400), (400, 20), (0, 50)] {
        let (mut world, mut other) = (strict_world(), strict_world());
        churn(&mut world, 1, saved);
        churn(&mut other, 2, own);
        other.spawn((Id(1), Loose(1), Sprite(1)));
        other.load(snapshot_of(&codecs(), &world)).unwrap();
        assert_eq!(other.stats().rows, world.stats().rows);
        [&mut world, &mut other].into_iter().for_each(|world| churn(world, 3, 200));
        assert_alike(&other, &world);
    }
}

#[test]
fn future_ids_follow_the_free_list_in_its_order() {
    let mut world = strict_world();
    let all = next_ids(&mut world);
    [7, 2, 11, 0].into_iter().for_each(|at| world.despawn(all[at]).unwrap());
    let again = world.spawn(A(0));
    world.despawn(again).unwrap();
    let copies = copies(&codecs(), &world);
    let expected = next_ids(&mut world);
    assert_eq!((expected[0].index(), expected[0].generation()), (0, 3));
    assert_eq!(copies.map(|mut copy| next_ids(&mut copy)), [expected; 3]);
}

#[test]
#[cfg_attr(miri, ignore = "it spawns 65,535 times")]
fn a_retired_slot_stays_retired_and_one_on_its_last_use_retires() {
    let mut world = strict_world();
    for _ in 0..2 * u32::from(u16::MAX) - 1 {
        let entity = world.spawn(());
        world.despawn(entity).unwrap();
    }
    let last = world.spawn(A(1));
    assert_eq!((last.index(), last.generation()), (1, 65_535));
    for mut copy in copies(&codecs(), &world) {
        copy.despawn(last).unwrap();
        assert_eq!(copy.spawn(()).index(), 2);
    }
}

#[test]
fn an_empty_table_keeps_its_place_in_the_order() {
    let mut world = strict_world();
    let early = world.spawn((name("early"), A(0)));
    let late = world.spawn(A(1));
    world.despawn(early).unwrap();
    for mut copy in copies(&codecs(), &world) {
        let new = copy.spawn((name("new"), A(2)));
        assert_eq!(matching::<()>(&copy), [new, late]);
    }
}

#[test]
fn types_with_no_codec_are_passed_over() {
    let mut world = strict_world();
    let spawned = [world.spawn((A(0), Red)), world.spawn((A(1), Loose(1))), world.spawn(Blue)];
    for copy in copies(&codecs(), &world) {
        assert_eq!(all::<A>(&copy), [(spawned[0], A(0)), (spawned[1], A(1))]);
        assert_eq!(copy.components_of(spawned[0]).unwrap().len(), 1);
        assert!(!copy.has::<Loose>(spawned[1]));
        assert!(copy.components_of(spawned[2]).unwrap().is_empty());
    }
}

#[test]
fn a_handle_to_a_dead_entity_stays_dead_when_its_slot_is_used_again() {
    let mut world = strict_world();
    let dead = world.spawn(());
    let archer = world.spawn(Aim(dead));
    world.despawn(dead).unwrap();
    for mut copy in copies(&codecs(), &world) {
        assert_eq!(copy.spawn(()).index(), dead.index());
        assert_eq!(copy.get::<Aim>(archer).unwrap().0, dead);
        assert!(!copy.contains(dead));
    }
}

#[test]
fn an_id_that_a_pending_command_has_reserved_is_never_used() {
    let mut world = strict_world();
    let freed = world.spawn(A(0));
    world.despawn(freed).unwrap();
    let reserved = [(); 2].map(|()| world.commands().spawn(A(1)).index());
    assert_eq!(reserved, [0, 1]);
    for mut copy in copies(&codecs(), &world) {
        copy.flush().unwrap();
        assert!(copy.is_empty());
        assert_eq!(copy.spawn(()).index(), 2);
    }
}

#[test]
fn saving_what_was_loaded_gives_the_same_bytes() {
    let (codecs, world) = (codecs(), busy_world(5));
    let mut used = busy_world(6);
    used.load(snapshot_of(&codecs, &world)).unwrap();
    for copy in copies(&codecs, &world).iter().chain([&used]) {
        assert_eq!(bytes_of(&codecs, copy), bytes_of(&codecs, &world));
    }
}

#[test]
fn the_bytes_do_not_depend_on_which_type_was_used_first() {
    let mut other = strict_world();
    other.component_key::<Hunts>();
    other.reserve::<(Level, Aim, B)>(1).unwrap();
    other.reserve::<(Name, Disabled, ChildOf)>(1).unwrap();
    other.remove_resource::<Leader>().unwrap_err();
    churn(&mut other, 7, 300);
    assert_eq!(bytes_of(&codecs(), &other), bytes_of(&codecs(), &busy_world(7)));
}

#[test]
fn disabled_entities_are_saved_and_stay_disabled() {
    let mut world = strict_world();
    let [asleep, awake] = [world.spawn((A(0), Disabled)), world.spawn(A(1))];
    for copy in copies(&codecs(), &world) {
        assert_eq!(matching::<With<A>>(&copy), [awake]);
        assert_eq!(copy.get::<A>(asleep).unwrap(), &A(0));
    }
}

#[test]
fn the_step_is_loaded() {
    let mut world = strict_world();
    world.set_step(41);
    assert_eq!(copies(&codecs(), &world).map(|copy| copy.step()), [41; 3]);
}

#[test]
fn a_load_calls_no_observer_and_records_no_removal() {
    let mut world = busy_world(1);
    let log = Log::<&str>::of(&mut world);
    world.on(|_: &OnAdd<A>, world| Log::of(world).push("add"));
    world.on(|_: &OnRemove<A>, world| Log::of(world).push("remove"));
    world.on(|_: &OnAdd<Children>, world| Log::of(world).push("children"));
    let mut removals = EventCursor::<Removed<A>>::new(&mut world);
    world.load(snapshot_of(&codecs(), &busy_world(2))).unwrap();
    assert!(log.take().is_empty() && removals.reader(&world).unwrap().is_empty());

    world.remove::<A>(all::<A>(&world)[0].0).unwrap();
    assert_eq!(log.take(), ["remove"]);
    assert_eq!(removals.reader(&world).unwrap().len(), 1);
}

#[test]
fn every_row_counts_as_added_once_for_systems_and_cached_queries() {
    let mut world = strict_world();
    let log = Log::<usize>::of(&mut world);
    (0..70).for_each(|n| _ = world.spawn(A(n)));
    world.add_system(
        |added: Query<(), Added<A>>, changed: Query<(), Changed<A>>, log: Res<Log<usize>>| {
            [added.count(), changed.count()].into_iter().for_each(|count| log.push(count));
        },
    );
    let mut cached = CachedQuery::<(), Added<A>>::new(&mut world).unwrap();
    for _ in 0..2 {
        for expected in [70, 0] {
            step(&mut world);
            assert_eq!(log.take(), [expected; 2]);
            assert_eq!(cached.query(&world).unwrap().count(), expected);
        }
        world.load(snapshot_of(&codecs(), &world)).unwrap();
    }
}

#[test]
fn a_query_cached_before_a_load_walks_the_new_rows_in_their_order() {
    let mut world = strict_world();
    churn(&mut world, 1, 30);
    let mut cached = CachedQuery::<(Entity, &A), EvenDisabled>::new(&mut world).unwrap();
    for other in [busy_world(2), strict_world(), busy_world(3)] {
        cached.query(&world).unwrap().count();
        world.load(snapshot_of(&codecs(), &other)).unwrap();
        let seen: Vec<_> = cached.query(&world).unwrap().iter().map(|(at, a)| (at, *a)).collect();
        assert_eq!(seen, all::<A>(&other));
    }
}

#[test]
fn checkpoints_from_before_and_after_a_load_can_both_be_restored() {
    let mut small = strict_world();
    churn(&mut small, 2, 10);
    for other in [small, busy_world(3)] {
        let mut world = busy_world(1);
        let before = world.checkpoint().unwrap();
        world.load(snapshot_of(&codecs(), &other)).unwrap();
        let after = world.checkpoint().unwrap();
        world.restore(&before).unwrap();
        let mut straight = busy_world(1);
        [&mut world, &mut straight].into_iter().for_each(|world| churn(world, 4, 100));
        assert_alike(&world, &straight);
        world.restore(&after).unwrap();
        assert_alike(&world, &other);
    }
}

#[test]
fn a_plain_snapshot_leaves_events_and_the_state_of_systems_alone() {
    let mut world = strict_world();
    let log = Log::<u32>::of(&mut world);
    world.add_system(|mut runs: Local<u32>, log: Res<Log<u32>>| {
        *runs += 1;
        log.push(*runs);
    });
    let mut cursor = EventCursor::<Ping>::new(&mut world);
    world.send(Ping(1));
    let snapshot = snapshot_of(&codecs(), &world);
    step(&mut world);
    world.send(Ping(2));
    world.load(snapshot).unwrap();
    step(&mut world);
    assert_eq!((pings(&mut cursor, &world), log.take()), (vec![1, 2], vec![1, 2]));
}

#[test]
fn a_world_that_is_not_at_rest_refuses_a_load() {
    let (codecs, mut world) = (codecs(), busy_world(1));
    let empty = || snapshot_of(&super::stored::codecs(), &World::new());
    let inside = move |world: &mut World| {
        assert_matches!(world.load(empty()), Err(SnapshotError::World(Error::NotAtRest)));
    };
    world.run_once(inside).unwrap();
    world.commands().spawn(A(0));
    let error = refusal(&codecs, &mut world, |world| world.load(empty()));
    assert_says(&error, &[&Error::PendingCommands.to_string()]);
}

#[test]
fn a_snapshot_can_be_read_on_another_thread_and_lists_its_entities() {
    let (codecs, world) = (codecs(), busy_world(1));
    let bytes = bytes_of(&codecs, &world);
    let snapshot = std::thread::spawn(move || codecs.read(&bytes)).join().unwrap().unwrap();
    assert_eq!(snapshot.entities(), matching::<EvenDisabled>(&world));
    assert_alike(&loaded(snapshot), &world);
}
