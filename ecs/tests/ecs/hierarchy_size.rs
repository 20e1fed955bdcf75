//! Hierarchies that recursion, or a search for each child, could not handle.

#![cfg(not(miri))]

use crate::fixtures::*;

#[test]
fn a_chain_a_million_deep_is_built_checked_for_a_cycle_and_despawned() {
    let mut world = strict_world();
    let root = world.spawn(());
    let tip = (0..1_000_000).fold(root, |parent, _| world.spawn(ChildOf(parent)));
    assert_matches!(world.insert(root, ChildOf(tip)), Err(Error::OwnAncestor { .. }));
    world.despawn(root).unwrap();
    assert_eq!(world.stats().rows, 0);
}

#[test]
fn a_parent_of_very_many_children_loses_them_from_either_end_and_all_at_once() {
    let mut world = strict_world();
    let parent = world.spawn(());
    let all = world.spawn_batch((0..150_000).map(|_| ChildOf(parent))).unwrap().to_vec();
    let ends = all[..50_000].iter().chain(all[100_000..].iter().rev());
    ends.for_each(|&child| world.despawn(child).unwrap());
    assert!(children(&world, parent) == all[50_000..100_000]);
    world.despawn(parent).unwrap();
    assert!(world.is_empty());
}
