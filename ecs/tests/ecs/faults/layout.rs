//! Types with unusual sizes and alignments.

use super::stored::*;

/// Takes `C` through every route, and checks its address and `value` after each.
fn stays_aligned<C: Component + Copy>(value: C, is_intact: fn(&C) -> bool) {
    let check = |world: &World, count: usize| {
        let (query, mut seen) = (world.query::<(Entity, &C)>(), 0);
        for (entity, walked) in &query {
            for found in [walked, world.get(entity).unwrap(), query.get(entity).unwrap().1] {
                // The compiler may assume that a reference is aligned.
                assert_eq!(
                    std::hint::black_box(std::ptr::from_ref(found)).addr() % align_of::<C>(),
                    0
                );
                assert!(is_intact(found));
            }
            seen += 1;
        }
        assert_eq!(seen, count);
    };
    for birth in Birth::all() {
        let mut world = strict_world();
        birth.spawn(&mut world, [value; 70]);
        check(&world, 70);
    }
    for route in Route::all() {
        let mut world = strict_world();
        let all = spawn_ids(&mut world, 70);
        route.insert(&mut world, &all, value);
        check(&world, 70);
        route.insert(&mut world, &all, Red);
        check(&world, 70);
        route.remove::<C>(&mut world, &all[..10]);
        world.shrink_to_fit();
        check(&world, 60);
        assert!(is_intact(&world.remove::<C>(all[69]).unwrap()));
        let rest = matching::<With<C>>(&world);
        route.despawn(&mut world, &rest);
        world.shrink_to_fit();
        world.spawn((Id(0), Red, value));
        check(&world, 1);
    }
}

#[test]
fn fault_07_a_zero_sized_type_is_aligned() {
    assert_eq!((size_of::<Nothing>(), align_of::<Nothing>()), (0, 128));
    stays_aligned(Nothing, |_| true);
}

#[test]
fn fault_08_a_256_aligned_type_is_aligned_when_stored_grown_moved_and_queued() {
    stays_aligned(Wide(77), |wide| wide.0 == 77);
}

#[test]
fn fault_08_a_256_aligned_value_is_aligned_in_a_queued_closure() {
    let (mut world, wide) = (strict_world(), Wide(5));
    world.commands().run(|_| {});
    world.commands().run(move |world| {
        assert_eq!(std::hint::black_box(&raw const wide).addr() % 256, 0);
        world.spawn(A(wide.0));
    });
    world.flush().unwrap();
    assert_eq!(values(&world), [5]);
}
