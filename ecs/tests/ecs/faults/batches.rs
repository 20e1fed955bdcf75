//! Malformed bundles and batches.

use super::stored::*;

#[test]
fn fault_09_a_bundle_that_names_a_type_twice_is_refused_by_name_before_any_change() {
    let mut world = lenient_world();
    let all = spawn_numbered(&mut world, 3);
    let twice = (A(7), (B(8), A(9)));
    type Twice = (A, (B, A));
    let (mut first, mut second) = (vec![A(7)], vec![A(9)]);
    let mut errors = vec![
        world.try_spawn(twice).unwrap_err(),
        world.spawn_batch([twice; 2]).unwrap_err(),
        world.spawn_columns((&mut first, &mut second)).unwrap_err(),
        world.reserve::<Twice>(1).unwrap_err(),
        world.insert(all[0], twice).unwrap_err(),
        world.remove::<(A, A)>(all[0]).unwrap_err(),
        world.discard::<Twice>(all[0]).unwrap_err(),
        world.insert_where::<()>(twice).unwrap_err(),
        world.remove_where::<(), Twice>().unwrap_err(),
    ];
    assert!(panics(|| world.spawn(twice)));
    let reserved = world.commands().spawn(twice);
    world.commands().spawn_anonymous(twice);
    world.commands().spawn_batch([twice]);
    Route::DeferredRun.insert(&mut world, &all, twice);
    Route::DeferredRun.remove::<Twice>(&mut world, &all);
    assert_eq!(world.stats().failures, 9);
    errors.extend(world.reports().iter().map(|report| report.error().clone()));
    for error in errors {
        assert_matches!(error, Error::DuplicateComponent { component, .. } if component.ends_with("::A"));
    }
    assert_eq!((values(&world), matching::<Without<B>>(&world)), (vec![0, 1, 2], all));
    assert_eq!((first.len(), second.len(), world.stats().tables), (1, 1, 1));
    assert!(world.spawn(()) != reserved && !world.contains(reserved));
}

#[test]
fn fault_23_a_run_that_names_one_entity_twice_applies_both_commands() {
    for picks in [&[0, 0][..], &[0, 1, 0, 2, 2, 1], &[2; 300]] {
        let (mut world, ledger) = (lenient_world(), Ledger::default());
        let all = spawn_numbered(&mut world, 3);
        let targets: Vec<_> = picks.iter().map(|&at| all[at]).collect();
        let distinct = all.iter().filter(|entity| targets.contains(entity)).count();
        targets.iter().for_each(|&entity| world.commands().insert(entity, Owned(ledger.token())));
        world.flush().unwrap();
        assert_eq!(ledger.live(), distinct);
        assert_eq!(world.get::<Owned>(targets[picks.len() - 1]).unwrap().0.number, picks.len() - 1);
        Route::DeferredRun.remove::<A>(&mut world, &targets);
        Route::DeferredRun.remove::<Owned>(&mut world, &targets);
        assert_eq!((values(&world).len(), ledger.live()), (3 - distinct, 0));
        Route::DeferredRun.despawn(&mut world, &targets);
        assert_eq!(
            (world.len(), world.stats().failures as usize),
            (3 - distinct, picks.len() - distinct)
        );
    }
}

#[test]
fn fault_23_a_batch_of_nothing_changes_nothing() {
    let mut world = strict_world();
    Birth::all().for_each(|birth| assert_eq!(birth.spawn(&mut world, None::<A>), []));
    for route in Route::all() {
        route.insert(&mut world, &[], A(0));
        route.remove::<A>(&mut world, &[]);
        route.despawn(&mut world, &[]);
    }
    assert_eq!((world.stats().tables, world.spawn(()).index()), (0, 0));
}

#[test]
fn fault_23_a_parallel_range_of_zero_rows_still_walks_every_row() {
    for (threads, rows) in [(1, 130), (2, 130), (2, 0)] {
        let mut world = strict_world();
        world.set_threads(eager_threads(threads));
        spawn_numbered(&mut world, rows);
        world.query_mut::<&mut A>().unwrap().par().with_range(0).for_each(|a| a.0 += 1);
        assert_eq!(values(&world), Vec::from_iter(1..=rows));
    }
}

/// Yields the rows of a range, and claims that there are exactly so many.
struct Liar(std::ops::Range<u32>, usize);

impl Iterator for Liar {
    type Item = (Id, A);

    fn next(&mut self) -> Option<(Id, A)> {
        self.0.next().map(|n| (Id(n), A(n)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.1, Some(self.1))
    }
}

#[test]
fn fault_24_only_the_rows_that_an_iterator_yields_take_ids() {
    for (count, claimed) in [(3, 100), (0, 100), (100, 3)] {
        let (mut direct, mut deferred) = (strict_world(), strict_world());
        assert_eq!(direct.spawn_batch(Liar(0..count, claimed)).unwrap().len(), count as usize);
        deferred.commands().spawn_batch(Liar(0..count, claimed));
        deferred.flush().unwrap();
        for mut world in [direct, deferred] {
            assert_eq!(
                (values(&world), world.spawn(()).index()),
                (Vec::from_iter(0..count), count)
            );
        }
    }
}
