//! Entities, their order, and resources.

use super::stored::*;

#[test]
fn checkpoints_are_restored_in_any_order_and_any_number_of_times() {
    let mut world = strict_world();
    let mut saved = vec![(world.checkpoint().unwrap(), contents(&world), world.checksum())];
    for round in 0..4 {
        let all = spawn_numbered(&mut world, 70);
        world.despawn(all[round]).unwrap();
        world.insert(all[9], (B(round as u32), Red)).unwrap();
        world.query_mut::<&mut A>().unwrap().for_each(|a| a.0 += 1);
        saved.push((world.checkpoint().unwrap(), contents(&world), world.checksum()));
    }
    for at in [2, 2, 0, 4, 1, 3, 0, 0, 4] {
        let (checkpoint, expected, checksum) = &saved[at];
        world.restore(checkpoint).unwrap();
        assert_eq!((&contents(&world), world.checksum()), (expected, *checksum));
        assert_eq!(world.len(), expected.len());
        world.spawn((A(99), Blue));
        world.despawn_where::<With<B>>();
        world.shrink_to_fit();
    }
}

#[test]
fn a_restore_undoes_an_insert_a_removal_and_a_despawn_by_any_route() {
    for route in Route::all() {
        for count in [3, 8] {
            let mut world = strict_world();
            let all = spawn_numbered(&mut world, 8);
            let (before, expected) = (world.checkpoint().unwrap(), contents(&world));
            let edits: [&dyn Fn(&mut World); 4] = [
                &|world| route.insert(world, &all[..count], (B(1), Red)),
                &|world| route.insert(world, &all[..count], A(50)),
                &|world| route.remove::<A>(world, &all[..count]),
                &|world| route.despawn(world, &all[..count]),
            ];
            for edit in edits {
                let mut run = || {
                    edit(&mut world);
                    let outcome = (contents(&world), next_ids(&mut world));
                    world.restore(&before).unwrap();
                    assert_eq!(contents(&world), expected);
                    outcome
                };
                assert_eq!(run(), run());
            }
        }
    }
}

#[test]
fn a_restore_lists_whom_it_revived_and_removed_in_order_of_index() {
    let mut world = strict_world();
    let all = spawn_numbered(&mut world, 200);
    let before = world.checkpoint().unwrap();
    [150, 3, 199].into_iter().for_each(|at| world.despawn(all[at]).unwrap());
    let new = [(); 4].map(|()| world.spawn(A(0)));
    let passing = world.spawn(());
    world.despawn(passing).unwrap();

    let first = world.restore(&before).unwrap();
    let second = world.restore(&before).unwrap();
    assert_eq!(first.revived(), [all[3], all[150], all[199]]);
    assert_eq!(first.removed(), [new[1], new[2], new[0], new[3]]);
    assert_eq!([second.revived(), second.removed()], [[]; 2]);
    assert!(new.iter().all(|&entity| !world.contains(entity) && !world.has::<A>(entity)));
}

#[test]
fn a_table_first_filled_in_a_discarded_future_does_not_change_the_walk_order() {
    for route in Route::all() {
        let mut world = strict_world();
        let all = spawn_numbered(&mut world, 3);
        let mut watch = Watch::<With<A>>::caught_up(&mut world);
        let before = world.checkpoint().unwrap();
        route.insert(&mut world, &all[..1], Red);
        route.insert(&mut world, &all[1..2], Blue);
        assert_eq!(watch.ids(&world), [2, 0, 1]);

        world.restore(&before).unwrap();
        assert_eq!(world.stats().tables, 1);
        route.insert(&mut world, &all[1..2], Blue);
        route.insert(&mut world, &all[..1], Red);
        assert_eq!([watch.ids(&world), ids::<()>(&world)], [[2, 1, 0]; 2]);
    }
}

#[test]
fn a_table_first_spawned_into_in_a_discarded_future_does_not_change_the_walk_order() {
    for birth in Birth::all() {
        let mut world = strict_world();
        let before = world.checkpoint().unwrap();
        birth.spawn(&mut world, [Red]);
        world.spawn((Blue, A(0)));
        world.restore(&before).unwrap();
        let blue = world.spawn((Blue, A(0)));
        let red = birth.spawn(&mut world, [Red])[0];
        assert_eq!(matching::<()>(&world), [blue, red]);
    }
}

