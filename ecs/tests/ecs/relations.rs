//! `ChildOf`, and links of a user's own.

use super::stored::*;

components! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[component(link)]
    struct Hunts(Entity);

    #[derive(Clone)]
    #[component(link)]
    struct Owes { creditor: Entity, coins: u32 }
}

fn hunters(world: &World, prey: Entity) -> Vec<Entity> {
    world.get::<Linked<Hunts>>(prey).map_or(Vec::new(), |hunters| hunters.to_vec())
}

fn family<const N: usize>(world: &mut World) -> (Entity, [Entity; N]) {
    let parent = world.spawn(A(0));
    (parent, [(); N].map(|()| world.spawn((A(1), ChildOf(parent)))))
}

#[test]
fn sources_are_listed_in_the_order_of_their_spawns_by_any_route() {
    for birth in Birth::all() {
        let mut world = strict_world();
        let target = world.spawn(());
        let all = birth.spawn(&mut world, [ChildOf(target); 4]);
        assert_eq!(children(&world, target), all);
        world.despawn_where::<With<Id>>();
        let all = birth.spawn(&mut world, [Hunts(target); 4]);
        assert_eq!((hunters(&world, target), children(&world, target)), (all, vec![]));
    }
}

#[test]
fn the_way_back_follows_inserts_removals_and_despawns_by_any_route() {
    for route in Route::all() {
        let mut world = strict_world();
        let [first, second] = [(); 2].map(|()| world.spawn(()));
        let all = spawn_ids(&mut world, 6);
        let assert_lists = |world: &World, target, expected: &[usize]| {
            let expected: Vec<_> = expected.iter().map(|&at| all[at]).collect();
            assert_eq!([&children(world, target), &hunters(world, target)], [&expected; 2]);
            assert_eq!(world.has::<Children>(target), !expected.is_empty());
        };
        route.insert(&mut world, &all, (ChildOf(first), Hunts(first)));
        route.insert(&mut world, &all[..1], (ChildOf(first), Hunts(first)));
        assert_lists(&world, first, &[0, 1, 2, 3, 4, 5]);
        route.insert(&mut world, &all[1..3], (ChildOf(second), Hunts(second)));
        route.remove::<(ChildOf, Hunts)>(&mut world, &all[4..5]);
        assert_lists(&world, first, &[0, 3, 5]);
        assert_lists(&world, second, &[1, 2]);
        route.despawn(&mut world, &all[1..3]);
        assert_lists(&world, second, &[]);
    }
}

#[test]
fn reorder_moves_one_child_and_keeps_the_others_in_order() {
    let mut world = strict_world();
    let (parent, all) = family::<4>(&mut world);
    let mut changed = CachedQuery::<Entity, Changed<Children>>::new(&mut world).unwrap();
    for (child, index, order) in [(3, 1, [0, 3, 1, 2]), (0, 2, [3, 1, 0, 2]), (1, 99, [3, 0, 2, 1])]
    {
        changed.query(&world).unwrap();
        world.reorder::<ChildOf>(all[child], index).unwrap();
        assert_eq!(children(&world, parent), order.map(|at| all[at]));
        assert_eq!(changed.query(&world).unwrap().single().unwrap(), parent);
    }
    assert_matches!(world.reorder::<ChildOf>(parent, 0), Err(Error::MissingComponent { .. }));
    assert_matches!(world.reorder::<ChildOf>(Entity::DEAD, 0), Err(Error::NoSuchEntity { .. }));
}

#[test]
fn a_cycle_of_parents_is_refused_before_any_change() {
    let mut world = strict_world();
    let (root, [child]) = family(&mut world);
    let leaf = world.spawn(ChildOf(child));
    let before = world.checksum();
    for (entity, parent) in [(root, root), (leaf, leaf), (root, child), (root, leaf), (child, leaf)]
    {
        let error = world.insert(entity, (B(0), ChildOf(parent))).unwrap_err();
        assert_matches!(&error, Error::OwnAncestor { .. });
        assert_says(&error, &[&format!("entity {entity} "), &format!("child of {parent}")]);
        world.commands().insert(entity, ChildOf(parent));
        assert_matches!(cause(world.flush()), Error::OwnAncestor { .. });
    }
    assert_eq!(world.checksum(), before);
    world.insert(leaf, ChildOf(root)).unwrap();
    world.insert(child, ChildOf(leaf)).unwrap();
}

