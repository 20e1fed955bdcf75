//! What a copy holds, and where its handles lead.

use std::collections::BTreeMap;

use warpweft_ecs::Handling;

use super::*;

#[test]
fn a_cloned_entity_has_every_component_and_the_same_parent_and_no_children() {
    let mut world = strict_world();
    let all = spawn_tree(&mut world);
    world.insert(all[1], (Id(7), Loose(8), Tint(9), Wide(10), Nothing, Aims(all[2]))).unwrap();
    let clone = world.clone_entity(all[1]).unwrap();
    assert_eq!(children(&world, all[0]), [all[1], all[4], clone]);
    assert_eq!((children(&world, clone), world.len()), (vec![], 6));

    world.get_mut::<A>(all[1]).unwrap().0 = 100;
    let query = world.query::<(&A, &Id, &Loose, &Tint, &Wide, &Nothing, &Aims)>();
    let (a, id, loose, tint, wide, nothing, aims) = query.get(clone).unwrap();
    assert_eq!(([a.0, id.0, loose.0, tint.0, wide.0], aims.0), ([1, 7, 8, 9, 10], all[2]));
    assert!(std::ptr::from_ref(wide).is_aligned() && std::ptr::from_ref(nothing).is_aligned());
}

#[test]
fn an_entity_with_no_components_is_cloned() {
    let mut world = strict_world();
    let bare = world.spawn(());
    let clone = world.clone_entity(bare).unwrap();
    assert_eq!(matching::<()>(&world), [bare, clone]);
}

#[test]
fn a_copied_tree_has_the_same_shape_with_its_children_in_order() {
    for copier in Copier::all() {
        let mut world = strict_world();
        let all = spawn_tree(&mut world);
        world.reorder::<ChildOf>(all[3], 0).unwrap();
        let copy = copier.copy(&mut world, all[0]);
        assert_eq!(shape(&world, copy), [(0, 2), (1, 2), (3, 0), (2, 0), (4, 0)]);
        assert_eq!(shape(&world, all[0]), shape(&world, copy));
        world.despawn(all[0]).unwrap();
        assert_eq!(sorted(matching::<()>(&world)), sorted(members(&world, copy)));
    }
}

#[test]
fn a_cloned_branch_stays_under_its_parent_and_a_prefab_of_it_has_none() {
    let mut world = strict_world();
    let all = spawn_tree(&mut world);
    let clone = world.clone_tree(all[1]).unwrap();
    let instance = world.spawn_prefab(&world.prefab(all[1]).unwrap()).unwrap();
    assert_eq!(children(&world, all[0]), [all[1], all[4], clone]);
    assert!(!world.has::<ChildOf>(instance));
    assert_eq!(shape(&world, instance), shape(&world, clone));
}

#[test]
fn fault_32_the_root_of_a_cloned_tree_refers_to_its_own_child_in_any_order_of_registration() {
    let registrations: [fn(&mut World); 4] = [
        |world| _ = world.component_key::<Aims>(),
        |world| _ = world.component_key::<ChildOf>(),
        |world| _ = world.component_key::<Children>(),
        |world| _ = world.component_key::<Follows>(),
    ];
    for copier in Copier::all() {
        for order in 0..24 {
            let (mut world, mut left) = (strict_world(), registrations.to_vec());
            for pick in [order / 6, order / 2 % 3, order % 2, 0] {
                left.remove(pick)(&mut world);
            }
            let [child, root] = [(); 2].map(|()| world.spawn(()));
            world.insert(child, (ChildOf(root), Aims(root))).unwrap();
            world.insert(root, (Aims(child), Follows(child))).unwrap();

            let copy = copier.copy(&mut world, root);
            let [own_child] = children(&world, copy)[..] else { panic!("not one child") };
            assert_ne!(own_child, child);
            assert_eq!(world.get::<Aims>(copy).unwrap().0, own_child);
            assert_eq!(world.get::<Aims>(own_child).unwrap().0, copy);
            assert_eq!([followers(&world, own_child), followers(&world, child)], [[copy], [root]]);
        }
    }
}

#[test]
fn a_handle_to_the_entity_itself_leads_to_its_clone() {
    let mut world = strict_world();
    let vain = world.spawn(());
    world.insert(vain, (Aims(vain), Follows(vain))).unwrap();
    let clone = world.clone_entity(vain).unwrap();
    assert_eq!(world.get::<Aims>(clone).unwrap().0, clone);
    assert_eq!([followers(&world, vain), followers(&world, clone)], [[vain], [clone]]);
}

