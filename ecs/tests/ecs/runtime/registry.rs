//! Definitions and keys.

use super::*;

#[test]
fn defining_a_component_again_in_the_same_way_finds_it_and_in_another_is_refused() {
    let mut world = strict_world();
    let plain = definition("mana", Layout::new::<u64>());
    let key = world.define_component(&plain).unwrap();
    assert_eq!(world.define_component(&plain).unwrap(), key);
    assert_eq!((key.name(), key.layout(), key.is_runtime()), ("mana", Layout::new::<u64>(), true));
    for other in [
        definition("mana", Layout::new::<[u32; 2]>()),
        plain.clone().with_coverage(Coverage::Cosmetic),
        plain.clone().with_entity_at(0),
    ] {
        assert_says(&world.define_component(&other).unwrap_err(), &["named `mana`", "rename"]);
    }
    let storages = [true, false].map(|is| world.define_component(&plain.clone().with_sparse(is)));
    assert_eq!(storages.iter().flatten().count(), 1);
    assert_eq!(world.components(), [key]);
}

#[test]
fn a_rust_types_name_cannot_be_taken() {
    let mut world = strict_world();
    let taken = definition(world.component_key::<A>().name(), Layout::new::<A>());
    assert_matches!(world.define_component(&taken), Err(Error::ConflictingDefinition { .. }));
}

#[test]
fn a_definition_that_cannot_be_stored_is_refused_with_the_reason_and_leaves_its_name_free() {
    let sized = |size, align| definition("odd", Layout::from_size_align(size, align).unwrap());
    let mut world = strict_world();
    for (bad, reason) in [
        (sized(65_537, 1), "over 65,536"),
        (sized(0, 1 << 17), "over 65,536"),
        (sized(6, 4), "pad_to_align"),
        (sized(7, 1).with_entity_at(0), "eight bytes"),
        (sized(16, 1).with_entity_at(9), "eight bytes"),
        (sized(16, 1).with_entity_at(usize::MAX), "eight bytes"),
        (sized(16, 1).with_entity_at(7).with_entity_at(0), "eight bytes"),
        (sized(16, 1).with_entity_at(0).with_entity_at(0), "eight bytes"),
        (sized(1, 1).with_sparse(false).with_coverage(Coverage::LeftOut), "make it sparse"),
    ] {
        assert_says(&world.define_component(&bad).unwrap_err(), &["`odd`", reason]);
    }
    world.define_component(&sized(16, 1).with_entity_at(8).with_entity_at(0)).unwrap();
}

#[test]
fn the_registry_lists_the_types_of_a_world_and_of_an_entity_by_name() {
    let mut world = strict_world();
    let [zeal, armour, unused] = define(&mut world, ["zeal", "armour", "unused"]);
    let entity = world.spawn(A(0));
    world.insert_bytes(entity, &[(&zeal, &[1]), (&armour, &[2])]).unwrap();
    let a = world.component_key::<A>();
    assert!(a.name().ends_with("stored::A") && !a.is_runtime());
    assert_eq!(a.layout(), Layout::new::<A>());

    let own = world.components_of(entity).unwrap();
    assert!(own.iter().eq([&armour, &a, &zeal]));
    assert_eq!(world.components(), [armour, a, unused, zeal]);
    world.despawn(entity).unwrap();
    assert_matches!(world.components_of(entity), Err(Error::NoSuchEntity { .. }));
}

#[test]
fn another_worlds_key_is_refused_by_every_method() {
    let [mut world, mut other] = [strict_world(), strict_world()];
    let ([own], [foreign]) = (define(&mut world, ["heat"]), define(&mut other, ["heat"]));
    let entity = world.spawn_bytes(&[(&own, &[1])]).unwrap();
    let terms = [
        RuntimeQuery::reading,
        RuntimeQuery::writing,
        RuntimeQuery::with,
        RuntimeQuery::without,
        RuntimeQuery::changed,
    ];
    let walks =
        terms.map(|term| term(RuntimeQuery::new(), &foreign).for_each(&mut world, |_, _, _| {}));
    let others = [
        world.spawn_bytes(&[(&foreign, &[2])]).map(drop),
        world.insert_bytes(entity, &[(&foreign, &[2])]),
        world.discard_by_key(entity, &foreign),
        world.get_bytes(entity, &foreign).map(drop),
        world.get_bytes_mut(entity, &foreign).map(drop),
    ];
    for outcome in walks.into_iter().chain(others) {
        assert_matches!(outcome, Err(Error::WrongWorld { .. }));
    }
    assert_eq!(holders(&mut world, &own), [(entity, 1)]);
}

#[test]
fn a_rust_type_is_never_read_or_written_as_bytes() {
    let mut world = strict_world();
    let (entity, key) = (world.spawn(A(1)), world.component_key::<A>());
    for outcome in [
        world.spawn_bytes(&[(&key, &[0; 4])]).map(drop),
        world.insert_bytes(entity, &[(&key, &[0; 4])]),
        world.get_bytes(entity, &key).map(drop),
        world.get_bytes_mut(entity, &key).map(drop),
        RuntimeQuery::new().reading(&key).for_each(&mut world, |_, _, _| {}),
        RuntimeQuery::new().writing(&key).for_each(&mut world, |_, _, _| {}),
    ] {
        assert_says(&outcome.unwrap_err(), &["A` is a Rust type"]);
    }
    assert_eq!(values(&world), [1]);
}

#[test]
fn a_rust_type_that_is_discarded_by_key_is_dropped_observed_and_unlinked() {
    let (mut world, ledger) = (strict_world(), Ledger::default());
    let log = Log::<u32>::of(&mut world);
    world.on(|gone: &OnRemove<A>, world| Log::of(world).push(gone.old.0));
    let parent = world.spawn(());
    let child = world.spawn((A(3), Owned(ledger.token()), ChildOf(parent)));
    let back = world.component_key::<Children>();
    assert_matches!(world.discard_by_key(parent, &back), Err(Error::KeptByWorld { .. }));
    for key in world.components_of(child).unwrap() {
        world.discard_by_key(child, &key).unwrap();
    }
    assert_eq!((log.take(), ledger.live()), (vec![3], 0));
    assert!([parent, child].iter().all(|&e| world.components_of(e).unwrap().is_empty()));
}
