//! Queries whose terms are keys.

use super::*;

#[test]
fn bytes_are_lent_in_the_order_in_which_they_were_asked_for() {
    let mut world = strict_world();
    let [a, b, c, d] = define(&mut world, ["a", "b", "c", "d"]);
    let whole = world.spawn_bytes(&[(&a, &[1]), (&b, &[2]), (&c, &[3]), (&d, &[4])]).unwrap();
    let partial = world.spawn_bytes(&[(&a, &[1]), (&b, &[2]), (&c, &[3])]).unwrap();
    let query = RuntimeQuery::new().writing(&d).reading(&c).with(&a).writing(&b).reading(&a);
    let visit = |_, read: &[&[u8]], written: &mut [&mut [u8]]| {
        assert_eq!((read.concat(), written.concat()), (vec![3, 1, 3], vec![4, 2]));
        (written[0][0], written[1][0]) = (40, 20);
    };
    query.reading(&c).for_each(&mut world, visit).unwrap();
    assert_eq!(holders(&mut world, &b), [(whole, 20), (partial, 2)]);
    assert_eq!(holders(&mut world, &d), [(whole, 40)]);
}

#[test]
fn a_written_component_is_never_lent_twice() {
    let mut world = strict_world();
    let [heat] = define(&mut world, ["heat"]);
    world.spawn_bytes(&[(&heat, &[1])]).unwrap();
    let (read, write) = (RuntimeQuery::reading, RuntimeQuery::writing);
    let pairs: [[fn(RuntimeQuery, &ComponentKey) -> RuntimeQuery; 2]; 3] =
        [[read, write], [write, read], [write, write]];
    for [first, second] in pairs {
        let mut query = second(first(RuntimeQuery::new(), &heat), &heat);
        let outcome = query.for_each(&mut world, |_, _, _| panic!("it was lent"));
        assert_matches!(outcome, Err(Error::RepeatedKey { .. }));
    }
}

#[test]
fn filters_take_both_kinds_of_component_and_keep_the_walk_order() {
    let mut world = strict_world();
    let [heat, unused] = define(&mut world, ["heat", "unused"]);
    let all = [world.spawn((A(0), Red)), world.spawn(A(1)), world.spawn(()), world.spawn(Red)];
    [3, 1, 0].into_iter().for_each(|at| world.insert_bytes(all[at], &[(&heat, &[0])]).unwrap());
    let (a, flag) = (world.component_key::<A>(), world.component_key::<Flag>());
    let any = RuntimeQuery::new;
    for (mut query, expected) in [
        (any(), matching::<()>(&world)),
        (any().without(&unused).without(&flag), matching::<()>(&world)),
        (any().with(&heat).with(&a), matching::<With<A>>(&world)),
        (any().with(&heat).without(&a), vec![all[3]]),
        (any().without(&heat), vec![all[2]]),
        (any().with(&heat).without(&heat), vec![]),
        (any().reading(&unused), vec![]),
        (any().changed(&flag), vec![]),
    ] {
        assert_eq!(matches(&mut query, &mut world), expected, "{query:?}");
    }
}

#[test]
fn disabled_entities_are_skipped_unless_the_query_names_that_or_asks_for_all() {
    let mut world = strict_world();
    let [heat] = define(&mut world, ["heat"]);
    let all = [1, 2].map(|n| world.spawn_bytes(&[(&heat, &[n])]).unwrap());
    let mut query = RuntimeQuery::new().reading(&heat);
    assert_eq!(matches(&mut query, &mut world), all);
    world.insert(all[0], Disabled).unwrap();
    assert_eq!(matches(&mut query, &mut world), [all[1]]);
    let mut every = RuntimeQuery::new();
    every.clone_from(&query.clone().even_disabled().clone());
    assert_eq!(sorted(matches(&mut every, &mut world)), all);
    let disabled = world.component_key::<Disabled>();
    assert_eq!(matches(&mut query.with(&disabled), &mut world), [all[0]]);
    assert_eq!(byte(&world, all[0], &heat), Some(1));
}