#[test]
fn handles_are_mapped_inside_containers_and_cosmetic_data_and_not_in_a_skipped_field() {
    components! {
        #[derive(Clone)]
        #[component(cosmetic)]
        struct Notes {
            ranks: BTreeMap<Entity, Vec<Option<Entity>>>,
            #[inspect(skip)]
            author: Entity,
        }
    }
    let mut world = strict_world();
    let all = spawn_tree(&mut world);
    let ranks = [(all[1], vec![None, Some(all[4])])].into();
    world.insert(all[0], Notes { ranks, author: all[0] }).unwrap();
    let root = world.clone_tree(all[0]).unwrap();
    let (copy, notes) = (members(&world, root), world.get::<Notes>(root).unwrap());
    assert_eq!(notes.ranks, [(copy[1], vec![None, Some(copy[4])])].into());
    assert_eq!(notes.author, all[0]);
}

#[test]
fn links_among_members_keep_their_order_and_links_from_outside_stay_with_the_original() {
    for copier in Copier::all() {
        let mut world = strict_world();
        let all = spawn_tree(&mut world);
        world.insert(all[4], Follows(all[2])).unwrap();
        let outsider = world.spawn(Follows(all[2]));
        for (from, to) in [(0, 2), (3, 2), (2, 0)] {
            world.insert(all[from], Follows(all[to])).unwrap();
        }
        let root = copier.copy(&mut world, all[0]);
        let copy = members(&world, root);
        assert_eq!(followers(&world, copy[2]), [copy[4], copy[0], copy[3]]);
        assert_eq!(followers(&world, copy[0]), [copy[2]]);
        assert_eq!(followers(&world, all[2]), [all[4], outsider, all[0], all[3]]);
    }
}

#[test]
fn a_handle_that_leads_out_of_the_tree_is_kept_at_home_and_dead_in_another_world() {
    let mut world = strict_world();
    let outsider = world.spawn(());
    let root = world.spawn((Aims(outsider), Follows(outsider)));
    let prefab = world.prefab(root).unwrap();

    let first = world.spawn_prefab(&prefab).unwrap();
    assert_eq!(followers(&world, outsider), [root, first]);
    world.despawn(outsider).unwrap();
    let second = world.spawn_prefab(&prefab).unwrap();
    assert_eq!(world.get::<Aims>(second).unwrap().0, outsider);
    assert!(!world.has::<Follows>(second));

    let mut other = strict_world();
    assert_eq!(other.spawn(()), outsider);
    let abroad = other.spawn_prefab(&prefab).unwrap();
    assert_eq!(other.get::<Aims>(abroad).unwrap().0, Entity::DEAD);
    assert!(!other.has::<Follows>(abroad) && followers(&other, outsider).is_empty());
}

#[test]
fn a_prefab_owns_its_values_and_outlives_its_world_and_goes_to_another_thread() {
    let (mut world, ledger) = (strict_world(), Ledger::default());
    let all = spawn_tree(&mut world);
    world.insert(all[2], Owned(ledger.token())).unwrap();
    let (prefab, expected) = (world.prefab(all[0]).unwrap(), shape(&world, all[0]));
    drop(world);
    assert_eq!((format!("{prefab:?}").as_str(), ledger.live()), ("Prefab { entities: 5, .. }", 1));

    let elsewhere = std::thread::spawn(move || {
        let mut other = strict_world();
        other.spawn((B(0), Red, Flag));
        let roots = [(); 3].map(|()| other.spawn_prefab(&prefab).unwrap());
        (other, roots)
    });
    let (mut other, roots) = elsewhere.join().unwrap();
    assert!(roots.iter().all(|&root| shape(&other, root) == expected));
    assert_eq!(ledger.live(), 3);
    roots.into_iter().for_each(|root| other.despawn(root).unwrap());
    assert_eq!((other.len(), ledger.live()), (1, 0));
}

#[test]
fn an_instance_in_an_empty_world_has_the_checksum_of_its_original() {
    let [mut world, mut other] = [strict_world(), strict_world()];
    let all = spawn_tree(&mut world);
    world.insert(all[2], (Aims(all[4]), Follows(all[0]), Disabled, Loose(1))).unwrap();
    other.spawn_prefab(&world.prefab(all[0]).unwrap()).unwrap();
    assert_eq!(world.digest().difference(&other.digest()), None);
}

#[test]
fn disabled_members_are_copied_as_they_are() {
    for copier in Copier::all() {
        let mut world = strict_world();
        let all = spawn_tree(&mut world);
        [0, 3].into_iter().for_each(|at| world.insert(all[at], Disabled).unwrap());
        let root = copier.copy(&mut world, all[0]);
        let disabled = members(&world, root).into_iter().map(|copy| world.has::<Disabled>(copy));
        assert!(disabled.eq([true, false, false, true, false]));
    }
}

