//! Columns that a table can take whole.

use warpweft_ecs::ColumnBuffer;

use crate::fixtures::*;

#[derive(Component)]
struct Held(std::sync::Arc<()>);

fn ids(world: &World) -> Vec<u32> {
    world.query::<&Id>().iter().map(|id| id.0).collect()
}

#[test]
fn an_empty_table_takes_the_memory_and_a_filled_one_copies() {
    let mut world = strict_world();
    let mut cached = CachedQuery::<&Id, Added<Id>>::new(&mut world).unwrap();
    world.spawn((Id(0), Loose(0)));
    assert_eq!(cached.query(&world).unwrap().count(), 1);
    world.clear();

    let mut buffer: ColumnBuffer<Id> = (0..100).map(Id).collect();
    let address = buffer.as_ptr();
    let mut loose: Vec<_> = (0..100).map(Loose).collect();
    let spawned = world.spawn_columns((&mut buffer, &mut loose)).unwrap().to_vec();
    assert!(buffer.is_empty());
    assert_eq!(std::ptr::from_ref(world.get::<Id>(spawned[0]).unwrap()), address);
    assert_eq!(world.get::<Loose>(spawned[99]).unwrap(), &Loose(99));
    assert!(cached.query(&world).unwrap().iter().map(|id| id.0).eq(0..100));

    buffer.extend([Id(0), Id(101)]);
    buffer[0] = Id(100);
    world.spawn_columns(&mut buffer).unwrap();
    world.spawn_batch((102..1000).map(Id)).unwrap();
    assert!(ids(&world).into_iter().eq(0..1000));
}

#[test]
fn a_buffer_smaller_than_the_reserved_room_does_not_take_that_room_away() {
    let mut world = strict_world();
    world.reserve::<Id>(1000).unwrap();
    let bytes = world.stats().bytes;
    world.spawn_columns(&mut (0..10).map(Id).collect::<ColumnBuffer<_>>()).unwrap();
    assert_eq!(world.stats().bytes, bytes);
    (10..1000).for_each(|id| _ = world.spawn(Id(id)));
    assert!(ids(&world).into_iter().eq(0..1000));
}

#[test]
fn each_value_is_dropped_once_by_the_buffer_or_by_the_world() {
    let shared = std::sync::Arc::new(());
    let alive = || std::sync::Arc::strong_count(&shared) - 1;
    let filled = |count| (0..count).map(|_| Held(shared.clone())).collect::<ColumnBuffer<_>>();
    let mut world = strict_world();

    let mut refused = filled(3);
    assert_matches!(
        world.spawn_columns((&mut refused, &mut vec![Id(0)])),
        Err(Error::UnequalColumns { .. })
    );
    assert_eq!(alive(), 3);
    drop(refused);
    assert_eq!(alive(), 0);

    world.spawn_columns(&mut filled(20)).unwrap();
    world.spawn_columns(&mut filled(5)).unwrap();
    assert_eq!(alive(), 25);
    drop(world);
    assert_eq!(alive(), 0);
}

#[test]
fn zero_sized_and_over_aligned_values_are_handed_over_aligned() {
    #[derive(Component)]
    #[repr(align(256))]
    struct Wide(u8);

    let mut world = strict_world();
    let mut wide: ColumnBuffer<_> = (0..20).map(Wide).collect();
    let mut tags: ColumnBuffer<_> = (0..20).map(|_| Red).collect();
    world.spawn_columns((&mut wide, &mut tags)).unwrap();
    let query = world.query_filtered::<&Wide, With<Red>>();
    assert!(query.iter().all(|wide| std::ptr::from_ref(wide).addr() % 256 == 0));
    assert!(query.iter().map(|wide| wide.0).eq(0..20));
}
