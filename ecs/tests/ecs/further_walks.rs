//! Walks in sorted order, over pairs, and over a list of entities.

use std::cmp::Ordering;

use super::stored::*;
use crate::statistics::steady_allocations;

/// Tables whose lengths lie around a block's, and one that is empty. `A` is on runs and on lone
/// rows, and has few distinct values. An entity's `Id` is its index.
fn patchwork() -> World {
    let mut world = strict_world();
    world.spawn_batch((0..63).map(|n| (Id(n), Red))).unwrap();
    let passing = world.spawn((Id(63), A(0), Red, Blue));
    world.discard::<(A, Red)>(passing).unwrap();
    world.spawn_batch((64..127).map(|n| (Id(n), Blue))).unwrap();
    world.spawn_batch((127..330).map(Id)).unwrap();
    for entity in matching::<()>(&world) {
        let n = entity.index();
        if n % 11 == 0 || (150..220).contains(&n) {
            world.insert(entity, A(n * 7 % 5)).unwrap();
        }
    }
    world
}

/// Runs a check under each kind of filter, as a reader that has seen all but some changes to `A`.
macro_rules! under_every_filter {
    ($check:ident) => {
        under_every_filter!($check: (), With<A>, Without<A>, With<B>, Added<A>, Changed<A>,
            (Changed<A>, Without<Red>), Or<(Changed<A>, With<Red>)>)
    };
    ($check:ident: $($filter:ty),*) => {$({
        let mut world = patchwork();
        let mut cached = CachedQuery::<&mut Id, $filter>::new(&mut world).unwrap();
        cached.query_mut(&mut world).unwrap();
        let all = matching::<()>(&world);
        all.iter().step_by(3).for_each(|&entity| world.insert(entity, A(1)).unwrap());
        let query = cached.query_mut(&mut world).unwrap();
        let in_walk_order = query.iter().map(|id| id.0).collect();
        $check(query, in_walk_order, &all);
    })*};
}

/// Five numbered entities, and a watch for changes to their `A`s.
fn watched() -> (World, Vec<Entity>, Watch<Changed<A>>) {
    let mut world = strict_world();
    let all = spawn_numbered(&mut world, 5);
    let watch = Watch::caught_up(&mut world);
    (world, all, watch)
}

fn pairs_of(items: &[u32]) -> Vec<(u32, u32)> {
    let with_later = |at: usize| items[at + 1..].iter().map(move |&later| (items[at], later));
    (0..items.len()).flat_map(with_later).collect()
}

#[test]
fn a_sorted_walk_keeps_ties_in_walk_order_under_every_filter() {
    fn check<F: QueryFilter>(mut query: Query<&mut Id, F>, mut expected: Vec<u32>, _: &[Entity]) {
        expected.sort_by_key(|id| id % 7);
        let walk = query.sorted_by(|a, b| (a.0 % 7).cmp(&(b.0 % 7)));
        assert_eq!(walk.len(), expected.len());
        assert_eq!(Vec::from_iter(walk.map(|id| id.0)), expected);
    }
    under_every_filter!(check);
}

#[test]
fn a_sorted_walk_orders_floats_and_can_run_backwards() {
    let mut world = strict_world();
    let depths = [2.5, f32::NAN, -1.0, f32::INFINITY, 2.5, 0.0];
    world.spawn_batch((0..).zip(depths).map(|(n, depth)| (Id(n), A(depth.to_bits())))).unwrap();
    let depth = |a: &A| f32::from_bits(a.0);
    let mut query = world.query::<(&Id, &A)>();
    let walk = query.sorted_by(|a, b| depth(a.1).total_cmp(&depth(b.1)));
    assert_eq!(Vec::from_iter(walk.rev().map(|(id, _)| id.0)), [1, 3, 4, 0, 5, 2]);
}

#[test]
fn a_sorted_walk_lends_all_its_items_at_once_and_moves_no_row() {
    let (mut world, ..) = watched();
    let mut query = world.query_mut::<&mut A>().unwrap();
    let descending: Vec<&mut A> = query.sorted_by(|a, b| b.0.cmp(&a.0)).collect();
    descending.into_iter().zip(10..).for_each(|(a, place)| a.0 = place);
    assert_eq!(values(&world), [14, 13, 12, 11, 10]);
}

#[test]
fn a_sorted_walk_follows_changes_of_values_and_rows_between_runs() {
    let (mut world, all, _) = watched();
    let mut cached = CachedQuery::<&A>::new(&mut world).unwrap();
    let mut ascending = |world: &World| {
        Vec::from_iter(cached.query(world).unwrap().sorted_by(|a, b| a.0.cmp(&b.0)).map(|a| a.0))
    };
    assert_eq!(ascending(&world), [0, 1, 2, 3, 4]);
    world.despawn(all[1]).unwrap();
    world.insert(all[0], (A(9), Red)).unwrap();
    assert_eq!(ascending(&world), [2, 3, 4, 9]);
}