#[test]
fn a_link_to_a_dead_target_is_refused_and_leaves_no_entity() {
    let mut world = strict_world();
    let [living, dead] = [(); 2].map(|()| world.spawn(()));
    world.despawn(dead).unwrap();
    let error = world.try_spawn(ChildOf(dead)).unwrap_err();
    assert_says(&error, &["ChildOf`", &format!("entity {dead}"), "`World::contains`"]);
    assert!(panics(|| world.spawn(Hunts(dead))));
    assert_matches!(world.insert(living, (A(0), Hunts(dead))), Err(Error::DeadTarget { .. }));
    let queued = world.commands().spawn(Hunts(dead));
    assert_matches!(cause(world.flush()), Error::DeadTarget { .. });
    assert!(!world.contains(queued) && !world.has::<A>(living) && world.len() == 1);

    let mut links = vec![Hunts(living), Hunts(dead), Hunts(living)];
    assert_matches!(world.spawn_columns(&mut links), Err(Error::DeadTarget { .. }));
    assert_eq!((hunters(&world, living).len(), links), (1, vec![Hunts(living)]));
}

#[test]
fn a_queued_child_can_name_a_parent_that_is_queued_before_it() {
    let mut world = strict_world();
    let parent = world.commands().spawn(A(0));
    let child = world.commands().spawn(ChildOf(parent));
    world.flush().unwrap();
    assert_eq!(children(&world, parent), [child]);
}

#[test]
fn the_way_back_is_never_inserted_or_removed_by_hand() {
    let mut world = strict_world();
    let (parent, all) = family::<1>(&mut world);
    let copy = world.get::<Children>(parent).unwrap().clone();
    let errors = [
        world.insert(all[0], copy.clone()).err(),
        world.try_spawn(copy.clone()).err(),
        world.insert_where::<()>(copy).err(),
        world.remove::<Children>(parent).err(),
        world.discard::<(A, Children)>(parent).err(),
        world.remove_where::<(), Children>().err(),
    ];
    errors.into_iter().for_each(|error| assert_says(&error.unwrap(), &["kept by the world"]));
    assert_eq!((children(&world, parent), values(&world)), (all.to_vec(), vec![0, 1]));
}

#[test]
fn despawning_takes_the_descendants_and_only_unlinks_other_sources() {
    for route in Route::all() {
        let mut world = strict_world();
        let (root, [doomed, spared]) = family(&mut world);
        let leaves = [(); 2].map(|()| world.spawn((ChildOf(doomed), Hunts(root))));
        world.insert(leaves[1], Disabled).unwrap();
        let fox = world.spawn((Hunts(leaves[0]), Owes { creditor: spared, coins: 3 }));
        route.despawn(&mut world, &[doomed]);
        assert_eq!(sorted(matching::<EvenDisabled>(&world)), [root, spared, fox]);
        assert_eq!((children(&world, root), hunters(&world, root)), (vec![spared], vec![]));
        assert!(!world.has::<Hunts>(fox));
        let debtors = world.get::<Linked<Owes>>(spared).unwrap();
        assert!(debtors.into_iter().map(|debtor| world.get::<Owes>(debtor).unwrap().coins).eq([3]));
    }
}

#[test]
fn a_filter_that_matches_a_parent_and_its_children_despawns_each_once() {
    let mut world = strict_world();
    family::<3>(&mut world);
    assert_eq!((world.despawn_where::<With<A>>(), world.len()), (4, 0));
    family::<3>(&mut world);
    world.clear();
    assert_eq!((world.stats().rows, world.stats().failures), (0, 0));
}

#[test]
fn a_users_links_may_form_cycles() {
    let mut world = strict_world();
    let [a, b, vain] = [(); 3].map(|()| world.spawn(()));
    for (from, to) in [(a, b), (b, a), (vain, vain)] {
        world.insert(from, Hunts(to)).unwrap();
    }
    assert_eq!([a, b, vain].map(|prey| hunters(&world, prey)), [[b], [a], [vain]]);
    [a, vain].into_iter().for_each(|entity| world.despawn(entity).unwrap());
    assert_eq!((matching::<()>(&world), world.stats().rows), (vec![b], 1));
}

#[test]
fn observers_find_both_ends_of_a_link_in_agreement() {
    let mut world = strict_world();
    let log = Log::<usize>::of(&mut world);
    let count = |world: &mut World, parent| Log::of(world).push(children(world, parent).len());
    world.on(move |added: &OnAdd<Children>, world| count(world, added.entity));
    world.on(move |moved: &OnReplace<ChildOf>, world| count(world, moved.old.0));
    world.on(move |gone: &OnRemove<Children>, world| count(world, gone.entity));
    let (_, all) = family::<2>(&mut world);
    assert_eq!(log.take(), [1]);
    world.insert(all[1], ChildOf(all[0])).unwrap();
    assert_eq!(log.take(), [1, 1]);
    world.despawn(all[1]).unwrap();
    assert_eq!(log.take(), [0]);
}

