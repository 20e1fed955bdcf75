//! Add, replace and remove events, over every route.

use super::stored::*;

#[derive(Debug, PartialEq)]
enum Seen {
    Added(Entity, u32),
    /// The old value, and the new.
    Replaced(Entity, u32, u32),
    /// The old value, and whether the entity is alive.
    Removed(Entity, u32, bool),
}
use Seen::*;

fn observe(world: &mut World) -> Log<Seen> {
    world.on(|&OnAdd { entity, .. }: &OnAdd<A>, world| {
        let new = world.get::<A>(entity).unwrap().0;
        Log::of(world).push(Added(entity, new));
    });
    world.on(|&OnReplace { entity, old, .. }: &OnReplace<A>, world| {
        let new = world.get::<A>(entity).unwrap().0;
        Log::of(world).push(Replaced(entity, old.0, new));
    });
    world.on(|&OnRemove { entity, old, .. }: &OnRemove<A>, world| {
        assert!(!world.has::<A>(entity));
        let alive = world.contains(entity);
        Log::of(world).push(Seen::Removed(entity, old.0, alive));
    });
    Log::of(world)
}

#[test]
fn each_spawn_is_told_in_order_by_any_route() {
    for birth in Birth::all() {
        let mut world = strict_world();
        let log = observe(&mut world);
        let all = birth.spawn(&mut world, [A(5), A(6)]);
        assert_eq!(log.take(), [Added(all[0], 5), Added(all[1], 6)]);
    }
}

#[test]
fn each_change_is_told_in_order_with_the_old_value_by_any_route() {
    for route in Route::all() {
        let mut world = strict_world();
        let all = spawn_ids(&mut world, 2);
        let log = observe(&mut world);
        let each = |seen: fn(Entity) -> Seen| all.iter().copied().map(seen).collect::<Vec<_>>();
        route.remove::<A>(&mut world, &all);
        assert_eq!(log.take(), []);
        route.insert(&mut world, &all, A(1));
        assert_eq!(log.take(), each(|entity| Added(entity, 1)));
        route.insert(&mut world, &all, (Red, A(2)));
        assert_eq!(log.take(), each(|entity| Replaced(entity, 1, 2)));
        route.remove::<(A, Blue)>(&mut world, &all);
        assert_eq!(log.take(), each(|entity| Seen::Removed(entity, 2, true)));
        route.insert(&mut world, &all, A(3));
        log.take();
        route.despawn(&mut world, &all);
        assert_eq!(log.take(), each(|entity| Seen::Removed(entity, 3, false)));
    }
}

#[test]
fn remove_and_clear_are_told_and_a_write_a_refusal_and_a_dropped_world_are_not() {
    let mut world = strict_world();
    let all = spawn_numbered(&mut world, 3);
    let log = observe(&mut world);
    world.get_mut::<A>(all[0]).unwrap().0 = 7;
    assert_matches!(world.remove::<(A, B)>(all[0]), Err(Error::MissingComponent { .. }));
    assert_matches!(world.insert(all[0], (A(0), A(0))), Err(Error::DuplicateComponent { .. }));
    assert_matches!(world.insert(Entity::DEAD, A(0)), Err(Error::NoSuchEntity { .. }));
    assert_eq!(world.remove::<(Id, A)>(all[0]).unwrap(), (Id(0), A(7)));
    world.clear();
    let expected = [(0, 7, true), (2, 2, false), (1, 1, false)];
    assert_eq!(log.take(), expected.map(|(at, old, alive)| Seen::Removed(all[at], old, alive)));
    let last = world.spawn(A(0));
    drop(world);
    assert_eq!(log.take(), [Added(last, 0)]);
}

#[test]
fn an_observer_sees_the_whole_bundle_and_a_bundle_is_told_in_its_own_order() {
    let mut world = strict_world();
    let log = Log::<u32>::of(&mut world);
    world.on(|added: &OnAdd<A>, world| {
        let other = world.get::<B>(added.entity).unwrap().0;
        Log::of(world).push(other);
    });
    world.on(|added: &OnAdd<B>, world| {
        let other = world.get::<A>(added.entity).unwrap().0;
        Log::of(world).push(other);
    });
    world.spawn((A(1), B(2)));
    world.spawn((B(2), A(1)));
    assert_eq!(log.take(), [2, 1, 1, 2]);
}