#[test]
fn a_type_first_met_in_a_discarded_future_changes_no_order_and_no_checksum() {
    let run = |strays: bool| {
        let mut world = strict_world();
        let log = Log::<&str>::of(&mut world);
        if strays {
            let before = world.checkpoint().unwrap();
            world.spawn((Tag, B(0), Flag));
            world.insert_resource(Score(1));
            world.send(Ping(1));
            world.restore(&before).unwrap();
        }
        let [for_a, for_b] = [log.clone(), log.clone()];
        world.on(move |_: &OnRemove<A>, _| for_a.push("a"));
        world.on(move |_: &OnRemove<B>, _| for_b.push("b"));
        let all = [world.spawn((A(1), B(2))), world.spawn(B(3)), world.spawn((B(4), A(5)))];
        world.despawn(all[0]).unwrap();
        (contents(&world), world.checksum(), log.take(), world.stats().resources)
    };
    assert_eq!(run(true), run(false));
}

#[test]
fn an_emptied_table_keeps_its_place_in_the_walk_order() {
    let mut world = strict_world();
    let first = world.spawn((Id(0), Red));
    world.spawn((Id(1), A(0), Blue));
    world.despawn(first).unwrap();
    let before = world.checkpoint().unwrap();
    world.restore(&before).unwrap();
    world.spawn((Id(2), Red));
    assert_eq!(ids::<()>(&world), [2, 1]);
}

#[test]
fn a_cached_join_follows_a_restore_that_changes_members_and_no_count() {
    let mut world = strict_world();
    let all = spawn_numbered(&mut world, 6);
    let mut with = Watch::<(With<Tag>, With<Flag>)>::new(&mut world);
    let mut without = Watch::<Without<Tag>>::new(&mut world);
    world.insert(all[1], (Tag, Flag)).unwrap();
    let one = world.checkpoint().unwrap();
    world.discard::<(Tag, Flag)>(all[1]).unwrap();
    world.insert(all[4], (Tag, Flag)).unwrap();
    let four = world.checkpoint().unwrap();
    for (checkpoint, tagged) in [(&four, 4), (&one, 1), (&four, 4), (&one, 1)] {
        world.restore(checkpoint).unwrap();
        assert_eq!(with.ids(&world), [tagged]);
        assert_eq!(sorted(without.ids(&world)), Vec::from_iter((0..6).filter(|&n| n != tagged)));
    }
}

#[test]
fn a_cached_query_reaches_rows_that_a_restore_has_moved_in_memory() {
    let mut world = strict_world();
    let all = spawn_numbered(&mut world, 500);
    let mut query = CachedQuery::<&mut A>::new(&mut world).unwrap();
    let before = world.checkpoint().unwrap();
    world.clear();
    world.shrink_to_fit();
    assert_eq!(query.query_mut(&mut world).unwrap().count(), 0);
    world.restore(&before).unwrap();
    query.query_mut(&mut world).unwrap().get_mut(all[499]).unwrap().0 += 1;
    assert_eq!(values(&world), Vec::from_iter((0..499).chain([500])));
}

#[test]
fn a_cached_query_sees_every_row_as_changed_once_after_a_restore() {
    let mut world = strict_world();
    spawn_numbered(&mut world, 3);
    let before = world.checkpoint().unwrap();
    let mut changed = Watch::<Changed<A>>::caught_up(&mut world);
    world.restore(&before).unwrap();
    assert_eq!([changed.ids(&world), changed.ids(&world)], [vec![0, 1, 2], vec![]]);
}

#[test]
fn a_slot_that_was_retired_in_a_discarded_future_is_used_again() {
    let mut world = strict_world();
    let first = world.spawn(A(0));
    let before = world.checkpoint().unwrap();
    let mut last = first;
    while last.index() == first.index() {
        world.despawn(last).unwrap();
        last = world.spawn(());
    }
    world.restore(&before).unwrap();
    world.despawn(first).unwrap();
    let next = world.spawn(());
    assert_eq!((next.index(), next.generation()), (first.index(), 2));
}

#[test]
fn resources_come_back_with_their_values_and_new_ones_go() {
    let mut world = strict_world();
    world.insert_resource(Score(1));
    let one = world.checkpoint().unwrap();
    world.remove_resource::<Score>().unwrap();
    world.insert_resource(Dice(5));
    let other = world.checkpoint().unwrap();
    for _ in 0..2 {
        world.restore(&one).unwrap();
        assert!(!world.has_resource::<Dice>());
        assert_eq!(world.insert_resource(Score(2)), Some(Score(1)));
        world.restore(&one).unwrap();
        assert_eq!(world.resource::<Score>().unwrap(), &Score(1));
        world.restore(&other).unwrap();
        assert!(!world.has_resource::<Score>());
        assert_eq!(world.resource::<Dice>().unwrap().0, 5);
    }
}