#[test]
fn an_observer_can_rescue_add_and_despawn_relatives_during_a_recursive_despawn() {
    let mut world = strict_world();
    let (parent, [rescued, taken, _]) = family(&mut world);
    world.once(move |_: &OnRemove<A>, world| {
        world.discard::<ChildOf>(rescued)?;
        world.spawn(ChildOf(parent));
        world.despawn(taken)
    });
    world.despawn(parent).unwrap();
    assert_eq!((matching::<()>(&world), world.stats().failures), (vec![rescued], 0));

    let (parent, _) = family::<3>(&mut world);
    world.once(move |_: &OnRemove<A>, world| world.despawn(parent));
    world.despawn(parent).unwrap();
    assert_eq!((matching::<()>(&world), world.stats().failures), (vec![rescued], 0));
}

#[test]
fn an_observer_that_keeps_linking_to_a_doomed_entity_ends_the_despawn_with_an_error() {
    let mut world = lenient_world();
    let (parent, _) = family::<2>(&mut world);
    let [hare, bystander] = [(); 2].map(|()| world.spawn(()));
    let fox = world.spawn(Hunts(hare));
    let observers = [
        world.on(move |lost: &OnRemove<Hunts>, world| world.insert(lost.entity, Hunts(hare))),
        world.on(move |_: &OnRemove<ChildOf>, world| world.try_spawn(ChildOf(parent)).map(drop)),
    ];
    for doomed in [parent, hare] {
        let error = world.despawn(doomed).unwrap_err();
        assert_says(&error, &[&format!("entity {doomed} was not despawned"), "queue a command"]);
    }
    assert_eq!((children(&world, parent).len(), hunters(&world, hare)), (2, vec![fox]));

    [parent, hare, bystander].into_iter().for_each(|doomed| world.insert(doomed, Red).unwrap());
    world.despawn_where::<With<Red>>();
    assert_eq!((world.stats().failures, world.contains(bystander)), (2, false));
    observers.into_iter().for_each(|observer| _ = world.off(observer));
    world.despawn_where::<With<Red>>();
    assert_eq!(matching::<()>(&world), [fox]);
}

#[test]
fn an_observer_can_give_a_doomed_parent_many_children_for_each_that_goes() {
    let mut world = strict_world();
    let (parent, _) = family::<150>(&mut world);
    world.on(move |gone: &OnRemove<A>, world| {
        let sparks = if gone.entity == parent { 0 } else { 2 };
        world.spawn_batch(vec![ChildOf(parent); sparks]).map(drop)
    });
    world.despawn(parent).unwrap();
    assert_eq!((world.len(), world.stats().failures), (0, 0));
}

#[test]
fn links_make_no_table_for_each_target() {
    let tables = |targets: usize| {
        let mut world = strict_world();
        for _ in 0..targets {
            let (parent, _) = family::<2>(&mut world);
            world.spawn(Hunts(parent));
        }
        world.stats().tables
    };
    assert_eq!(tables(100), tables(1));
}

#[test]
fn the_order_of_children_rolls_back() {
    let mut world = strict_world();
    let (parent, all) = family::<5>(&mut world);
    world.despawn(all[0]).unwrap();
    let (before, checksum) = (world.checkpoint().unwrap(), world.checksum());
    world.reorder::<ChildOf>(all[4], 0).unwrap();
    assert_ne!(world.checksum(), checksum);
    world.despawn(all[4]).unwrap();
    world.restore(&before).unwrap();
    assert_eq!((children(&world, parent), world.checksum()), (all[1..].to_vec(), checksum));
}

#[test]
fn random_edits_keep_each_list_of_children_as_a_plain_model_has_it() {
    let (mut world, mut dice) = (strict_world(), Dice(3));
    let parents = [(); 3].map(|()| world.spawn(()));
    let (all, mut model) = (spawn_numbered(&mut world, 30), [const { Vec::new() }; 3]);
    for _ in 0..3000 {
        let (child, to) = (all[dice.below(30)], dice.below(4));
        for (_, list) in model.iter_mut().enumerate().filter(|&(from, _)| from != to) {
            list.retain(|&listed| listed != child);
        }
        match model.get_mut(to) {
            Some(list) => {
                world.insert(child, ChildOf(parents[to])).unwrap();
                list.extend(Some(child).filter(|child| !list.contains(child)));
            }
            None => world.discard::<ChildOf>(child).unwrap(),
        }
        assert_eq!(parents.map(|parent| children(&world, parent)), model);
    }
}
