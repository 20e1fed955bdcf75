//! Entities that queries skip unless asked.

use super::stored::*;

/// Five entities, of which 1 and 3 are disabled.
fn pool(world: &mut World) -> Vec<Entity> {
    let all = spawn_numbered(world, 5);
    [1, 3].into_iter().for_each(|at| world.insert(all[at], Disabled).unwrap());
    all
}

#[test]
fn every_walk_and_look_up_skips_a_disabled_entity() {
    let mut world = strict_world();
    let all = pool(&mut world);
    let mut query = world.query_mut::<&mut A>().unwrap();
    assert_eq!((query.count(), query.iter().count(), query.iter_many(&all).count()), (3, 3, 3));
    assert_eq!(query.sorted_by(|a, b| a.0.cmp(&b.0)).count(), 3);
    query.for_each(|a| a.0 += 10);
    query.par().for_each(|a| a.0 += 10);
    query.for_each_pair(|a, b| (a.0, b.0) = (a.0 + 10, b.0 + 10));
    assert!(!query.contains(all[1]));
    assert_matches!(query.get_mut(all[1]), Err(Error::NoMatch { .. }));
    assert!(all.iter().map(|&entity| world.get::<A>(entity).unwrap().0).eq([40, 1, 42, 3, 44]));
    assert_eq!((world.query::<()>().count(), world.len()), (3, 5));
}

#[test]
fn a_query_that_names_disabled_in_any_way_sees_them() {
    let mut world = strict_world();
    pool(&mut world);
    assert_eq!(ids::<(With<A>, With<Disabled>)>(&world), [1, 3]);
    assert_eq!(sorted(ids::<Without<Disabled>>(&world)), [0, 2, 4]);
    assert_eq!(sorted(ids::<(With<A>, EvenDisabled)>(&world)), [0, 1, 2, 3, 4]);
    assert_eq!(world.query::<(&A, Has<Disabled>)>().count(), 5);
    assert_eq!(world.query::<(&A, Option<&Disabled>)>().count(), 5);
}

#[test]
fn a_query_made_before_any_entity_was_disabled_follows_by_any_route() {
    for route in Route::all() {
        let mut world = strict_world();
        let all = spawn_numbered(&mut world, 3);
        let mut watch = Watch::<With<A>>::caught_up(&mut world);
        let before = world.checkpoint().unwrap();
        route.insert(&mut world, &all[..2], Disabled);
        assert_eq!(watch.ids(&world), [2]);
        world.remove::<Disabled>(all[0]).unwrap();
        assert_eq!(watch.ids(&world), [2, 0]);
        world.restore(&before).unwrap();
        assert_eq!(watch.ids(&world), [0, 1, 2]);
    }
}

#[test]
fn query_wide_changes_skip_them_unless_asked_and_clear_does_not() {
    for observed in [false, true] {
        let mut world = strict_world();
        if observed {
            world.on(|_: &OnRemove<A>, _| {});
        }
        pool(&mut world);
        assert_eq!(world.insert_where::<With<A>>(B(0)).unwrap(), 3);
        assert_eq!(world.remove_where::<With<A>, A>().unwrap(), 3);
        assert_eq!(world.despawn_where::<()>(), 3);
        assert_eq!(ids::<(With<A>, Without<B>, With<Disabled>)>(&world), [1, 3]);
        assert_eq!(world.remove_where::<With<Disabled>, Disabled>().unwrap(), 2);
        assert_eq!(values(&world), [1, 3]);
        pool(&mut world);
        world.clear();
        assert!(world.is_empty());
    }
}

#[test]
fn a_plain_query_and_one_of_disabled_entities_can_both_write_in_one_system() {
    let mut world = strict_world();
    pool(&mut world);
    let apart = |on: Query<&mut A>, off: Query<&mut A, With<Disabled>>| {
        assert_eq!((on.count(), off.count()), (3, 2));
    };
    world.run_once(apart).unwrap();
    let overlapping = world.run_once(|_: Query<&mut A>, _: Query<&A, EvenDisabled>| {});
    assert_matches!(overlapping, Err(Error::ConflictingParameters { .. }));
}

#[test]
fn a_disabled_entity_is_checksummed_and_its_children_stay_enabled() {
    let mut world = strict_world();
    let all = pool(&mut world);
    let child = world.spawn(ChildOf(all[1]));
    assert_eq!(matching::<With<ChildOf>>(&world), [child]);
    let before = world.checksum();
    world.get_mut::<A>(all[1]).unwrap().0 += 1;
    assert_ne!(world.checksum(), before);
}
