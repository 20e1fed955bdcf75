//! One entity's runtime components.

use std::collections::BTreeMap;

use super::*;

#[test]
fn bytes_are_spawned_read_written_replaced_and_discarded() {
    let mut world = strict_world();
    let [heat, fuel] = define(&mut world, ["heat", "fuel"]);
    let stove = world.spawn_bytes(&[(&heat, &[1])]).unwrap();
    let both = |world: &World| [&heat, &fuel].map(|key| byte(world, stove, key));
    assert_eq!(both(&world), [Some(1), None]);
    world.insert_bytes(stove, &[(&fuel, &[2]), (&heat, &[3])]).unwrap();
    world.get_bytes_mut(stove, &fuel).unwrap()[0] += 2;
    assert_eq!(both(&world), [Some(3), Some(4)]);
    for _ in 0..2 {
        world.discard_by_key(stove, &heat).unwrap();
    }
    assert_eq!(both(&world), [None, Some(4)]);
    assert_says(&world.get_bytes(stove, &heat).unwrap_err(), &["entity 0v1 has no `heat`"]);
    assert_matches!(world.get_bytes_mut(stove, &heat), Err(Error::MissingByKey { .. }));
}

#[test]
fn an_empty_list_spawns_a_bare_entity_and_inserts_nothing() {
    let mut world = strict_world();
    let bare = world.spawn_bytes(&[]).unwrap();
    world.insert_bytes(bare, &[]).unwrap();
    assert_eq!((matching::<()>(&world), world.components_of(bare).unwrap()), (vec![bare], vec![]));
}

#[test]
fn a_wrong_size_a_repeated_key_and_a_dead_entity_are_refused_before_any_change() {
    let mut world = strict_world();
    let [heat, fuel] = define(&mut world, ["heat", "fuel"]);
    let dead = world.spawn(());
    world.despawn(dead).unwrap();
    let stove = world.spawn_bytes(&[(&heat, &[1])]).unwrap();
    let before = world.checksum();
    for (second, words) in [
        ((&fuel, &[][..]), "`fuel` has 1 bytes, and 0 were given"),
        ((&fuel, &[1, 2]), "`fuel` has 1 bytes, and 2 were given"),
        ((&heat, &[3]), "`heat` is named twice"),
    ] {
        assert_says(&world.spawn_bytes(&[(&heat, &[9]), second]).unwrap_err(), &[words]);
        assert_says(&world.insert_bytes(stove, &[(&heat, &[9]), second]).unwrap_err(), &[words]);
    }
    for outcome in [
        world.insert_bytes(dead, &[(&heat, &[9])]),
        world.discard_by_key(dead, &heat),
        world.get_bytes(dead, &heat).map(drop),
        world.get_bytes_mut(dead, &heat).map(drop),
    ] {
        assert_matches!(outcome, Err(Error::NoSuchEntity { .. }));
    }
    assert_eq!((world.checksum(), world.spawn(()).index()), (before, 1));
}

#[test]
fn values_of_any_layout_stay_aligned_as_they_grow_move_and_are_copied() {
    for (size, align) in [(0, 1), (0, 128), (3, 1), (24, 8), (256, 256), (65_536, 65_536)] {
        let mut world = strict_world();
        let layout = Layout::from_size_align(size, align).unwrap();
        let [small] = define(&mut world, ["small"]);
        let key = world.define_component(&definition("shaped", layout)).unwrap();
        let mut spawn = |n| world.spawn_bytes(&[(&small, &[n]), (&key, &vec![n; size])]).unwrap();
        let all: Vec<_> = (0..20).map(&mut spawn).collect();
        world.insert(all[3], (Red, Wide(0))).unwrap();
        world.clone_entity(all[3]).unwrap();
        let saved = world.checkpoint().unwrap();
        world.clear();
        world.shrink_to_fit();
        world.restore(&saved).unwrap();
        world.despawn(all[0]).unwrap();

        let (mut visits, mut query) = (0, RuntimeQuery::new().reading(&small).writing(&key));
        let check = |_, read: &[&[u8]], written: &mut [&mut [u8]]| {
            assert!(written[0].as_ptr().addr().is_multiple_of(align));
            assert!(*written[0] == *vec![read[0][0]; size]);
            visits += 1;
        };
        query.for_each(&mut world, check).unwrap();
        assert_eq!(visits, 20);
        assert!(world.get_bytes(all[3], &key).unwrap().as_ptr().addr().is_multiple_of(align));
    }
}

