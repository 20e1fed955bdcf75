//! Every form of walk visits the same rows in the same order.

use super::stored::*;

/// Tables whose lengths lie around a block's, with `A` on runs and on lone rows.
fn patchwork() -> World {
    let mut world = strict_world();
    world.spawn_batch((0..63).map(|n| (Id(n), Red))).unwrap();
    world.spawn_batch((63..127).map(|n| (Id(n), Blue))).unwrap();
    world.spawn_batch((127..700).map(Id)).unwrap();
    for entity in matching::<()>(&world) {
        let n = entity.index();
        if n % 11 == 0 || (150..400).contains(&n) {
            world.insert(entity, A(n)).unwrap();
        }
    }
    world
}

fn walks_agree<F: QueryFilter>(world: &mut World, keeps: fn(&World, Entity) -> bool) {
    let expected: Vec<u32> = matching::<()>(world)
        .into_iter()
        .filter(|&entity| keeps(world, entity))
        .map(Entity::index)
        .collect();
    let mut query = world.query_filtered_mut::<&mut Id, F>().unwrap();
    let mut seen: [Vec<u32>; 7] = Default::default();
    for id in &query {
        seen[0].push(id.0);
    }
    for id in &mut query {
        seen[1].push(id.0);
    }
    query.for_each(|id| seen[2].push(id.0));
    query.for_each_wide(|id| seen[3].push(id.0));
    query.for_each_slice(|ids| seen[4].extend(ids.iter().map(|id| id.0)));
    query.par().with_range(64).for_each_into(&mut seen[5], |id, seen| seen.push(id.0));
    let mut resumed = query.iter();
    seen[6].extend(resumed.by_ref().take(70).map(|id| id.0));
    resumed.for_each(|id| seen[6].push(id.0));
    seen.iter().for_each(|seen| assert_eq!(seen, &expected));
    assert_eq!((query.count(), query.is_empty()), (expected.len(), expected.is_empty()));

    let mut rest = query.iter();
    for left in (0..=expected.len()).rev() {
        let (least, most) = rest.size_hint();
        assert!(least <= left && left <= most.unwrap());
        assert_eq!(rest.next().is_some(), left > 0);
    }
    assert!(rest.next().is_none());
}

#[test]
fn every_walk_visits_tables_in_walk_order_and_rows_in_order() {
    let world = &mut patchwork();
    walks_agree::<()>(world, |_, _| true);
    walks_agree::<With<A>>(world, World::has::<A>);
    walks_agree::<Without<A>>(world, |world, entity| !world.has::<A>(entity));
    walks_agree::<Changed<A>>(world, World::has::<A>);
    walks_agree::<With<B>>(world, |_, _| false);
    walks_agree::<Or<(With<A>, With<Red>)>>(world, |world, entity| {
        world.has::<A>(entity) || world.has::<Red>(entity)
    });
}

#[test]
fn slices_are_the_longest_stretches_of_matches_under_a_change_filter() {
    let mut world = strict_world();
    let all = spawn_numbered(&mut world, 300);
    let mut cached = CachedQuery::<(Entity, &Id), Changed<A>>::new(&mut world).unwrap();
    cached.query(&world).unwrap();
    let stretches = [0..1, 2..64, 65..200, 255..257, 299..300];
    stretches.iter().cloned().flatten().for_each(|at| _ = world.get_mut::<A>(all[at]));
    let mut seen = Vec::new();
    cached.query(&world).unwrap().for_each_slice(|(entities, ids)| {
        let rows = ids[0].0 as usize..ids[0].0 as usize + ids.len();
        assert_eq!(entities.to_vec(), all[rows.clone()]);
        seen.push(rows);
    });
    assert_eq!(seen, stretches);
}

#[test]
fn a_slice_walk_gives_whole_tables_and_skips_empty_ones() {
    let mut world = strict_world();
    let gone = world.spawn((Id(0), A(0), Blue));
    world.spawn_batch([(Id(0), A(0), Red); 70]).unwrap();
    world.spawn_batch([A(0); 3]).unwrap();
    world.despawn(gone).unwrap();
    let mut seen = Vec::new();
    world
        .query_filtered::<(Entity, Option<&Id>, Has<Red>), With<A>>()
        .for_each_slice(|(all, ids, red)| seen.push((all.len(), ids.map(<[Id]>::len), red)));
    assert_eq!(seen, [(70, Some(70), true), (3, None, false)]);
}

#[test]
fn the_wide_walk_is_bit_identical_to_the_plain_one() {
    fn advance((id, a): (&Id, &mut A)) {
        let (x, y) = (f32::from_bits(a.0), id.0 as f32);
        a.0 = (x * 1.000_001 + y / 3.0 + (x * y + 0.1).sqrt()).to_bits();
    }
    let run = |wide: bool| {
        let mut world = strict_world();
        world.spawn_batch((0..1003).map(|n| (Id(n), A((n as f32 * 0.37).to_bits())))).unwrap();
        let mut query = world.query_mut::<(&Id, &mut A)>().unwrap();
        (0..5).for_each(
            |_| if wide { query.for_each_wide(advance) } else { query.for_each(advance) },
        );
        values(&world)
    };
    assert_eq!(run(true), run(false));
}

#[test]
fn parallel_ranges_are_multiples_of_64_rows_within_one_table() {
    let mut world = strict_world();
    spawn_numbered(&mut world, 300);
    world.spawn_batch([(Id(0), A(0), Red); 10]).unwrap();
    let mut query = world.query_filtered::<&Id, With<A>>();
    let mut lengths = |range: Option<usize>| {
        let (log, walk) = (Log::new(), query.par());
        let walk = if let Some(rows) = range { walk.with_range(rows) } else { walk };
        walk.for_each_slice(|ids| log.push(ids.len()));
        log.take()
    };
    assert_eq!(lengths(None), [256, 44, 10]);
    assert_eq!(lengths(Some(1)), [64, 64, 64, 64, 44, 10]);
    assert_eq!(lengths(Some(65)), [128, 128, 44, 10]);
    assert_eq!(lengths(Some(usize::MAX)), [300, 10]);
}

#[test]
fn items_of_a_query_walked_by_value_outlive_it() {
    let mut world = strict_world();
    spawn_numbered(&mut world, 3);
    for a in world.query_mut::<&mut A>().unwrap() {
        a.0 += 10;
    }
    let all: Vec<&A> = world.query::<&A>().into_iter().collect();
    assert_eq!(all.iter().map(|a| a.0).collect::<Vec<_>>(), [10, 11, 12]);
}
