//! Runtime components in checkpoints, checksums and prefabs.

use super::*;

#[test]
fn a_restore_brings_back_the_bytes_and_forgets_no_definition() {
    let mut world = strict_world();
    let [heat] = define(&mut world, ["heat"]);
    let all = [1, 2, 3].map(|n| world.spawn_bytes(&[(&heat, &[n])]).unwrap());
    let (before, checksum) = (world.checkpoint().unwrap(), world.checksum());
    let [later] = define(&mut world, ["later"]);
    world.despawn(all[0]).unwrap();
    world.insert_bytes(all[1], &[(&later, &[7]), (&heat, &[8])]).unwrap();
    world.discard_by_key(all[2], &heat).unwrap();

    world.restore(&before).unwrap();
    assert_eq!(holders(&mut world, &heat), [(all[0], 1), (all[1], 2), (all[2], 3)]);
    assert_eq!((holders(&mut world, &later), world.checksum()), (vec![], checksum));
    world.insert_bytes(all[0], &[(&later, &[9])]).unwrap();
    assert_eq!(holders(&mut world, &later), [(all[0], 9)]);
}

#[test]
fn a_checkpoint_is_reused_by_a_world_whose_components_have_other_layouts() {
    let mut checkpoint = Checkpoint::whole();
    for size in [1, 64, 0, 5] {
        let mut world = strict_world();
        let shaped = definition("shaped", Layout::array::<u8>(size).unwrap());
        let key = world.define_component(&shaped).unwrap();
        let entity = world.spawn_bytes(&[(&key, &vec![7; size])]).unwrap();
        world.checkpoint_into(&mut checkpoint).unwrap();
        world.get_bytes_mut(entity, &key).unwrap().fill(0);
        world.restore(&checkpoint).unwrap();
        assert_eq!(world.get_bytes(entity, &key).unwrap(), vec![7; size]);
    }
}

#[test]
fn cosmetic_bytes_are_restored_and_left_out_ones_are_left_alone_and_neither_is_hashed() {
    let mut world = strict_world();
    let tint = definition("tint", Layout::new::<u8>()).with_coverage(Coverage::Cosmetic);
    let glow = definition("glow", Layout::new::<u8>()).with_coverage(Coverage::LeftOut);
    let [tint, glow] = [tint, glow.with_sparse(true)].map(|d| world.define_component(&d).unwrap());
    let lamp = world.spawn(());
    let checksum = world.checksum();
    world.insert_bytes(lamp, &[(&tint, &[1]), (&glow, &[1])]).unwrap();
    assert_eq!((world.checksum(), world.unhashed()), (checksum, vec![]));

    let before = world.checkpoint().unwrap();
    world.insert_bytes(lamp, &[(&tint, &[2]), (&glow, &[2])]).unwrap();
    world.spawn_bytes(&[(&glow, &[3])]).unwrap();
    world.restore(&before).unwrap();
    assert_eq!(
        [holders(&mut world, &tint), holders(&mut world, &glow)],
        [[(lamp, 1)], [(lamp, 2)]]
    );
}

#[test]
fn a_checksum_sees_the_name_and_the_bytes_and_not_the_order_of_definition() {
    let build = |names: [&str; 2], values: [u8; 2]| {
        let mut world = strict_world();
        let [first, second] = define(&mut world, names);
        world.spawn_bytes(&[(&first, &values[..1]), (&second, &values[1..])]).unwrap();
        world
    };
    let world = build(["heat", "fuel"], [1, 2]);
    assert_eq!(world.checksum(), build(["fuel", "heat"], [2, 1]).checksum());
    assert_ne!(world.checksum(), build(["fuel", "heat"], [1, 2]).checksum());
    let difference = world.digest().difference(&build(["heat", "fuel"], [3, 2]).digest());
    assert_eq!(difference.unwrap().to_string(), "the `heat` of entity 0v1 differs");
    assert_eq!(world.unhashed(), []);
}

/// A byte, and then three unaligned handles.
fn targets() -> RuntimeComponent {
    let layout = Layout::new::<[u8; 25]>();
    definition("targets", layout).with_entity_at(17).with_entity_at(1).with_entity_at(9)
}

fn pack(handles: [Option<Entity>; 3]) -> Vec<u8> {
    let bits = handles.map(|handle| handle.map_or(0, Entity::to_bits).to_le_bytes());
    [&[42], bits.as_flattened()].concat()
}

#[test]
fn a_copy_maps_the_declared_handles_and_brings_its_definition_to_another_world() {
    let [mut world, mut other] = [strict_world(), strict_world()];
    let key = world.define_component(&targets()).unwrap();
    let [outsider, root] = [(); 2].map(|()| world.spawn(()));
    let child = world.spawn(ChildOf(root));
    world.insert_bytes(root, &[(&key, &pack([Some(child), None, Some(outsider)]))]).unwrap();

    let copy = world.clone_tree(root).unwrap();
    let expected = pack([children(&world, copy).pop(), None, Some(outsider)]);
    assert_eq!(world.get_bytes(copy, &key).unwrap(), expected);

    let abroad = other.spawn_prefab(&world.prefab(root).unwrap()).unwrap();
    let key = other.define_component(&targets()).unwrap();
    let expected = pack([children(&other, abroad).pop(), None, Some(Entity::DEAD)]);
    assert_eq!(other.get_bytes(abroad, &key).unwrap(), expected);
}

#[test]
fn bytes_that_are_no_handle_are_copied_without_harm() {
    let mut world = strict_world();
    let key = world.define_component(&targets()).unwrap();
    let noise = world.spawn_bytes(&[(&key, &[0xff; 25])]).unwrap();
    let clone = world.clone_entity(noise).unwrap();
    assert_eq!(world.get_bytes(clone, &key).unwrap(), [0xff; 25]);
}

#[test]
fn a_prefab_is_refused_whole_by_a_world_that_defines_its_component_otherwise() {
    let [mut world, mut other] = [strict_world(), strict_world()];
    let [heat] = define(&mut world, ["heat"]);
    let root = world.spawn(A(0));
    let child = world.spawn(ChildOf(root));
    world.insert_bytes(child, &[(&heat, &[1])]).unwrap();
    other.define_component(&definition("heat", Layout::new::<u64>())).unwrap();
    let outcome = other.spawn_prefab(&world.prefab(root).unwrap());
    assert_matches!(outcome, Err(Error::ConflictingDefinition { .. }));
    assert_eq!((other.len(), other.spawn(())), (0, root));
}