#[test]
fn an_old_value_lives_through_its_observers_and_is_dropped_once_even_if_they_panic() {
    for route in Route::all() {
        let (mut world, ledger) = (lenient_world(), Ledger::default());
        let all = Birth::Direct.spawn(&mut world, (0..4).map(|_| Owned(ledger.token())));
        let (log, book) = (Log::<bool>::of(&mut world), ledger.clone());
        world.on(|_: &OnReplace<Owned>, _| blow_up("observer"));
        world.on(|_: &OnRemove<Owned>, _| blow_up("observer"));
        world.on(move |gone: &OnRemove<Owned>, world| Log::of(world).push(book.holds(&gone.old.0)));
        route.insert(&mut world, &all, Owned(ledger.token()));
        assert_eq!(ledger.live(), 4);
        route.despawn(&mut world, &all[..2]);
        route.remove::<Owned>(&mut world, &all[2..]);
        assert_eq!((ledger.live(), log.take(), world.stats().failures), (0, vec![true; 4], 8));
    }
}

#[test]
fn an_observed_value_whose_destructor_panics_harms_nothing_else() {
    for route in Route::all() {
        let (mut world, ledger) = (lenient_world(), Ledger::default());
        world.on(|_: &OnRemove<Owned>, _| {});
        let tokens = [ledger.token(), ledger.bomb(), ledger.token()];
        let all = Birth::Batch.spawn(&mut world, tokens.map(Owned));
        assert_eq!(failures(&mut world, |world| route.despawn(world, &all[..2])), 1);
        assert_eq!((matching::<()>(&world), ledger.live()), (vec![all[2]], 1));
        world.checkpoint().unwrap();
    }
}

#[test]
fn over_aligned_and_zero_sized_old_values_are_aligned() {
    let mut world = strict_world();
    let log = Log::<usize>::of(&mut world);
    world.on(|gone: &OnRemove<Wide>, world| {
        Log::of(world).push(std::ptr::from_ref(&gone.old).addr() % 256 + gone.old.0 as usize);
    });
    world.on(|gone: &OnReplace<Nothing>, world| {
        Log::of(world).push(std::ptr::from_ref(&gone.old).addr() % 128);
    });
    let entity = world.spawn((A(0), Nothing, Wide(7)));
    world.insert(entity, (A(1), Nothing)).unwrap();
    world.despawn(entity).unwrap();
    assert_eq!(log.take(), [0, 7]);
}

#[test]
fn an_observer_may_despawn_what_a_batch_or_a_query_wide_change_has_reached_or_will() {
    let mut world = strict_world();
    world.on(|added: &OnAdd<A>, world| match world.get::<A>(added.entity)?.0 % 2 {
        0 => world.despawn(added.entity),
        _ => Ok(()),
    });
    let all = spawn_numbered(&mut world, 6);
    assert_eq!((values(&world), matching::<()>(&world)), (vec![1, 3, 5], all.clone()));

    world.once(move |_: &OnAdd<B>, world| {
        world.spawn((Id(9), A(9)));
        world.despawn(all[1])
    });
    assert_eq!(world.insert_where::<With<A>>(B(0)).unwrap(), 3);
    assert_eq!([ids::<With<B>>(&world), ids::<Without<B>>(&world)], [vec![1, 5], vec![9]]);
}

#[test]
fn observed_and_unobserved_runs_give_the_same_ids_order_and_changes() {
    for birth in Birth::all() {
        for route in Route::all() {
            let run = |observed: bool| {
                let (mut world, mut trace) = (strict_world(), Vec::new());
                let mut changed = Watch::<Changed<A>>::new(&mut world);
                let mut added = Watch::<warpweft_ecs::Added<A>>::new(&mut world);
                if observed {
                    observe(&mut world);
                }
                birth.spawn(&mut world, (0..20).map(A));
                let edits: [&dyn Fn(&mut World, &[Entity]); 7] = [
                    &|world, all| route.insert(world, &all[2..9], (Red, A(1))),
                    &|world, all| route.remove::<A>(world, &all[4..15]),
                    &|world, all| route.despawn(world, &all[1..5]),
                    &|world, all| route.insert(world, all, (A(2), B(2))),
                    &|world, all| route.despawn(world, &all[3..]),
                    &|world, _| _ = spawn_numbered(world, 30),
                    &|world, _| world.clear(),
                ];
                for edit in edits {
                    let all = matching::<()>(&world);
                    edit(&mut world, &all);
                    trace.push((contents(&world), changed.ids(&world), added.ids(&world)));
                }
                (trace, next_ids(&mut world))
            };
            assert_eq!(run(true), run(false));
        }
    }
}

#[test]
fn a_type_whose_last_observer_has_gone_takes_the_bulk_paths_again() {
    let mut world = strict_world();
    let observer = world.on(|_: &OnAdd<A>, _| {});
    world.on(|_: &OnAdd<B>, _| {});
    world.off(observer);
    // The route for observed types lists its entities on the heap.
    let frame = || {
        world.spawn_batch((0..50).map(A)).unwrap();
        world.clear();
    };
    assert_eq!(crate::statistics::steady_allocations(frame), 0);
}
