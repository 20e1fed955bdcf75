//! A world that has as many tables as it can hold.

use crate::fixtures::*;

#[derive(Component, Clone)]
struct Bit<const N: u32>;

fn toggle<const N: u32>(world: &mut World, entity: Entity) -> Result<(), Error> {
    match world.has::<Bit<N>>(entity) {
        true => world.discard::<Bit<N>>(entity),
        false => world.insert(entity, Bit::<N>),
    }
}

#[test]
#[cfg_attr(miri, ignore = "it makes 65,536 tables")]
fn one_table_too_many_is_refused_by_every_route_and_changes_nothing() {
    macro_rules! toggles { ($($n:literal)*) => { [$(toggle::<$n>),*] }; }
    let toggles = toggles!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16);
    let (mut world, ledger) = (lenient_world(), Ledger::default());
    let all = spawn_ids(&mut world, 3);
    // A Gray code reaches a new set of components with each step.
    let refusal = (1..1u32 << 17)
        .find_map(|step| toggles[step.trailing_zeros() as usize](&mut world, all[0]).err());
    assert_matches!(refusal, Some(Error::TooManyTables));
    assert!(world.stats().tables >= 65_535);

    #[derive(Component, Clone)]
    struct Extra(Token);
    let extra = || (Extra(ledger.token()), Flag);
    let errors = [
        world.try_spawn(extra()).err(),
        world.spawn_batch([extra()]).err(),
        world.insert(all[1], extra()).err(),
        world.insert_where::<()>(extra()).err(),
        world.remove::<Id>(all[0]).err(),
    ];
    errors.into_iter().for_each(|error| assert_matches!(error, Some(Error::TooManyTables)));
    world.commands().spawn(extra());
    Route::DeferredRun.insert(&mut world, &all[1..], Extra(ledger.token()));
    assert_eq!((world.stats().failures, world.len(), ledger.live()), (3, 3, 0));
    assert_eq!(
        (sorted(ids::<Without<Flag>>(&world)), world.get::<Id>(all[0]).unwrap()),
        (vec![0, 1, 2], &Id(0))
    );
}