#[test]
fn a_copy_keeps_its_required_components_values_and_gains_those_that_were_removed() {
    components! {
        #[derive(Clone)]
        #[component(requires(A = A(1), B = B(2)))]
        struct Ship;
    }
    let mut world = strict_world();
    let ship = world.spawn((Ship, A(5)));
    world.discard::<B>(ship).unwrap();
    let clone = world.clone_entity(ship).unwrap();
    assert_eq!(world.query::<(&A, &B)>().get(clone).unwrap(), (&A(5), &B(2)));
}

#[test]
fn a_left_out_component_is_copied_if_it_can_be_and_otherwise_left_off() {
    #[derive(Component, Clone)]
    #[component(sparse, left_out)]
    struct Outline;

    let mut world = strict_world();
    let original = world.spawn((A(0), Sprite(1), Outline));
    let clone = world.clone_entity(original).unwrap();
    assert!(world.has::<Outline>(clone) && !world.has::<Sprite>(clone));
}

#[test]
fn a_component_that_cannot_be_cloned_is_named_until_the_world_is_told_how() {
    components! {
        struct Unique(u32);
    }
    let mut world = strict_world();
    let all = spawn_tree(&mut world);
    world.insert(all[3], Unique(1)).unwrap();
    assert_says(&world.prefab(all[0]).unwrap_err(), &["Unique` cannot be copied"]);
    assert_matches!(world.clone_tree(all[0]), Err(Error::NotCloneable { .. }));
    assert_matches!(world.clone_entity(all[3]), Err(Error::NotCloneable { .. }));
    assert_eq!(world.clone_entity(all[0]).unwrap().index(), 5);

    world.handle_component(Handling::<Unique>::new().with_clone_fn(|old| Unique(old.0 + 1)));
    let mut other = strict_world();
    other.spawn_prefab(&world.prefab(all[0]).unwrap()).unwrap();
    assert_eq!(other.query::<&Unique>().single().unwrap().0, 3);
}

#[test]
fn a_dead_entity_is_refused_even_if_its_slot_is_in_use() {
    let mut world = strict_world();
    let dead = world.spawn(A(0));
    world.despawn(dead).unwrap();
    spawn_tree(&mut world);
    for dead in [dead, Entity::DEAD] {
        assert_matches!(world.prefab(dead), Err(Error::NoSuchEntity { .. }));
        assert_matches!(world.clone_tree(dead), Err(Error::NoSuchEntity { .. }));
        assert_matches!(world.clone_entity(dead), Err(Error::NoSuchEntity { .. }));
    }
    assert_eq!(world.len(), 5);
}

#[test]
fn copies_count_as_added_and_their_originals_as_unchanged() {
    let mut world = strict_world();
    let original = world.spawn((Id(0), A(0)));
    let mut changed = CachedQuery::<Entity, Changed<A>>::new(&mut world).unwrap();
    let mut added = CachedQuery::<Entity, Added<A>>::new(&mut world).unwrap();
    assert_eq!(changed.query(&world).unwrap().count() + added.query(&world).unwrap().count(), 2);
    let clone = world.clone_entity(original).unwrap();
    assert!(changed.query(&world).unwrap().iter().eq([clone]));
    assert!(added.query(&world).unwrap().iter().eq([clone]));
}

#[test]
fn an_instance_after_a_restore_gets_the_ids_and_the_checksum_of_the_discarded_one() {
    for copier in Copier::all() {
        let mut world = strict_world();
        let spare = next_ids(&mut world);
        let all = spawn_tree(&mut world);
        [7, 2, 9].into_iter().for_each(|at| world.despawn(spare[at]).unwrap());
        world.insert(all[0], (Aims(all[3]), Follows(all[2]))).unwrap();
        let before = world.checkpoint().unwrap();
        let [first, second] = [(); 2].map(|()| {
            let root = copier.copy(&mut world, all[0]);
            let run = (members(&world, root), contents(&world), world.checksum());
            assert_eq!(world.restore(&before).unwrap().removed().len(), 5);
            run
        });
        assert_eq!(first, second);
    }
}

#[test]
fn a_prefab_of_a_discarded_future_can_still_be_spawned() {
    let mut world = strict_world();
    let empty = world.checkpoint().unwrap();
    let all = spawn_tree(&mut world);
    let (prefab, expected) = (world.prefab(all[0]).unwrap(), shape(&world, all[0]));
    world.restore(&empty).unwrap();
    world.spawn(());
    let root = world.spawn_prefab(&prefab).unwrap();
    assert_eq!(shape(&world, root), expected);
}

#[test]
#[cfg_attr(miri, ignore = "it is too long")]
fn a_deep_chain_is_copied_without_recursion() {
    let mut world = strict_world();
    let root = world.spawn(());
    (0..50_000).fold(root, |parent, _| world.spawn(ChildOf(parent)));
    let copy = world.clone_tree(root).unwrap();
    let line = std::iter::successors(Some(copy), |&at| children(&world, at).pop());
    assert_eq!((line.count(), world.len()), (50_001, 100_002));
}