#[test]
fn a_sorted_walk_marks_only_what_it_yields() {
    let (mut world, _, mut watch) = watched();
    world.query_mut::<&mut A>().unwrap().sorted_by(|a, b| b.0.cmp(&a.0)).take(2).for_each(drop);
    assert_eq!(watch.ids(&world), [3, 4]);

    let mut query = world.query_mut::<Mut<A>>().unwrap();
    query.sorted_by(|a, b| b.0.cmp(&a.0)).for_each(|mut a| _ = a.set_if_neq(A(a.0.max(1))));
    assert_eq!(watch.ids(&world), [0]);
}

#[test]
fn a_panic_in_a_comparison_marks_nothing_and_spares_the_next_walk() {
    let (mut world, _, mut watch) = watched();
    let mut query = world.query_mut::<&mut A>().unwrap();
    let fragile = |a: &A, b: &A| {
        if a.0 + b.0 == 7 {
            blow_up("comparison");
        }
        b.0.cmp(&a.0)
    };
    assert!(panics(|| query.sorted_by(fragile).count()));
    assert_eq!(watch.ids(&world), NONE);
    let mut query = world.query_mut::<&mut A>().unwrap();
    assert!(query.sorted_by(|a, b| b.0.cmp(&a.0)).map(|a| a.0).eq((0..5).rev()));
}

#[test]
fn a_comparison_that_is_no_order_never_lends_a_row_twice() {
    for count in [5, 19, 300] {
        let mut world = strict_world();
        spawn_numbered(&mut world, count);
        let mut answers = [Ordering::Less, Ordering::Greater, Ordering::Less].into_iter().cycle();
        let mut query = world.query_mut::<&mut A>().unwrap();
        let walk = || query.sorted_by(|_, _| answers.next().unwrap()).for_each(|a| a.0 += 1);
        let visits = u32::from(!panics(walk));
        assert_eq!(values(&world), Vec::from_iter(visits..count + visits));
    }
}

#[test]
fn each_pair_comes_once_and_in_walk_order_under_every_filter() {
    fn check<F: QueryFilter>(mut query: Query<&mut Id, F>, matches: Vec<u32>, _: &[Entity]) {
        let mut seen = Vec::new();
        query.for_each_pair(|a, b| seen.push((a.0, b.0)));
        assert_eq!(seen, pairs_of(&matches));
    }
    under_every_filter!(check);
}

#[test]
fn later_pairs_see_what_earlier_pairs_wrote() {
    let (mut world, all, _) = watched();
    world.insert(all[1], Red).unwrap();
    world.query_mut::<&mut A>().unwrap().for_each_pair(|a, b| {
        if a.0 < b.0 {
            std::mem::swap(a, b);
        }
    });
    assert_eq!(values(&world), [4, 3, 2, 1, 0]);
}

#[test]
fn writing_to_pairs_does_not_alter_what_a_change_filter_matches() {
    let mut world = strict_world();
    let all = spawn_numbered(&mut world, 200);
    let mut cached = CachedQuery::<&mut A, Changed<A>>::new(&mut world).unwrap();
    cached.query_mut(&mut world).unwrap();
    let changed = [1, 2, 63, 64, 199];
    changed.iter().for_each(|&at| _ = world.get_mut::<A>(all[at as usize]));
    let mut seen = Vec::new();
    cached.query_mut(&mut world).unwrap().for_each_pair(|a, b| seen.push((a.0, b.0)));
    assert_eq!(seen, pairs_of(&changed));
    assert!(cached.query_mut(&mut world).unwrap().is_empty());
}

#[test]
fn a_pair_walk_marks_only_what_it_yields() {
    let (mut world, all, mut watch) = watched();
    let pair_up = |world: &mut World| {
        world.query_filtered_mut::<&mut A, With<Tag>>().unwrap().for_each_pair(|_, _| {})
    };
    world.insert(all[1], Tag).unwrap();
    pair_up(&mut world);
    assert_eq!(watch.ids(&world), NONE);
    world.insert(all[3], Tag).unwrap();
    pair_up(&mut world);
    assert_eq!(watch.ids(&world), [1, 3]);

    world.query_mut::<Mut<A>>().unwrap().for_each_pair(|a, mut b| {
        if (a.0, b.0) == (0, 2) {
            b.0 = 9;
        }
    });
    assert_eq!(watch.ids(&world), [2]);
}

#[test]
fn a_panic_in_a_pair_walk_keeps_the_writes_and_marks_so_far() {
    let (mut world, _, mut watch) = watched();
    let mut query = world.query_mut::<&mut A>().unwrap();
    assert!(panics(|| query.for_each_pair(|a, b| if b.0 == 2 {
        blow_up("pair")
    } else {
        a.0 += 10
    })));
    assert_eq!((values(&world), watch.ids(&world)), (vec![10, 1, 2, 3, 4], vec![0, 1, 2]));
}

