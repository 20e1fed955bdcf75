//! Which entities are alive, and which of them a query finds.

use super::stored::*;

#[test]
fn fault_10_a_reserved_id_counts_only_between_its_flush_and_its_despawn() {
    for route in Route::all() {
        let mut world = strict_world();
        let entity = world.commands().spawn(A(0));
        assert_eq!(world.len(), 0);
        world.flush().unwrap();
        assert_eq!(world.len(), 1);
        route.despawn(&mut world, &[entity]);
        assert_eq!((world.len(), world.stats().rows), (0, 0));
    }
}

#[test]
fn fault_11_a_stale_handle_cannot_touch_its_slots_next_owner() {
    for route in Route::all() {
        let mut world = lenient_world();
        let stale = spawn_numbered(&mut world, 3);
        route.despawn(&mut world, &stale);
        let heirs = spawn_numbered(&mut world, 3);
        assert_eq!(sorted(heirs.iter().map(|heir| heir.index()).collect()), [0, 1, 2]);
        for &entity in &stale {
            assert_matches!(world.despawn(entity), Err(Error::NoSuchEntity { .. }));
            assert!(world.insert(entity, A(9)).is_err() && world.remove::<A>(entity).is_err());
            assert!(world.get_mut::<A>(entity).is_err() && !world.has::<A>(entity));
            assert!(world.query::<&A>().get(entity).is_err());
        }
        Route::DeferredRun.insert(&mut world, &stale, B(0));
        Route::DeferredRun.remove::<A>(&mut world, &stale);
        Route::DeferredRun.despawn(&mut world, &stale);
        assert_eq!((world.stats().failures, values(&world)), (9, vec![0, 1, 2]));
        assert_eq!(matching::<Without<B>>(&world), heirs);
    }
}

#[test]
fn fault_12_none_is_alive_after_a_despawn_and_a_clear() {
    for (birth, route) in
        Birth::all().flat_map(|birth| Route::all().map(move |route| (birth, route)))
    {
        let mut world = strict_world();
        let old = birth.spawn(&mut world, (0..3).map(A));
        route.despawn(&mut world, &old[2..]);
        world.clear();
        assert!(world.is_empty() && matching::<()>(&world).is_empty());
        let new = birth.spawn(&mut world, (0..4).map(A));
        assert!(old.iter().all(|&entity| !world.contains(entity)));
        assert_eq!(sorted(new.iter().map(|entity| entity.index()).collect()), [0, 1, 2, 3]);
    }
}

#[test]
fn fault_13_a_query_of_exclusions_does_not_visit_the_dead() {
    for route in Route::all() {
        let mut world = strict_world();
        let all = world.spawn_batch([(); 4]).unwrap().to_vec();
        world.spawn(Tag);
        let mut cached = CachedQuery::<Entity, Without<Tag>>::new(&mut world).unwrap();
        assert_eq!(cached.query(&world).unwrap().count(), 4);
        route.despawn(&mut world, &all[..2]);
        let query = cached.query(&world).unwrap();
        assert_eq!(sorted(query.iter().collect()), all[2..]);
        assert!(!query.contains(all[0]));
    }
}

#[test]
fn fault_17_look_up_and_iteration_agree_as_tags_come_and_go() {
    for route in Route::all() {
        let mut world = strict_world();
        let all = spawn_ids(&mut world, 200);
        let mut cached = CachedQuery::<Entity, With<Tag>>::new(&mut world).unwrap();
        let mut model = [false; 200];
        for (every, adds) in [(2, true), (3, false), (5, true), (1, false), (7, true)] {
            let mut targets = matching::<()>(&world);
            targets.retain(|entity| entity.index() % every == 0);
            targets.iter().for_each(|entity| model[entity.index() as usize] = adds);
            if adds {
                route.insert(&mut world, &targets, Tag)
            } else {
                route.remove::<Tag>(&mut world, &targets)
            }
            let query = cached.query(&world).unwrap();
            let walked: Vec<_> = query.iter().collect();
            for (entity, tagged) in all.iter().zip(model) {
                assert_eq!(
                    [walked.contains(entity), query.contains(*entity), world.has::<Tag>(*entity)],
                    [tagged; 3]
                );
            }
        }
    }
}

#[test]
fn fault_25_a_cached_join_follows_a_tagged_row_that_another_rows_exit_moves() {
    for (route, despawns) in Route::all().flat_map(|route| [(route, true), (route, false)]) {
        let mut world = strict_world();
        let all = spawn_numbered(&mut world, 130);
        all[128..].iter().for_each(|&entity| world.insert(entity, Flag).unwrap());
        let mut tagged = Watch::<(With<Flag>, With<A>)>::caught_up(&mut world);
        let mut untagged = Watch::<(Without<Flag>, Without<Red>)>::caught_up(&mut world);
        if despawns {
            route.despawn(&mut world, &all[..2])
        } else {
            route.insert(&mut world, &all[..2], Red)
        }
        assert_eq!(
            (tagged.ids(&world), untagged.ids(&world)),
            (vec![129, 128], Vec::from_iter(2..128))
        );
    }
}
