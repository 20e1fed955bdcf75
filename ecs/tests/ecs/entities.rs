//! Handles, and the reuse of their slots.

use crate::fixtures::*;

fn handle(index: u32, generation: u32) -> Entity {
    Entity::from_bits(u64::from(generation) << 32 | u64::from(index)).unwrap()
}

#[test]
fn a_handle_and_an_optional_handle_take_eight_bytes() {
    assert_eq!([size_of::<Entity>(), size_of::<Option<Entity>>()], [8, 8]);
}

#[test]
fn bits_hold_the_generation_above_the_index_and_refuse_generation_zero() {
    let entity = Entity::from_bits(0x0000_0003_0000_0007).unwrap();
    assert_eq!(
        (entity.index(), entity.generation(), entity.to_bits()),
        (7, 3, 0x0000_0003_0000_0007)
    );
    assert_eq!(format!("{entity} {entity:?}"), "7v3 7v3");
    assert_eq!([0, 7, u32::MAX.into()].map(Entity::from_bits), [None; 3]);
}

#[test]
fn handles_order_by_index_then_generation() {
    let ordered = vec![handle(0, 1), handle(0, u32::MAX), handle(1, 1), handle(u32::MAX, 1)];
    assert_eq!(sorted(ordered.iter().rev().copied().collect()), ordered);
}

#[test]
fn the_latest_freed_slot_is_reused_first_with_a_new_generation() {
    let mut world = strict_world();
    let all = spawn_ids(&mut world, 3);
    [0, 2].iter().for_each(|&at| world.despawn(all[at]).unwrap());
    assert_eq!(spawn_ids(&mut world, 3), [handle(2, 2), handle(0, 2), handle(3, 1)]);
    assert_eq!(
        all.iter().map(|&entity| world.contains(entity)).collect::<Vec<_>>(),
        [false, true, false]
    );
}

#[test]
fn handles_that_the_world_never_gave_out_are_not_alive() {
    let mut world = strict_world();
    let all = world.spawn_batch([(Id(0), Loose(0)); 2]).unwrap().to_vec();
    world.despawn(all[1]).unwrap();
    for made_up in [handle(0, 2), handle(1, 2), handle(2, 1), handle(u32::MAX, u32::MAX)] {
        assert!(!world.contains(made_up) && !world.query::<&Loose>().contains(made_up));
        assert_matches!(world.get::<Id>(made_up), Err(Error::NoSuchEntity { .. }));
        assert_matches!(world.get_mut::<Loose>(made_up), Err(Error::NoSuchEntity { .. }));
        assert_matches!(world.insert(made_up, Flag), Err(Error::NoSuchEntity { .. }));
        assert_matches!(world.despawn(made_up), Err(Error::NoSuchEntity { .. }));
    }
}

#[test]
#[cfg(feature = "serde")]
fn a_handle_is_stored_as_its_bits_and_bad_bits_are_an_error() {
    assert_eq!(serde_json::to_string(&handle(1, 1)).unwrap(), "4294967297");
    assert_eq!(serde_json::from_str::<Entity>("4294967297").unwrap(), handle(1, 1));
    assert!(serde_json::from_str::<Entity>("1").unwrap_err().to_string().contains("generation"));
}

#[test]
#[cfg_attr(miri, ignore = "it spawns 65,535 times")]
fn a_slot_whose_generation_runs_out_is_retired() {
    let mut world = strict_world();
    for generation in 1..=u32::from(u16::MAX) {
        let entity = world.spawn(());
        assert_eq!(entity, handle(0, generation));
        world.despawn(entity).unwrap();
    }
    world.clear();
    assert_eq!([world.spawn(()), world.commands().spawn(())], [handle(1, 1), handle(2, 1)]);
    assert!([1, 0xffff, 0x1_0000].iter().all(|&generation| !world.contains(handle(0, generation))));
    assert!(!world.contains(handle(1, 0x1_0001)));
}

#[test]
fn a_batch_lists_its_handles_in_row_order() {
    let mut world = strict_world();
    let first = world.spawn(Id(0));
    world.spawn(Id(0));
    world.despawn(first).unwrap();
    let batch = world.spawn_batch([Id(1), Id(2)]).unwrap();
    assert_eq!((batch.len(), batch.is_empty(), batch.iter().len()), (2, false, 2));
    assert_eq!([batch.get(0), batch.get(2)], [Some(handle(0, 2)), None]);
    assert!(batch.into_iter().rev().eq([handle(2, 1), handle(0, 2)]));
    assert_eq!(format!("{batch:?}"), "[0v2, 2v1]");
}

#[test]
fn a_cached_query_gives_the_right_handles_after_the_ids_outgrow_their_memory() {
    let mut world = strict_world();
    let first = world.spawn(Id(0));
    let mut cached = CachedQuery::<Entity>::new(&mut world).unwrap();
    cached.query(&world).unwrap();
    // Reserved ids take records, and make no table grow.
    (0..2000).for_each(|_| _ = world.commands().spawn(()));
    let second = world.spawn(Id(1));
    let (mut query, mut sliced) = (cached.query(&world).unwrap(), Vec::new());
    query.for_each_slice(|entities| sliced.extend(entities));
    assert_eq!([query.iter().collect(), sliced], [[first, second]; 2]);
}