#[test]
fn a_list_is_walked_in_its_own_order_under_every_filter() {
    fn check<F: QueryFilter>(mut query: Query<&mut Id, F>, matches: Vec<u32>, all: &[Entity]) {
        let list = Vec::from_iter(all.iter().rev().chain(all).step_by(7).copied());
        let indices = list.iter().map(|entity| entity.index());
        let expected = Vec::from_iter(indices.filter(|index| matches.contains(index)));
        assert_eq!(Vec::from_iter(query.iter_many(&list).map(|id| id.0)), expected);
        let mut seen = Vec::new();
        query.for_each_many(list, |id| seen.push(id.0));
        assert_eq!(seen, expected);
    }
    under_every_filter!(check);
}

#[test]
fn a_list_walk_skips_dead_reserved_and_unmatched_entities() {
    let (mut world, all, _) = watched();
    world.despawn(all[1]).unwrap();
    let heir = world.spawn(A(7));
    assert_eq!(heir.index(), all[1].index());
    world.discard::<A>(all[2]).unwrap();
    let list = [all[4], all[1], world.commands().spawn(A(8)), all[2], heir];
    let mut query = world.query_mut::<&mut A>().unwrap();
    assert!(query.iter_many(list).eq(&[A(4), A(7)]));
    let mut seen = Vec::new();
    query.for_each_many(&list[..], |a| seen.push(a.0));
    assert_eq!(seen, [4, 7]);
}

#[test]
fn an_entity_is_visited_as_often_as_it_is_listed() {
    let (mut world, all, _) = watched();
    let list = [all[1], all[3], all[1], all[1]];
    let mut query = world.query_filtered_mut::<&mut A, Changed<A>>().unwrap();
    query.for_each_many(list, |a| a.0 *= 2);
    assert_eq!(Vec::from_iter(query.iter_many(list)), [&A(8), &A(6), &A(8), &A(8)]);
}

#[test]
fn a_list_may_come_from_another_query() {
    #[derive(Component)]
    struct Members(Vec<Entity>);

    fn promote(teams: Query<&Members>, mut ranks: Query<&mut A>) {
        ranks.for_each_many(teams.iter().flat_map(|members| &members.0), |a| a.0 += 10);
    }
    let (mut world, all, _) = watched();
    world.spawn_batch([Members(vec![all[0], all[4]]), Members(vec![all[4]])]).unwrap();
    world.run_once(promote).unwrap();
    assert_eq!(values(&world), [10, 1, 2, 3, 24]);
}

#[test]
fn a_list_walk_marks_only_what_it_lends_mutably() {
    let (mut world, all, mut watch) = watched();
    assert_eq!(world.query_mut::<&mut A>().unwrap().iter_many(&all).count(), 5);
    world.query_mut::<Mut<A>>().unwrap().for_each_many(&all, |_| {});
    world.query_filtered_mut::<&mut A, With<Tag>>().unwrap().for_each_many(&all, |_| {});
    assert_eq!(watch.ids(&world), NONE);
    world.query_mut::<Option<&mut A>>().unwrap().for_each_many([all[3], all[1]], |_| {});
    assert_eq!(watch.ids(&world), [1, 3]);
}

#[test]
fn a_panic_in_a_list_walk_keeps_the_writes_and_marks_so_far() {
    let (mut world, all, mut watch) = watched();
    let mut query = world.query_mut::<&mut A>().unwrap();
    let visit = |a: &mut A| if a.0 == 3 { blow_up("visit") } else { a.0 += 10 };
    assert!(panics(|| query.for_each_many(all.iter().rev(), visit)));
    assert_eq!((values(&world), watch.ids(&world)), (vec![0, 1, 2, 3, 14], vec![3, 4]));
}

#[test]
fn derived_queries_take_every_further_walk() {
    #[derive(QueryData)]
    struct Runner<'w> {
        id: &'w Id,
        score: &'w mut A,
    }

    fn race(mut runners: Query<Runner>, all: Query<Entity>) {
        runners.for_each_pair(|a, b| a.score.0 += b.id.0);
        runners.for_each_many(all.iter().take(1), |runner| runner.score.0 = 0);
        let ranked = runners.sorted_by(|a, b| a.score.0.cmp(&b.score.0));
        assert_eq!(Vec::from_iter(ranked.map(|runner| runner.id.0)), [0, 4, 3, 2, 1]);
    }
    watched().0.run_once(race).unwrap();
}

#[test]
fn further_walks_allocate_nothing_once_warm() {
    fn walk(mut few: Query<&mut A, With<Id>>, mut many: Query<&mut B>, all: Query<Entity>) {
        few.for_each_pair(std::mem::swap);
        few.for_each_many(&all, |a| a.0 += 1);
        assert!(few.iter_many(&all).count() > 0);
        many.sorted_by(|a, b| b.0.cmp(&a.0)).zip(0..).for_each(|(b, place)| b.0 = place / 3);
    }
    let (mut world, ..) = watched();
    // More than the standard library's stable sort can order on the stack.
    world.spawn_batch((0..1200).map(B)).unwrap();
    world.add_system(walk);
    assert_eq!(steady_allocations(|| step(&mut world)), 0);
}
