//! Spawning, inserting and removing groups of components.

use super::stored::*;

#[test]
fn every_way_to_spawn_gives_the_same_ids_rows_and_values() {
    let spawn = |birth: Birth| {
        let mut world = strict_world();
        let earlier = world.spawn_batch([Red; 5]).unwrap().to_vec();
        [3, 0].iter().for_each(|&at| world.despawn(earlier[at]).unwrap());
        let entities = birth.spawn(&mut world, (0..300).map(A));
        assert_eq!(matching::<With<A>>(&world), entities);
        assert_eq!(values(&world), Vec::from_iter(0..300));
        (entities, world.len(), world.spawn(()))
    };
    Birth::all().for_each(|birth| assert_eq!(spawn(birth), spawn(Birth::Direct)));
}

#[test]
fn every_way_to_edit_gives_the_same_rows_values_marks_and_later_ids() {
    let edit = |route: Route, picks: fn(u32) -> bool| {
        let mut world = strict_world();
        spawn_numbered(&mut world, 600);
        world.spawn_batch((600..700).map(|n| (Id(n), A(n), B(n)))).unwrap();
        world.spawn_batch((700..800).map(|n| (Id(n), Red))).unwrap();
        let mut changed = Watch::<Changed<B>>::caught_up(&mut world);
        let mut added = Watch::<Added<B>>::caught_up(&mut world);
        let mut written = Watch::<Changed<Id>>::caught_up(&mut world);
        let mut history = Vec::new();
        for stage in 0..3 {
            world.query_mut::<Mut<Id>>().unwrap().for_each(|mut id| {
                if id.0 % 7 == stage {
                    id.0 += 0
                }
            });
            let all = world.query::<(Entity, &Id)>();
            let targets: Vec<_> =
                all.iter().filter(|(_, id)| picks(id.0 + stage)).map(|row| row.0).collect();
            match stage {
                0 => route.insert(&mut world, &targets, B(1)),
                1 => route.remove::<A>(&mut world, &targets),
                _ => route.despawn(&mut world, &targets),
            }
            let all = world.query::<(Entity, &Id, Option<&A>, Option<&B>)>();
            assert!(all.iter().all(|(entity, id, ..)| world.get::<Id>(entity).unwrap() == id));
            let rows: Vec<_> =
                all.iter().map(|(e, id, a, b)| (e, *id, a.copied(), b.copied())).collect();
            history.push((rows, changed.ids(&world), added.ids(&world), written.ids(&world)));
        }
        (history, spawn_ids(&mut world, 800))
    };
    for picks in [|_| true, |n| n % 3 != 0, |n| n % 100 == 50] as [fn(u32) -> bool; 3] {
        let expected = edit(Route::Direct, picks);
        Route::all().for_each(|route| assert!(edit(route, picks) == expected));
    }
}

#[test]
fn insert_overwrites_and_drops_the_old_value() {
    for route in Route::all() {
        let (mut world, ledger) = (strict_world(), Ledger::default());
        let all = Birth::Batch.spawn(&mut world, (0..4).map(|_| Owned(ledger.token())));
        route.insert(&mut world, &all, (Owned(ledger.token()), B(1)));
        assert_eq!(ledger.live(), 4);
        assert!(all.iter().all(|&entity| world.get::<Owned>(entity).unwrap().0.number >= 4));
    }
}

#[test]
fn removing_and_despawning_drop_each_value_once() {
    for route in Route::all() {
        let (mut world, ledger) = (strict_world(), Ledger::default());
        let all = Birth::Columns.spawn(&mut world, (0..8).map(|_| Owned(ledger.token())));
        route.insert(&mut world, &all, Red);
        assert_eq!(ledger.live(), 8);
        route.despawn(&mut world, &all[..3]);
        assert_eq!(ledger.live(), 5);
        let rest = matching::<()>(&world);
        route.remove::<Owned>(&mut world, &rest);
        assert_eq!((ledger.live(), world.len()), (0, 5));
        drop(world);
        assert_eq!(ledger.live(), 0);
    }
}

#[test]
fn remove_returns_the_values_and_leaves_the_rest() {
    let mut world = strict_world();
    let entity = world.spawn((Id(1), (A(2), (B(3), Loose(4)))));
    assert_eq!(world.remove::<(Loose, A)>(entity).unwrap(), (Loose(4), A(2)));
    assert!(!world.has::<A>(entity) && world.has::<Id>(entity));
    assert_eq!(world.get::<B>(entity).unwrap(), &B(3));
}

#[test]
fn remove_takes_all_or_nothing_and_discard_takes_what_is_there() {
    let mut world = strict_world();
    let entity = world.spawn((Id(1), A(2)));
    assert_matches!(world.remove::<(A, B)>(entity), Err(Error::MissingComponent { component, .. }) if component.ends_with("::B"));
    assert_matches!(world.remove::<B>(entity), Err(Error::MissingComponent { .. }));
    assert!(world.has::<A>(entity));
    world.discard::<(A, B)>(entity).unwrap();
    assert!(!world.has::<A>(entity) && world.has::<Id>(entity));
}

#[test]
fn an_entity_lives_on_with_no_components() {
    let mut world = strict_world();
    let (bare, stripped) = (world.spawn(()), world.spawn(A(1)));
    world.remove::<A>(stripped).unwrap();
    world.insert(bare, ()).unwrap();
    assert_eq!(matching::<()>(&world), [bare, stripped]);
}

#[test]
fn a_bundle_moves_a_row_once() {
    let mut world = strict_world();
    let entity = world.spawn(Id(0));
    world.insert(entity, (A(0), Red, Blue, B(0))).unwrap();
    world.remove::<(Blue, A, B, Red)>(entity).unwrap();
    assert_eq!(world.stats().tables, 2, "no table in between has had a row");
}

#[test]
fn the_order_of_a_bundle_does_not_choose_its_table() {
    let mut world = strict_world();
    world.spawn((Id(0), A(5), B(6)));
    world.spawn((B(8), (A(7), Id(1))));
    assert_eq!((world.stats().tables, values(&world)), (1, vec![5, 7]));
}

#[test]
fn columns_are_left_empty_with_their_capacity_or_untouched_if_unequal() {
    let mut world = strict_world();
    let (mut numbers, mut others) = (vec![Id(0), Id(1)], vec![A(5)]);
    assert_matches!(
        world.spawn_columns((&mut numbers, &mut others)),
        Err(Error::UnequalColumns { found: 1, expected: 2, .. })
    );
    assert_eq!((numbers.len(), others.len(), world.len()), (2, 1, 0));
    others.push(A(6));
    world.spawn_columns((&mut numbers, &mut others)).unwrap();
    assert!(
        numbers.is_empty()
            && others.is_empty()
            && numbers.capacity() >= 2
            && others.capacity() >= 2
    );
    assert_eq!(values(&world), [5, 6]);
}
