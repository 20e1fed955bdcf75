//! User code that panics inside the storage.

use super::stored::*;

/// Six entities that each own a token in both kinds of storage. The `Owned` at `bomb` explodes.
fn mined(bomb: usize) -> (World, Ledger, Vec<Entity>) {
    let (mut world, ledger) = (lenient_world(), Ledger::default());
    let token = |at| Owned(if at == bomb { ledger.bomb() } else { ledger.token() });
    let all = Birth::Batch.spawn(&mut world, (0..6).map(token));
    all.iter().for_each(|&entity| world.insert(entity, Aside(ledger.token())).unwrap());
    (world, ledger, all)
}

#[derive(Component)]
#[component(sparse)]
struct Aside(Token);

/// Checks that the live tokens are those that the world holds, uses it, and drops it.
#[track_caller]
fn assert_whole(mut world: World, ledger: &Ledger) {
    let held = world.query::<&Owned>().count() + world.query::<&Aside>().count();
    assert_eq!(ledger.live(), held);
    assert_eq!(matching::<()>(&world).len(), world.len());
    for (entity, id, owned) in &world.query::<(Entity, &Id, Option<&Owned>)>() {
        assert_eq!(world.get::<Id>(entity).unwrap(), id);
        assert_eq!(
            world.get::<Owned>(entity).ok().map(|it| it.0.number),
            owned.map(|it| it.0.number)
        );
    }
    for entity in spawn_ids(&mut world, 8) {
        assert!(!world.has::<Owned>(entity) && !world.has::<Aside>(entity));
        world.insert(entity, Owned(ledger.token())).unwrap();
    }
    assert_eq!(ledger.live(), held + 8);
    drop(world);
    assert_eq!(ledger.live(), 0);
}

#[test]
fn fault_01_a_destructor_that_panics_in_a_despawn_harms_nothing_else() {
    for route in Route::all() {
        for count in [3, 6] {
            let (mut world, ledger, all) = mined(1);
            assert_eq!(failures(&mut world, |world| route.despawn(world, &all[..count])), 1);
            assert!(!world.contains(all[1]));
            (count..6).for_each(|at| assert_eq!(world.get::<Owned>(all[at]).unwrap().0.number, at));
            assert_whole(world, &ledger);
        }
    }
}

#[test]
fn fault_01_a_destructor_that_panics_in_a_removal_harms_nothing_else() {
    for route in Route::all() {
        for count in [3, 6] {
            let (mut world, ledger, all) = mined(1);
            assert_eq!(
                failures(&mut world, |world| route.remove::<Owned>(world, &all[..count])),
                1
            );
            assert!(world.len() == 6 && !world.has::<Owned>(all[1]));
            assert_whole(world, &ledger);
        }
    }
}

#[test]
fn fault_01_a_destructor_that_panics_in_a_clear_or_a_drop_spares_no_value() {
    let (mut world, ledger, _) = mined(2);
    world.spawn((Red, Owned(ledger.token())));
    assert!(panics(|| world.clear()) && world.is_empty());
    assert_whole(world, &ledger);

    let (world, ledger, _) = mined(2);
    assert!(panics(|| drop(world)));
    assert_eq!(ledger.live(), 0);
}

#[test]
fn fault_01_a_sparse_destructor_that_panics_in_a_run_of_plain_despawns_is_dropped_once() {
    for route in Route::all() {
        let (mut world, ledger) = (lenient_world(), Ledger::default());
        let all = Birth::Batch.spawn(
            &mut world,
            [ledger.token(), ledger.bomb(), ledger.token(), ledger.token()].map(Aside),
        );
        assert_eq!(failures(&mut world, |world| route.despawn(world, &all[..3])), 1);
        assert!(world.has::<Aside>(all[3]));
        assert_whole(world, &ledger);
    }
}

