//! Observers, panics and refusals while a copy is being made.

use super::*;

/// Checks that the links agree, and that each id that was taken is alive or can be had again.
#[track_caller]
fn assert_whole(world: &mut World) {
    for (child, link) in &world.query::<(Entity, &ChildOf)>() {
        assert!(children(world, link.0).contains(&child));
    }
    next_ids(world);
    let indices = sorted(matching::<()>(world).into_iter().map(Entity::index).collect());
    assert!(indices.iter().copied().eq(0..world.len() as u32), "{indices:?}");
}

#[test]
fn observers_see_each_member_whole_and_under_its_parent_and_then_the_inner_links() {
    for copier in Copier::all() {
        let mut world = strict_world();
        let all = spawn_tree(&mut world);
        world.insert(all[0], Follows(all[4])).unwrap();
        let log = Log::<(u32, Option<u32>)>::of(&mut world);
        let number = |world: &World, entity| world.get::<A>(entity).unwrap().0;
        world.on(move |added: &OnAdd<A>, world| {
            let parent = world.get::<ChildOf>(added.entity).ok().map(|link| number(world, link.0));
            Log::of(world).push((number(world, added.entity), parent));
        });
        world.on(move |added: &OnAdd<Follows>, world| {
            let leader = world.get::<Follows>(added.entity).unwrap().0;
            Log::of(world).push((100u32, Some(number(world, leader))));
        });
        copier.copy(&mut world, all[0]);
        let below = [(1, 0), (2, 1), (3, 1), (4, 0), (100, 4)].map(|(n, up)| (n, Some(up)));
        assert_eq!(log.take(), [&[(0, None)][..], &below].concat());
    }
}

#[test]
fn an_observer_can_spawn_and_clone_while_a_tree_is_copied() {
    for copier in Copier::all() {
        let mut world = strict_world();
        let (all, extra) = (spawn_tree(&mut world), world.spawn(B(0)));
        world.on(move |_: &OnAdd<A>, world| {
            world.spawn_batch([B(1), B(1)])?;
            world.clone_entity(extra).map(drop)
        });
        let root = copier.copy(&mut world, all[0]);
        assert_eq!((shape(&world, root), world.len()), (shape(&world, all[0]), 26));
        assert_whole(&mut world);
    }
}

#[test]
fn a_member_that_an_observer_despawns_takes_its_unmade_descendants_and_links_with_it() {
    for (doomed, survivors) in [(0, &[][..]), (1, &[0, 4]), (3, &[0, 1, 2, 4])] {
        let mut workshop = strict_world();
        let all = spawn_tree(&mut workshop);
        for (from, to) in [(4, 3), (3, 0)] {
            workshop.insert(all[from], Follows(all[to])).unwrap();
        }
        let mut world = strict_world();
        world.on(move |added: &OnAdd<A>, world| match world.get::<A>(added.entity)?.0 == doomed {
            true => world.despawn(added.entity),
            false => Ok(()),
        });
        world.spawn_prefab(&workshop.prefab(all[0]).unwrap()).unwrap();
        assert_eq!(sorted(values(&world)), survivors);
        assert_eq!((matching::<With<Follows>>(&world), world.stats().failures), (vec![], 0));
        assert_whole(&mut world);
    }
}

#[test]
fn an_observer_that_swaps_the_world_ends_the_instance_and_both_worlds_stay_usable() {
    let (mut world, log) = (strict_world(), Log::new());
    let (all, swapped) = (spawn_tree(&mut world), log.clone());
    world.once(move |_: &OnAdd<A>, world| swapped.push(std::mem::take(world)));
    assert_matches!(world.clone_tree(all[0]), Err(Error::WrongWorld { .. }));
    assert!(world.is_empty());
    assert_whole(&mut world);
    let mut original = log.take().remove(0);
    let root = original.clone_tree(all[0]).unwrap();
    assert_eq!((shape(&original, root), original.len()), (shape(&original, all[0]), 11));
}

#[test]
fn a_clone_that_panics_leaves_the_members_made_so_far_and_gives_back_the_other_ids() {
    // Five clones make the prefab, and five more the instance.
    for count in 0..10usize {
        let (mut world, ledger) = (strict_world(), Ledger::default());
        let all = spawn_tree(&mut world);
        all.iter().for_each(|&member| world.insert(member, Owned(ledger.token())).unwrap());
        ledger.fail_clone_after(count);
        assert!(panics(|| world.clone_tree(all[0])));
        assert_eq!([world.len(), ledger.live()], [5 + count.saturating_sub(5); 2]);
        assert!(world.query::<&Owned>().iter().all(|owned| ledger.holds(&owned.0)));
        assert_whole(&mut world);
        drop(world);
        assert_eq!(ledger.live(), 0);
    }
}

#[test]
fn a_required_default_that_panics_gives_back_every_id() {
    fn no_tag() -> Tag {
        blow_up("default");
        Tag
    }
    components! {
        #[derive(Clone)]
        #[component(requires(Tag = no_tag()))]
        struct Cursed;
    }
    let mut world = strict_world();
    let all = spawn_tree(&mut world);
    world.insert(all[2], (Cursed, Tag)).unwrap();
    world.discard::<Tag>(all[2]).unwrap();
    assert!(panics(|| world.clone_tree(all[0])));
    assert_eq!(world.len(), 7);
    world.commands().spawn(Cursed);
    assert_matches!(cause(world.flush()), Error::Panicked { .. });
    assert_whole(&mut world);
}

#[test]
fn a_destructor_that_panics_in_a_prefab_drops_nothing_twice() {
    let (mut world, ledger) = (strict_world(), Ledger::default());
    let all = spawn_tree(&mut world);
    all.iter().for_each(|&member| world.insert(member, Owned(ledger.token())).unwrap());
    ledger.arm_next_clone();
    assert!(panics(|| world.clone_tree(all[0])));
    assert_eq!([world.len(), ledger.live()], [10, 10]);
    assert_whole(&mut world);
}

#[test]
fn a_dead_link_whose_destructor_panics_is_dropped_once() {
    components! {
        #[derive(Clone)]
        #[component(link)]
        struct Owes(Entity, Token);
    }
    let (mut world, ledger) = (strict_world(), Ledger::default());
    let creditor = world.spawn(());
    let debtor = world.spawn((Owes(creditor, ledger.token()), A(0)));
    let prefab = world.prefab(debtor).unwrap();
    assert!(ledger.holds(&world.get::<Owes>(debtor).unwrap().1));
    world.despawn(creditor).unwrap();
    ledger.arm_next_clone();
    assert!(panics(|| world.spawn_prefab(&prefab)));
    assert_eq!([world.len(), ledger.live()], [1, 1]);
    assert_whole(&mut world);
}

#[test]
fn presentation_can_make_a_prefab_and_cannot_spawn_one() {
    let (mut world, mut schedule) = (strict_world(), step_and_draw());
    let root = spawn_tree(&mut world)[0];
    schedule.add_system("draw", move |world: &mut World| {
        let prefab = world.prefab(root).unwrap();
        for copy in [world.spawn_prefab(&prefab), world.clone_tree(root), world.clone_entity(root)]
        {
            assert_matches!(copy, Err(Error::NotForPresentation { .. }));
        }
    });
    schedule.run(&mut world).unwrap();
    assert_eq!(world.spawn(()), Entity::from_bits(1 << 32 | 5).unwrap());
}