#[test]
fn runtime_values_follow_their_rows_through_typed_changes_by_any_route() {
    for route in Route::all() {
        let mut world = strict_world();
        let [heat] = define(&mut world, ["heat"]);
        let all = spawn_numbered(&mut world, 8);
        (0..).zip(&all).for_each(|(n, &e)| world.insert_bytes(e, &[(&heat, &[n])]).unwrap());
        route.insert(&mut world, &all, (Red, B(0)));
        route.remove::<(Id, A)>(&mut world, &all[2..6]);
        route.despawn(&mut world, &all[2..4]);
        let expected = [0, 1, 4, 5, 6, 7].map(|n| (all[n], n as u8));
        assert_eq!(sorted(holders(&mut world, &heat)), expected);
        let heir = world.spawn(());
        assert_eq!(byte(&world, heir, &heat), None);
    }
}

#[test]
fn a_change_by_key_calls_no_observer_of_the_entitys_other_components() {
    let mut world = strict_world();
    let ([heat], log) = (define(&mut world, ["heat"]), Log::<&str>::of(&mut world));
    let parent = world.spawn(());
    let entity = world.spawn((A(0), ChildOf(parent)));
    world.on(|_: &OnAdd<A>, world| Log::of(world).push("added"));
    world.on(|_: &OnRemove<A>, world| Log::of(world).push("removed"));
    world.insert_bytes(entity, &[(&heat, &[1])]).unwrap();
    world.discard_by_key(entity, &heat).unwrap();
    world.insert_bytes(entity, &[(&heat, &[2])]).unwrap();
    assert!(log.take().is_empty());
    world.despawn(parent).unwrap();
    assert_eq!((log.take(), holders(&mut world, &heat)), (vec!["removed"], vec![]));
}

#[test]
fn presentation_can_add_and_remove_only_left_out_runtime_components() {
    let (mut world, mut schedule) = (strict_world(), step_and_draw());
    let [heat] = define(&mut world, ["heat"]);
    let glow = RuntimeComponent::new("glow", Layout::new::<u8>()).with_sparse(true);
    let glow = world.define_component(&glow.with_coverage(Coverage::LeftOut)).unwrap();
    let (stove, lit) = (world.spawn_bytes(&[(&heat, &[1])]).unwrap(), glow.clone());
    schedule.add_system("draw", move |world: &mut World| {
        for outcome in [
            world.spawn_bytes(&[(&lit, &[2])]).map(drop),
            world.insert_bytes(stove, &[(&lit, &[2]), (&heat, &[2])]),
            world.discard_by_key(stove, &heat),
        ] {
            assert_matches!(outcome, Err(Error::NotForPresentation { .. }));
        }
        world.discard_by_key(stove, &lit)?;
        world.insert_bytes(stove, &[(&lit, &[3])])
    });
    let before = world.checksum();
    schedule.run(&mut world).unwrap();
    assert_eq!((byte(&world, stove, &glow), world.checksum()), (Some(3), before));
}

#[test]
fn random_edits_give_the_ids_and_order_that_rust_types_do() {
    let (mut typed, mut world, mut dice) = (strict_world(), strict_world(), Dice(11));
    let [a, b] = define(&mut world, ["a", "b"]);
    let mut saved = BTreeMap::new();
    for turn in 0..1500 {
        let (all, n) = (matching::<()>(&typed), turn as u8);
        let entity = all.get(dice.below(all.len() + 1)).copied().unwrap_or(Entity::DEAD);
        let (one, other) = match dice.below(12) {
            0 | 1 => (typed.try_spawn(A(n.into())), world.spawn_bytes(&[(&a, &[n])])),
            2 => (typed.clone_entity(entity), world.clone_entity(entity)),
            3 => {
                let both = [&mut typed, &mut world].map(|world| world.checkpoint().unwrap());
                saved.insert(dice.below(3), both);
                continue;
            }
            choice => {
                let (one, other) = match choice {
                    4 | 5 => (
                        typed.insert(entity, (B(n.into()), A(0))),
                        world.insert_bytes(entity, &[(&b, &[n]), (&a, &[0])]),
                    ),
                    6 => (typed.discard::<A>(entity), world.discard_by_key(entity, &a)),
                    7 => (typed.discard::<B>(entity), world.discard_by_key(entity, &b)),
                    8 => (typed.insert(entity, Red), world.insert(entity, Red)),
                    9 | 10 => (typed.despawn(entity), world.despawn(entity)),
                    _ => {
                        let Some([one, other]) = saved.get(&dice.below(9)) else { continue };
                        (typed.restore(one).map(drop), world.restore(other).map(drop))
                    }
                };
                (one.map(|()| entity), other.map(|()| entity))
            }
        };
        assert_eq!(one.ok(), other.ok());
        assert_eq!(matching::<()>(&typed), matching::<()>(&world));
        let expected: Vec<_> =
            typed.query::<(Entity, &A)>().iter().map(|(e, a)| (e, a.0 as u8)).collect();
        assert_eq!(holders(&mut world, &a), expected);
        let mut only_b = RuntimeQuery::new().with(&b).without(&a);
        assert_eq!(matches(&mut only_b, &mut world), matching::<(With<B>, Without<A>)>(&typed));
    }
}
