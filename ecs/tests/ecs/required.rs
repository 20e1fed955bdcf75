//! Components that come with another.

use super::stored::*;

components! {
    #[derive(Clone, Default)]
    #[component(requires(A, B = B(7)))]
    struct Ship;

    #[derive(Clone)]
    #[component(requires(Ship, B = B(8), Flag = Flag))]
    struct Flagship;
}

#[test]
fn a_spawn_brings_the_required_components_by_any_route() {
    for birth in Birth::all() {
        let mut world = strict_world();
        let all = birth.spawn(&mut world, [Ship, Ship]);
        let expected = [0, 1].map(|n| (all[n], [Some(n as u32), Some(0), Some(7)]));
        assert_eq!(contents(&world), expected);
        assert_eq!(world.stats().tables, 1);
    }
}

#[test]
fn an_insert_brings_only_what_the_entity_and_the_bundle_lack_by_any_route() {
    for route in Route::all() {
        let mut world = strict_world();
        let all = [world.spawn(()), world.spawn(A(1)), world.spawn(B(2))];
        route.insert(&mut world, &all, Ship);
        let numbers = |world: &World, entity| {
            (world.get::<A>(entity).unwrap().0, world.get::<B>(entity).unwrap().0)
        };
        assert_eq!(all.map(|entity| numbers(&world, entity)), [(0, 7), (1, 7), (0, 2)]);
        let given = world.spawn(());
        route.insert(&mut world, &[given], (Ship, B(3)));
        assert_eq!(numbers(&world, given), (0, 3));
    }
}

#[test]
fn requirements_are_followed_through_and_the_nearest_supplies_the_value() {
    let mut world = strict_world();
    let entity = world.spawn(Flagship);
    assert_eq!(contents(&world), [(entity, [None, Some(0), Some(8)])]);
    assert!(world.has::<Ship>(entity) && world.has::<Flag>(entity));
}

#[test]
fn types_may_require_each_other() {
    components! {
        #[derive(Default)]
        #[component(requires(Egg))]
        struct Hen;

        #[derive(Default)]
        #[component(requires(Hen, Egg))]
        struct Egg;
    }
    let mut world = strict_world();
    let all = [world.spawn(Hen), world.spawn(Egg)];
    assert_eq!(matching::<(With<Hen>, With<Egg>)>(&world), all);
}

#[test]
fn a_requirement_holds_only_at_the_insert() {
    let mut world = strict_world();
    let entity = world.spawn(Ship);
    world.remove::<A>(entity).unwrap();
    assert!(world.has::<Ship>(entity) && !world.has::<A>(entity));
    world.insert(entity, Ship).unwrap();
    world.remove::<Ship>(entity).unwrap();
    assert!(world.has::<A>(entity) && world.has::<B>(entity));
}

#[test]
fn a_required_component_is_added_for_observers_and_filters_and_inside_a_derived_bundle() {
    #[derive(Bundle)]
    struct Fleet(Id, (Red, Ship));

    let mut world = strict_world();
    let mut added = Watch::<Added<B>>::new(&mut world);
    world.on(|added: &OnAdd<B>, world| world.insert(added.entity, Blue));
    world.spawn(Fleet(Id(4), (Red, Ship)));
    assert_eq!([added.ids(&world), ids::<With<Blue>>(&world)], [[4]; 2]);
}

#[test]
fn a_default_that_panics_leaves_the_world_as_it_was() {
    fn no_tag() -> Tag {
        blow_up("default");
        Tag
    }
    components! {
        #[component(requires(Tag = no_tag()))]
        struct Cursed(Token);
    }
    let (mut world, ledger) = (strict_world(), Ledger::default());
    let entity = world.spawn(());
    assert!(panics(|| world.spawn(Cursed(ledger.token()))));
    assert!(panics(|| world.insert(entity, Cursed(ledger.token()))));
    assert_eq!((world.len(), ledger.live()), (1, 0));
    world.insert(entity, (Cursed(ledger.token()), Tag)).unwrap();
}

#[test]
fn a_required_value_can_come_from_a_call_with_several_type_arguments() {
    fn sizes<T, U>() -> B {
        B((size_of::<T>() + size_of::<U>()) as u32)
    }
    #[derive(Component)]
    #[component(requires(B = sizes::<u8, [u16; 2]>(), A))]
    struct Barge;

    let mut world = strict_world();
    let barge = world.spawn(Barge);
    assert_eq!((world.get::<B>(barge).unwrap().0, world.has::<A>(barge)), (5, true));
}
