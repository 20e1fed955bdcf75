//! Values that a world holds once.

use crate::fixtures::*;

#[test]
fn a_resource_is_inserted_replaced_written_and_removed() {
    let mut world = strict_world();
    assert_eq!(
        [Score(1), Score(2)].map(|score| world.insert_resource(score)),
        [None, Some(Score(1))]
    );
    world.resource_mut::<Score>().unwrap().0 += 1;
    assert_eq!(world.remove_resource::<Score>().unwrap(), Score(3));
    assert!(!world.has_resource::<Score>());
    let errors = [
        world.resource::<Score>().err(),
        world.resource_mut::<Score>().err(),
        world.remove_resource::<Score>().err(),
        world.lend_resource(|_, _: &mut Score| {}).err(),
    ];
    errors
        .into_iter()
        .for_each(|error| assert_matches!(error, Some(Error::MissingResource { .. })));
}

#[test]
fn init_makes_a_resource_only_once() {
    let mut world = strict_world();
    #[derive(Resource, Default)]
    struct Visits(u32);
    world.init_resource::<Visits>().0 += 2;
    assert_eq!(world.init_resource::<Visits>().0, 2);
}

#[test]
fn a_lent_resource_is_absent_meanwhile_and_replaces_an_impostor() {
    let (mut world, ledger) = (strict_world(), Ledger::default());
    world.insert_resource(ledger.token());
    let was_there =
        world.lend_resource(|world, _: &mut Token| world.insert_resource(ledger.token()).is_some());
    assert!(!was_there.unwrap());
    assert_eq!((world.resource::<Token>().unwrap().number, ledger.live()), (0, 1));
    drop(world);
    assert_eq!(ledger.live(), 0);
}

#[test]
fn a_reader_learns_once_that_a_resource_was_added_or_changed() {
    const QUIET: (bool, bool) = (false, false);
    const CHANGED: (bool, bool) = (false, true);
    let changes: [(fn(&mut World), _); 10] = [
        (|world| _ = world.insert_resource(Score(0)), (true, true)),
        (|world| _ = world.resource::<Score>(), QUIET),
        (|world| _ = world.insert_resource(Score(1)), CHANGED),
        (|world| _ = world.resource_mut::<Score>(), CHANGED),
        (|world| _ = world.lend_resource(|_, _: &mut Score| {}), CHANGED),
        (
            |world| {
                world
                    .run_once(|score: ResMut<Score>| {
                        assert!(score.is_added() && score.is_changed())
                    })
                    .unwrap()
            },
            QUIET,
        ),
        (
            |world| {
                world
                    .run_once(|mut score: ResMut<Score>| assert!(!score.set_if_neq(Score(1))))
                    .unwrap()
            },
            QUIET,
        ),
        (
            |world| {
                world
                    .run_once(|mut score: ResMut<Score>| assert!(score.set_if_neq(Score(2))))
                    .unwrap()
            },
            CHANGED,
        ),
        (|world| world.run_once(|mut score: ResMut<Score>| score.0 = 2).unwrap(), CHANGED),
        (
            |world| {
                let score = world.remove_resource::<Score>().unwrap();
                world.insert_resource(score);
            },
            (true, true),
        ),
    ];
    let mut world = strict_world();
    let log = Log::<(bool, bool)>::of(&mut world);
    world.add_system(|score: Res<Score>, log: Res<Log<(bool, bool)>>| {
        log.push((score.is_added(), score.is_changed()))
    });
    for (change, expected) in changes {
        change(&mut world);
        (0..2).for_each(|_| step(&mut world));
        assert_eq!(log.take(), [expected, QUIET]);
    }
}

#[test]
fn a_system_skipped_for_a_missing_resource_is_reported_and_misses_no_change() {
    let mut world = lenient_world();
    world.spawn(Id(0));
    world.add_system(|added: Query<(), Added<Id>>, mut score: ResMut<Score>| {
        score.0 += added.count() as u32
    });
    step(&mut world);
    assert_matches!(world.reports()[0].error(), Error::MissingResource { .. });
    world.insert_resource(Score(0));
    (0..2).for_each(|_| step(&mut world));
    assert_eq!(world.resource::<Score>().unwrap(), &Score(1));
}
