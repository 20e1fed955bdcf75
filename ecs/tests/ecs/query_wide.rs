//! Inserting, removing and despawning by filter.

use super::stored::*;

#[test]
fn whole_tables_are_appended_in_source_order() {
    let mut world = strict_world();
    world.spawn((Id(9), A(9), Red));
    spawn_numbered(&mut world, 4);
    assert_eq!(world.insert_where::<Without<Red>>(Red).unwrap(), 4);
    assert_eq!(values(&world), [9, 0, 1, 2, 3]);
    assert_eq!(world.remove_where::<With<A>, Red>().unwrap(), 5);
    assert_eq!(
        (ids::<Without<Red>>(&world), values(&world)),
        (vec![9, 0, 1, 2, 3], vec![9, 0, 1, 2, 3])
    );
}

#[test]
fn the_filter_is_judged_before_anything_changes() {
    let mut world = strict_world();
    spawn_ids(&mut world, 2);
    world.spawn((Id(2), A(7)));
    assert_eq!(world.insert_where::<Without<A>>(A(1)).unwrap(), 2);
    assert_eq!(sorted(values(&world)), [1, 1, 7]);
    assert_eq!(world.insert_where::<()>(A(2)).unwrap(), 3);
    assert_eq!(values(&world), [2, 2, 2]);
}

#[test]
fn a_change_that_matches_nothing_makes_no_table() {
    let mut world = strict_world();
    spawn_numbered(&mut world, 2);
    assert_eq!(world.insert_where::<With<B>>(Red).unwrap(), 0);
    assert_eq!(world.remove_where::<With<B>, Id>().unwrap(), 0);
    assert_eq!(world.despawn_where::<With<B>>(), 0);
    assert_eq!((world.stats().tables, values(&world)), (1, vec![0, 1]));
}

#[test]
fn despawning_by_filter_drops_both_kinds_of_component() {
    let (mut world, ledger) = (strict_world(), Ledger::default());
    world.spawn((Red, Owned(ledger.token()), Loose(0)));
    world.spawn((Id(1), Owned(ledger.token()), Tag));
    let kept = world.spawn((Id(2), Owned(ledger.token()), Loose(2)));
    assert_eq!(world.despawn_where::<Or<(With<Red>, With<Tag>)>>(), 2);
    assert_eq!((ledger.live(), matching::<With<Loose>>(&world), world.len()), (1, vec![kept], 1));
}

#[test]
fn tables_that_traded_their_columns_can_both_grow_while_tracked() {
    let mut world = strict_world();
    let mut added = Watch::<(Added<A>, Changed<Id>)>::new(&mut world);
    for (round, count) in [3, 500, 1, 70].into_iter().enumerate() {
        spawn_numbered(&mut world, count);
        world.insert_where::<()>((Red, B(0))).unwrap();
        world.spawn_batch((0..count).map(|n| (Id(n), A(n), Red, B(0)))).unwrap();
        world.remove_where::<(), (Red, B)>().unwrap();
        if round == 1 {
            world.shrink_to_fit();
        }
        assert_eq!(added.ids(&world), Vec::from_iter((0..count).chain(0..count)));
        assert_eq!(values(&world), ids::<()>(&world));
    }
}