#[test]
fn changed_sees_each_kind_of_write_once_and_no_read_or_move() {
    let mut world = strict_world();
    let [heat, fuel] = define(&mut world, ["heat", "fuel"]);
    let all = [0, 1, 2, 3].map(|n| world.spawn_bytes(&[(&heat, &[n])]).unwrap());
    let mut changed = RuntimeQuery::new().changed(&heat);
    assert_eq!(matches(&mut changed, &mut world), all);
    assert_eq!(matches(&mut changed, &mut world), []);

    world.get_bytes_mut(all[0], &heat).unwrap();
    world.insert_bytes(all[1], &[(&heat, &[9])]).unwrap();
    world.insert_bytes(all[2], &[(&fuel, &[9])]).unwrap();
    world.insert(all[3], Red).unwrap();
    holders(&mut world, &heat);
    let new = world.spawn_bytes(&[(&heat, &[4])]).unwrap();
    assert_eq!(sorted(matches(&mut changed, &mut world)), [all[0], all[1], new]);

    matches(&mut RuntimeQuery::new().writing(&heat).with(&fuel), &mut world);
    assert_eq!(matches(&mut changed, &mut world), [all[2]]);
    assert_eq!(matches(&mut changed, &mut world), []);
}

#[test]
fn a_query_does_not_see_its_own_writes_as_changes() {
    let mut world = strict_world();
    let [heat] = define(&mut world, ["heat"]);
    let mut query = RuntimeQuery::new().writing(&heat).changed(&heat);
    assert_eq!(matches(&mut query, &mut world), []);
    let stove = world.spawn_bytes(&[(&heat, &[0])]).unwrap();
    assert_eq!(matches(&mut query, &mut world), [stove]);
    assert_eq!(matches(&mut query, &mut world), []);
}

#[test]
fn changed_sees_what_typed_queries_and_systems_write() {
    let mut world = strict_world();
    let all = spawn_numbered(&mut world, 3);
    world.add_system(|mut red: Query<&mut A, With<Red>>| red.for_each(|a| a.0 += 1));
    world.insert(all[2], Red).unwrap();
    step(&mut world);
    let mut changed = RuntimeQuery::new().changed(&world.component_key::<A>());
    assert_eq!(matches(&mut changed, &mut world), all);
    world.get_mut::<A>(all[0]).unwrap();
    step(&mut world);
    assert_eq!(matches(&mut changed, &mut world), [all[0], all[2]]);
}

#[test]
fn changed_sees_every_row_once_after_a_restore() {
    let mut world = strict_world();
    let [heat] = define(&mut world, ["heat"]);
    let all = [0, 1].map(|n| world.spawn_bytes(&[(&heat, &[n])]).unwrap());
    let (before, mut changed) = (world.checkpoint().unwrap(), RuntimeQuery::new().changed(&heat));
    assert_eq!(matches(&mut changed, &mut world), all);
    world.restore(&before).unwrap();
    assert_eq!(matches(&mut changed, &mut world), all);
    assert_eq!(matches(&mut changed, &mut world), []);
}

#[test]
fn a_query_in_a_local_sees_the_same_changes_in_a_replay() {
    for empty in [Checkpoint::whole, Checkpoint::scoped] {
        let mut world = strict_world();
        let ([heat], log) = (define(&mut world, ["heat"]), Log::<Entity>::of(&mut world));
        let all = [0, 1, 2].map(|n| world.spawn_bytes(&[(&heat, &[n])]).unwrap());
        let key = heat.clone();
        world.add_system(move |world: &mut World, mut query: Local<Option<RuntimeQuery>>| {
            let log = Log::of(world);
            let query = query.get_or_insert_with(|| RuntimeQuery::new().changed(&key));
            query.for_each(world, |entity, _, _| log.push(entity))
        });
        step(&mut world);
        assert_eq!(log.take(), all);
        world.get_bytes_mut(all[1], &heat).unwrap();
        let mut before = empty();
        world.checkpoint_into(&mut before).unwrap();
        for _ in 0..3 {
            step(&mut world);
            assert_eq!(log.take(), [all[1]]);
            world.get_bytes_mut(all[2], &heat).unwrap();
            world.restore(&before).unwrap();
        }
    }
}

#[test]
fn a_visit_that_panics_keeps_what_it_wrote() {
    let mut world = strict_world();
    let [heat] = define(&mut world, ["heat"]);
    let all = [0, 1].map(|n| world.spawn_bytes(&[(&heat, &[n])]).unwrap());
    let visit = |_, _: &[&[u8]], written: &mut [&mut [u8]]| {
        written[0][0] = 9;
        blow_up("visit");
    };
    assert!(panics(|| RuntimeQuery::new().writing(&heat).for_each(&mut world, visit)));
    assert_eq!(holders(&mut world, &heat), [(all[0], 9), (all[1], 1)]);
}
