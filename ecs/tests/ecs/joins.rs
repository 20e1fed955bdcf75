//! The cached matches of queries over sparse sets.

use crate::fixtures::*;

#[test]
fn a_join_walks_in_row_order_whatever_order_its_sets_were_filled_in() {
    // Few enough matches for the table's length that the join lists them, and then enough to scan.
    for every in [2500, 3] {
        let mut world = strict_world();
        let all = spawn_ids(&mut world, 5001);
        all.iter().rev().for_each(|&entity| world.insert(entity, Loose(entity.index())).unwrap());
        all.iter().step_by(every).rev().for_each(|&entity| world.insert(entity, Flag).unwrap());
        let query = world.query_filtered::<&Loose, With<Flag>>();
        assert!(query.iter().map(|loose| loose.0).eq((0..5001).step_by(every)));
    }
}

#[test]
fn a_cached_join_expires_with_every_change_of_membership_or_rows() {
    let changes: [fn(&mut World, &[Entity]); 10] = [
        |world, all| all[..80].iter().for_each(|&e| world.insert(e, Loose(0)).unwrap()),
        |world, all| world.insert(all[3], Flag).unwrap(),
        |world, all| {
            world.discard::<Flag>(all[3]).unwrap();
            world.insert(all[4], Flag).unwrap();
        },
        |world, all| {
            world.discard::<Loose>(all[5]).unwrap();
            world.insert(all[90], Loose(0)).unwrap();
        },
        |world, all| world.insert(all[0], Red).unwrap(),
        |world, all| {
            world.despawn(all[85]).unwrap();
            world.spawn(Id(500));
        },
        |world, _| _ = world.insert_where::<()>(Blue),
        |world, _| _ = world.spawn_columns((&mut vec![Id(600)], &mut vec![Loose(0)])),
        |world, _| _ = world.despawn_where::<With<Red>>(),
        |world, _| world.clear(),
    ];
    let mut world = strict_world();
    let all = spawn_ids(&mut world, 100);
    let mut joined = Watch::<(With<Loose>, Without<Flag>)>::caught_up(&mut world);
    let mut excluding = Watch::<Without<Loose>>::caught_up(&mut world);
    for change in changes {
        change(&mut world, &all);
        let rows = world.query::<(&Id, Has<Loose>, Has<Flag>)>();
        let expected = |keeps: fn(bool, bool) -> bool| {
            Vec::from_iter(rows.iter().filter(|row| keeps(row.1, row.2)).map(|row| row.0.0))
        };
        assert_eq!(joined.ids(&world), expected(|loose, flag| loose && !flag));
        assert_eq!(excluding.ids(&world), expected(|loose, _| !loose));
    }
}

#[test]
fn a_cached_join_reads_the_right_values_after_its_set_is_rearranged() {
    let mut world = strict_world();
    let outsider = world.spawn(Loose(99));
    world.spawn_batch((0..3).map(|n| (Id(n), Loose(n)))).unwrap();
    let mut cached = CachedQuery::<(&Id, &Loose)>::new(&mut world).unwrap();
    cached.query(&world).unwrap();
    world.despawn(outsider).unwrap();
    world.spawn_batch([Loose(98); 1000]).unwrap();
    assert!(
        cached
            .query(&world)
            .unwrap()
            .iter()
            .map(|(id, loose)| (id.0, loose.0))
            .eq((0..3).zip(0..3))
    );
}
