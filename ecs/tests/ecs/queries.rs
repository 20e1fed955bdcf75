//! Terms, filters and look-ups.

use super::stored::*;

/// One entity for each subset of `A` and `B`: `Id` 1 and 3 have `A`, and 2 and 3 have `B`.
fn subsets() -> (World, [Entity; 4]) {
    let mut world = strict_world();
    let all = [
        world.spawn(Id(0)),
        world.spawn((Id(1), A(10))),
        world.spawn((Id(2), B(20))),
        world.spawn((Id(3), A(30), B(31))),
    ];
    (world, all)
}

#[test]
fn references_require_and_option_and_has_do_not() {
    let (world, all) = subsets();
    assert_eq!(
        world.query::<(Entity, &A, &B)>().iter().collect::<Vec<_>>(),
        [(all[3], &A(30), &B(31))]
    );
    assert_eq!(
        world.query::<(Option<&A>, Has<B>)>().iter().collect::<Vec<_>>(),
        [(None, false), (Some(&A(10)), false), (None, true), (Some(&A(30)), true)]
    );
    let both = world.query::<Option<(&A, &B)>>();
    assert_eq!(
        both.iter().map(|row| row.is_some()).collect::<Vec<_>>(),
        [false, false, false, true]
    );
    assert_eq!(world.query::<()>().count(), 4);
}

#[test]
fn filters_combine_by_tuple_and_or() {
    let (world, _) = subsets();
    assert_eq!(ids::<With<A>>(&world), [1, 3]);
    assert_eq!(ids::<Without<A>>(&world), [0, 2]);
    assert_eq!(ids::<(With<A>, Without<B>)>(&world), [1]);
    assert_eq!(ids::<(With<A>, Without<A>)>(&world), NONE);
    assert_eq!(ids::<Or<(With<A>, With<B>)>>(&world), [1, 2, 3]);
    assert_eq!(ids::<Or<(Without<A>, With<B>)>>(&world), [0, 2, 3]);
    assert_eq!(ids::<Or<((With<A>, Without<B>), (With<B>, Without<A>))>>(&world), [1, 2]);
    assert_eq!(ids::<(Without<B>, Or<(With<Red>, Or<(With<A>,)>)>)>(&world), [1]);
}

#[test]
fn a_type_that_the_world_has_never_stored_is_absent_until_it_arrives() {
    let (mut world, all) = subsets();
    let mut with = Watch::<With<Tag>>::new(&mut world);
    let mut without = Watch::<Without<Tag>>::new(&mut world);
    assert_eq!((with.ids(&world), without.ids(&world)), (vec![], vec![0, 1, 2, 3]));
    assert!(world.query::<(Option<&Tag>, Has<Tag>)>().iter().all(|row| row == (None, false)));
    world.insert(all[3], Tag).unwrap();
    assert_eq!((with.ids(&world), without.ids(&world)), (vec![3], vec![0, 1, 2]));
}

#[test]
fn look_ups_respect_terms_filters_and_liveness() {
    let (mut world, all) = subsets();
    world.despawn(all[0]).unwrap();
    let mut query = world.query_filtered_mut::<&mut A, Without<B>>().unwrap();
    query.get_mut(all[1]).unwrap().0 += 1;
    assert_eq!(query.get(all[1]).unwrap(), &A(11));
    assert_matches!(query.get(all[0]), Err(Error::NoSuchEntity { entity }) if entity == all[0]);
    assert_matches!(query.get(all[2]), Err(Error::NoMatch { entity, .. }) if entity == all[2]);
    assert_matches!(query.get_mut(all[3]), Err(Error::NoMatch { .. }));
    assert_eq!(all.map(|entity| query.contains(entity)), [false, true, false, false]);
}

#[test]
fn a_look_up_in_a_table_newer_than_the_cached_query_is_answered() {
    let (mut world, _) = subsets();
    let mut cached = CachedQuery::<&A>::new(&mut world).unwrap();
    cached.query(&world).unwrap();
    let (stranger, member) = (world.spawn(Red), world.spawn((Blue, A(4))));
    let query = cached.query(&world).unwrap();
    assert!(!query.contains(stranger));
    assert_eq!(query.get(member).unwrap(), &A(4));
}

#[test]
fn get_many_mut_lends_in_the_order_asked() {
    let (mut world, all) = subsets();
    let mut query = world.query_mut::<&mut A>().unwrap();
    let [late, early] = query.get_many_mut([all[3], all[1]]).unwrap();
    (late.0, early.0) = (late.0 + 1, late.0);
    assert_matches!(query.get_many_mut([all[1], all[2]]), Err(Error::NoMatch { .. }));
    assert_eq!(values(&world), [30, 31]);
}

#[test]
fn single_wants_exactly_one_match() {
    let (mut world, _) = subsets();
    assert_matches!(world.query::<&Tag>().single(), Err(Error::NotSingle { matches: 0, .. }));
    assert_matches!(world.query::<&A>().single(), Err(Error::NotSingle { matches: 2, .. }));
    world.query_filtered_mut::<&mut A, With<B>>().unwrap().single_mut().unwrap().0 = 5;
    assert_eq!(world.query::<(&A, &B)>().single().unwrap().0, &A(5));
}

#[test]
fn read_only_queries_share_a_world_across_threads() {
    let (world, _) = subsets();
    let held = world.query::<(&A, &A)>();
    std::thread::scope(|scope| {
        let readers = [(); 2].map(|()| scope.spawn(|| (values(&world), held.count())));
        readers
            .into_iter()
            .for_each(|reader| assert_eq!(reader.join().unwrap(), (vec![10, 30], 2)));
    });
}

#[test]
fn a_cached_query_follows_columns_that_grow_move_and_shrink() {
    let mut world = strict_world();
    let mut cached = CachedQuery::<(&Id, &A)>::new(&mut world).unwrap();
    let changes: [fn(&mut World); 6] = [
        |world| _ = spawn_numbered(world, 3),
        |world| _ = spawn_numbered(world, 2000),
        |world| _ = world.insert_where::<()>(Red),
        |world| _ = world.remove_where::<(), Red>(),
        |world| world.reserve::<(Id, A)>(50_000).unwrap(),
        World::shrink_to_fit,
    ];
    for change in changes {
        change(&mut world);
        let query = cached.query(&world).unwrap();
        assert_eq!(query.iter().filter(|(id, a)| id.0 == a.0).count(), world.len());
    }
}