#[test]
fn cosmetic_data_is_restored_and_left_out_data_is_left_alone() {
    #[derive(Resource)]
    #[resource(left_out)]
    struct Camera(u32);

    let mut world = strict_world();
    let [kept, stripped, dressed] = [0, 1, 2].map(|n| world.spawn((A(n), Tint(n))));
    [kept, stripped].into_iter().for_each(|entity| world.insert(entity, Sprite(0)).unwrap());
    let before = world.checkpoint().unwrap();
    world.insert(kept, (Tint(9), Sprite(1))).unwrap();
    world.discard::<Sprite>(stripped).unwrap();
    world.insert(dressed, Sprite(2)).unwrap();
    let newcomer = world.spawn(Sprite(3));
    world.insert_resource(Camera(4));

    world.restore(&before).unwrap();
    assert_eq!(world.get::<Tint>(kept).unwrap(), &Tint(0));
    let sprites: Vec<_> =
        world.query::<(Entity, &Sprite)>().iter().map(|(e, s)| (e, s.0)).collect();
    assert_eq!(sprites, [(kept, 1), (dressed, 2)]);
    assert_eq!(world.resource::<Camera>().unwrap().0, 4);
    assert_eq!(world.spawn(()), newcomer);
    assert!(!world.has::<Sprite>(newcomer));
}

#[test]
fn over_aligned_and_zero_sized_values_are_aligned_after_a_restore() {
    #[derive(Resource, Event, Clone, Default)]
    #[repr(align(512))]
    struct Page(u32);

    let mut world = strict_world();
    world.spawn_batch((0..70).map(|n| (Wide(n), Nothing, Tag))).unwrap();
    world.insert_resource(Page(7));
    world.send(Page(8));
    let before = world.checkpoint().unwrap();
    world.clear();
    world.shrink_to_fit();
    world.remove_resource::<Page>().unwrap();
    world.clear_events::<Page>();
    world.restore(&before).unwrap();

    let query = world.query_filtered::<(&Wide, &Nothing), With<Tag>>();
    assert!(query.iter().map(|(wide, _)| wide.0).eq(0..70));
    for (wide, nothing) in &query {
        assert!(std::ptr::from_ref(wide).is_aligned() && std::ptr::from_ref(nothing).is_aligned());
    }
    let mut cursor = EventCursor::<Page>::new(&mut world);
    world.publish_events().unwrap();
    let pages = [world.resource().unwrap(), cursor.reader(&world).unwrap().read().next().unwrap()];
    assert_eq!(pages.map(|page| (page.0, std::ptr::from_ref(page).addr() % 512)), [(7, 0), (8, 0)]);
}

#[test]
fn a_checkpoint_owns_its_values_and_outlives_its_world() {
    let (mut world, ledger) = (strict_world(), Ledger::default());
    let all = Birth::Batch.spawn(&mut world, (0..5).map(|_| Owned(ledger.token())));
    let mut checkpoint = world.checkpoint().unwrap();
    assert_eq!(ledger.live(), 10);
    all[..3].iter().for_each(|&entity| world.despawn(entity).unwrap());
    let fewer = world.checkpoint().unwrap();
    world.restore(&checkpoint).unwrap();
    assert_eq!(ledger.live(), 12);
    world.restore(&fewer).unwrap();
    world.checkpoint_into(&mut checkpoint).unwrap();
    assert_eq!(ledger.live(), 6);
    drop(world);
    assert_eq!(ledger.live(), 4);
    std::thread::spawn(move || drop((checkpoint, fewer))).join().unwrap();
    assert_eq!(ledger.live(), 0);
}

#[test]
fn a_checkpoint_is_reused_by_a_world_of_other_types() {
    let (mut first, mut second, ledger) = (strict_world(), strict_world(), Ledger::default());
    first.spawn((Owned(ledger.token()), Wide(0)));
    first.insert_resource(ledger.token());
    first.send(ledger.token());
    first.on(|_: &Ping, _| {});
    let mut checkpoint = first.checkpoint().unwrap();
    spawn_numbered(&mut second, 3);
    second.insert_resource(Score(4));
    second.send(Ping(5));
    second.checkpoint_into(&mut checkpoint).unwrap();
    assert_eq!(ledger.live(), 3);

    let checksum = second.checksum();
    second.clear();
    second.restore(&checkpoint).unwrap();
    assert_eq!((values(&second), second.checksum()), (vec![0, 1, 2], checksum));
    assert_matches!(first.restore(&checkpoint), Err(Error::WrongWorld { .. }));
}

#[test]
fn a_checkpoint_brings_back_its_step() {
    let mut world = strict_world();
    assert_eq!((world.step(), Checkpoint::whole().step()), (0, None));
    world.set_step(7);
    let before = world.checkpoint().unwrap();
    world.set_step(9);
    world.restore(&before).unwrap();
    assert_eq!((world.step(), before.step()), (7, Some(7)));
}