/// A second panic during the first one's unwinding would end the process.
#[test]
#[cfg_attr(miri, ignore = "it starts a process")]
fn fault_01_each_destructor_that_panics_in_a_run_of_queued_despawns_is_reported() {
    in_a_child_process(|| {
        let (mut world, ledger) = (lenient_world(), Ledger::default());
        let all = Birth::Batch.spawn(&mut world, (0..3).map(|_| Owned(ledger.bomb())));
        Route::DeferredRun.despawn(&mut world, &all);
        assert_eq!((world.stats().failures, world.len()), (3, 0));
        assert_whole(world, &ledger);
    });
}

#[test]
fn fault_02_overwriting_a_value_that_panics_on_drop_drops_each_once() {
    for route in Route::all() {
        let (mut world, ledger, all) = mined(1);
        assert_eq!(
            failures(&mut world, |world| route.insert(world, &all, Owned(ledger.token()))),
            1
        );
        assert!(world.get::<Owned>(all[1]).unwrap().0.number >= 12);
        assert_whole(world, &ledger);

        let (mut world, ledger, all) = mined(1);
        assert_eq!(
            failures(&mut world, |world| route.insert(world, &all, (Owned(ledger.token()), Red))),
            1
        );
        assert!(world.has::<Red>(all[1]));
        assert_whole(world, &ledger);
    }
}

#[test]
fn fault_03_an_iterator_that_panics_in_a_batch_spawn_leaves_only_whole_rows() {
    for (deferred, sized) in [(false, true), (false, false), (true, true)] {
        let (mut world, ledger) = (lenient_world(), Ledger::default());
        let source = ledger.clone();
        let rows = (0..10).map(move |n| {
            if n == 4 {
                blow_up("iterator");
            }
            (Id(n), Owned(source.token()))
        });
        let failed = failures(&mut world, |world| match (deferred, sized) {
            (true, _) => {
                world.commands().spawn_batch(rows);
                world.flush().unwrap();
            }
            (_, true) => _ = world.spawn_batch(rows),
            (_, false) => _ = world.spawn_batch(rows.filter(|_| true)),
        });
        assert_eq!((failed, ids::<With<Owned>>(&world)), (1, vec![0, 1, 2, 3]));
        assert_whole(world, &ledger);
    }
}

#[test]
fn fault_03_a_clone_that_panics_in_a_batch_spawn_or_an_insert_leaves_only_whole_rows() {
    let (mut world, ledger) = (lenient_world(), Ledger::default());
    ledger.fail_clone_after(3);
    assert!(panics(
        || _ = world.spawn_batch(std::iter::repeat_n((Id(0), Owned(ledger.token())), 9))
    ));
    assert_eq!(world.len(), 3);
    assert_whole(world, &ledger);

    for route in Route::all() {
        let (mut world, ledger) = (lenient_world(), Ledger::default());
        let all = spawn_ids(&mut world, 9);
        ledger.fail_clone_after(3);
        assert_eq!(
            failures(&mut world, |world| route.insert(world, &all, (Red, Owned(ledger.token())))),
            1
        );
        assert_eq!((ids::<With<Red>>(&world), world.len()), (ids::<With<Owned>>(&world), 9));
        assert_whole(world, &ledger);
    }
}

#[test]
fn fault_04_a_lent_resource_is_back_after_its_borrower_panics() {
    fn borrow(world: &mut World) {
        let _ = world.lend_resource(|world, score: &mut Score| {
            score.0 += 1;
            world.spawn(A(score.0));
            blow_up("borrower");
        });
    }
    let routes: [fn(&mut World); 3] = [
        borrow,
        |world| step(world.add_system(borrow)),
        |world| {
            world.commands().run(borrow);
            world.flush().unwrap();
        },
    ];
    for route in routes {
        let mut world = lenient_world();
        world.insert_resource(Score(1));
        assert_eq!(failures(&mut world, route), 1);
        assert_eq!((world.resource::<Score>().unwrap(), values(&world)), (&Score(2), vec![2]));
    }
}
