//! Tables and sparse sets: layout, row order and memory.

use warpweft_ecs::StorageKind;

use super::stored::*;

#[test]
fn columns_start_on_64_byte_boundaries_as_they_grow_and_shrink() {
    #[derive(Component)]
    struct Byte(u8);

    let mut world = strict_world();
    for rows in 1..100 {
        world.spawn((Byte(1), Id(0), A(0)));
        if rows % 9 == 0 {
            world.shrink_to_fit();
        }
        let mut total = 0;
        world.query::<(&Byte, &Id)>().for_each_slice(|(bytes, ids)| {
            assert_eq!([bytes.as_ptr().addr() % 64, ids.as_ptr().addr() % 64], [0, 0]);
            total += bytes.iter().map(|byte| byte.0).sum::<u8>();
        });
        assert_eq!(total, rows);
    }
}

#[test]
fn only_a_table_component_moves_a_row() {
    let mut world = strict_world();
    let all = spawn_ids(&mut world, 3);
    world.insert(all[0], A(0)).unwrap();
    let expected = if super::Kind::SPARSE { (1, vec![0, 1, 2]) } else { (2, vec![2, 1, 0]) };
    assert_eq!((world.stats().tables, ids::<()>(&world)), expected);
}

#[test]
fn overwriting_moves_no_row_and_the_last_row_fills_a_gap() {
    let mut world = strict_world();
    let all = spawn_numbered(&mut world, 4);
    world.insert(all[0], A(9)).unwrap();
    world.despawn(all[1]).unwrap();
    assert_eq!(values(&world), [9, 3, 2]);
}

#[test]
fn tables_are_walked_by_when_they_first_got_a_row() {
    let mut world = strict_world();
    let mut watch = Watch::<With<A>>::caught_up(&mut world);
    world.reserve::<(Id, A, Red)>(10).unwrap();
    world.spawn_batch(None::<(Id, A)>).unwrap();
    watch.ids(&world);
    let first = world.spawn((Id(0), A(0), Blue));
    world.spawn((Id(1), A(0)));
    world.spawn((Id(2), A(0), Red));
    assert_eq!(watch.ids(&world), [0, 1, 2]);
    world.despawn(first).unwrap();
    world.shrink_to_fit();
    world.spawn((Id(3), A(0), Blue));
    assert_eq!((watch.ids(&world), ids::<()>(&world)), (vec![3, 1, 2], vec![3, 1, 2]));
}

#[test]
fn order_does_not_depend_on_which_types_a_world_met_first() {
    let build = |mut world: World| {
        let all = spawn_ids(&mut world, 6);
        world.insert(all[4], (B(0), Blue)).unwrap();
        world.insert(all[1], (A(0), Red)).unwrap();
        world.insert(all[0], (Blue, B(0))).unwrap();
        matching::<()>(&world)
    };
    let mut primed = strict_world();
    primed.reserve::<(Red, A, Id)>(100).unwrap();
    Watch::<(Changed<A>, With<Blue>)>::caught_up(&mut primed);
    assert_eq!(build(primed), build(strict_world()));
}

#[test]
fn reserved_room_is_used_and_shrinking_gives_it_back() {
    let mut world = strict_world();
    world.reserve::<(Id, A)>(5000).unwrap();
    let first = world.spawn((Id(0), A(0)));
    let address = |world: &World| std::ptr::from_ref(world.get::<A>(first).unwrap());
    let before = address(&world);
    let rest: Vec<_> = (1..5000).map(|n| world.spawn((Id(n), A(n)))).collect();
    assert_eq!(address(&world), before);

    let mut watch = Watch::<Changed<A>>::caught_up(&mut world);
    let full = world.stats().bytes;
    rest[1..].iter().for_each(|&entity| world.despawn(entity).unwrap());
    world.get_mut::<A>(rest[0]).unwrap();
    world.shrink_to_fit();
    assert!(world.stats().bytes < full / 2);
    assert_eq!((values(&world), watch.ids(&world)), (vec![0, 1], vec![1]));
}

#[test]
fn more_entities_than_there_are_ids_are_refused_before_any_change() {
    let mut world = strict_world();
    world.spawn(A(0));
    assert_matches!(world.reserve::<A>(usize::MAX), Err(Error::TooManyEntities { .. }));
    assert_matches!(world.spawn_batch(std::iter::repeat(A(1))), Err(Error::TooManyEntities { .. }));
    assert_eq!(values(&world), [0]);
}

#[test]
fn clear_drops_components_and_keeps_resources_and_cached_queries() {
    let (mut world, ledger) = (strict_world(), Ledger::default());
    world.insert_resource(Score(1));
    Birth::Batch.spawn(&mut world, (0..3).map(|_| Owned(ledger.token())));
    let mut watch = Watch::<With<Owned>>::caught_up(&mut world);
    world.clear();
    assert_eq!((ledger.live(), world.stats().rows, watch.ids(&world)), (0, 0, vec![]));
    world.spawn((Id(7), Owned(ledger.token())));
    assert_eq!((watch.ids(&world), world.has_resource::<Score>()), (vec![7], true));
    drop(world);
    assert_eq!(ledger.live(), 0);
}

#[test]
fn values_of_every_size_survive_every_move() {
    #[derive(Clone, Copy, PartialEq)]
    struct Bytes<const N: usize>([u8; N]);
    impl<const N: usize> Component for Bytes<N> {
        type Storage = super::Kind;
        type Mutability = warpweft_ecs::Mutable;
    }
    fn of<const N: usize>(id: u32) -> Bytes<N> {
        Bytes(std::array::from_fn(|at| id as u8 + at as u8))
    }
    type Sizes = (Bytes<1>, Bytes<3>, Bytes<4>, Bytes<8>, Bytes<12>, Bytes<16>, Bytes<100>);
    let sizes = |id| -> Sizes { (of(id), of(id), of(id), of(id), of(id), of(id), of(id)) };

    for route in Route::all() {
        let mut world = strict_world();
        let all = world.spawn_batch((0..40).map(|id| (Id(id), sizes(id)))).unwrap().to_vec();
        route.insert(&mut world, &all[5..20], Red);
        let red = matching::<With<Red>>(&world);
        route.despawn(&mut world, &red[2..6]);
        let rest = matching::<()>(&world);
        route.insert(&mut world, &rest, Red);
        assert_eq!(world.len(), 36);
        rest.iter().for_each(|&entity| {
            assert!(world.remove::<Sizes>(entity).unwrap() == sizes(entity.index()))
        });
    }
}
