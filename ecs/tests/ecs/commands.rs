//! Queued changes.

use super::stored::*;

#[test]
fn a_deferred_spawn_has_a_handle_at_once_that_later_commands_can_name() {
    let mut world = strict_world();
    let queued = world.commands().spawn(A(1));
    world.commands().insert(queued, B(2));
    let direct = world.spawn(A(0));
    assert!(direct != queued && !world.contains(queued));
    assert_matches!(world.insert(queued, Red), Err(Error::NoSuchEntity { .. }));
    world.flush().unwrap();
    assert_eq!(world.query::<(Entity, &A, &B)>().single().unwrap(), (queued, &A(1), &B(2)));
}

#[test]
fn reserved_ids_survive_batches_clearing_and_shrinking() {
    let mut world = strict_world();
    spawn_ids(&mut world, 2);
    world.clear();
    let queued: Vec<_> = (0..4).map(|n| world.commands().spawn(A(n))).collect();
    let direct = spawn_ids(&mut world, 5);
    assert!(queued.iter().all(|a| direct.iter().all(|b| a.index() != b.index())));
    world.clear();
    world.shrink_to_fit();
    world.flush().unwrap();
    assert_eq!((matching::<()>(&world), values(&world)), (queued, vec![0, 1, 2, 3]));
}

#[test]
fn a_queue_works_alone_and_appends_in_order() {
    let mut world = strict_world();
    let (mut first, mut second) = (CommandQueue::new(), CommandQueue::new());
    let entity = Commands::new(&mut first, &mut world).spawn(A(0));
    first.insert(entity, A(1));
    second.insert(entity, A(2));
    second.spawn_anonymous(A(3));
    first.append(&mut second);
    assert_eq!((first.len(), second.len(), world.len()), (4, 0, 0));
    first.apply(&mut world).unwrap();
    first.apply(&mut world).unwrap();
    assert_eq!(values(&world), [2, 3]);
}

#[test]
fn resource_changes_and_closures_keep_their_places_in_the_queue() {
    let mut world = strict_world();
    let mut commands = world.commands();
    commands.remove_resource::<Score>();
    commands.insert_resource(Score(4));
    commands.run(|world| _ = world.spawn(A(world.resource::<Score>().unwrap().0)));
    commands.remove_resource::<Score>();
    world.flush().unwrap();
    assert_eq!((values(&world), world.has_resource::<Score>()), (vec![4], false));
}

#[test]
fn commands_wait_for_the_phase_and_apply_in_system_order_then_queue_order() {
    let mut world = strict_world();
    let late = |mut commands: Commands, all: Query<&A>| {
        assert!(all.is_empty());
        commands.spawn(A(3));
    };
    let exclusive = |world: &mut World| _ = world.commands().spawn(A(2));
    let early = |queue: &mut CommandQueue| (0..2).for_each(|n| queue.spawn_anonymous(A(n)));
    world.add_system(late.after(exclusive)).add_system(exclusive.after(early)).add_system(early);
    step(&mut world);
    assert_eq!(values(&world), [0, 1, 2, 3]);
}

fn chain(world: &mut World, left: u32) {
    world.commands().run(move |world| {
        world.spawn(A(left));
        if left > 1 {
            chain(world, left - 1);
        }
    });
}

#[test]
fn a_cascade_runs_for_100_rounds_and_the_rest_wait_for_the_next_flush() {
    let mut world = lenient_world();
    chain(&mut world, 100);
    world.flush().unwrap();
    assert_eq!((world.len(), world.reports().len()), (100, 0));
    chain(&mut world, 101);
    world.flush().unwrap();
    assert_matches!(world.reports()[0].error(), Error::CommandCascade { pending: 1 });
    assert_eq!((world.len(), world.stats().pending_commands), (200, 1));
    world.flush().unwrap();
    assert_eq!(world.len(), 201);
}

#[test]
fn a_phase_applies_the_commands_that_its_commands_queue() {
    let mut world = strict_world();
    world.run_once(|queue: &mut CommandQueue| queue.run(|world| chain(world, 3))).unwrap();
    assert_eq!(values(&world), [3, 2, 1]);
}

#[test]
fn runs_with_repeated_dead_and_foreign_rows_match_applying_them_one_by_one() {
    let run = |queued: bool| {
        let mut world = lenient_world();
        let mut all = spawn_numbered(&mut world, 700);
        all.extend(world.spawn_batch((700..720).map(|n| (Id(n), A(n), Red))).unwrap());
        let (mut queue, mut refused, mut history) = (CommandQueue::new(), 0, Vec::new());
        for stage in [0, 1, 2, 0, 1, 2] {
            let stride = [7, 11, 13, 1, 719, 5][history.len()];
            for turn in 0..if stage == 2 { 200 } else { 900 } {
                let (entity, b) = (all[(turn - turn % 97 / 96) * stride % 720], B(turn as u32));
                match (queued, stage) {
                    (true, 0) => queue.insert(entity, b),
                    (true, 1) => queue.remove::<A>(entity),
                    (true, _) => queue.despawn(entity),
                    (false, 0) => refused += u64::from(world.insert(entity, b).is_err()),
                    (false, 1) => refused += u64::from(world.discard::<A>(entity).is_err()),
                    (false, _) => refused += u64::from(world.despawn(entity).is_err()),
                }
            }
            queue.apply(&mut world).unwrap();
            let query = world.query::<(Entity, &Id, Option<&A>, Option<&B>)>();
            history.push(
                query
                    .iter()
                    .map(|(e, id, a, b)| (e, *id, a.copied(), b.copied()))
                    .collect::<Vec<_>>(),
            );
        }
        (history, refused + world.stats().failures, spawn_ids(&mut world, 400))
    };
    let expected = run(false);
    assert!(expected.1 > 0 && run(true) == expected);
}

#[test]
fn a_command_on_a_dead_entity_is_reported_with_its_system_operation_and_entity() {
    let mut world = lenient_world();
    let dead = world.spawn(A(0));
    world.despawn(dead).unwrap();
    let stale = move |queue: &mut CommandQueue| {
        queue.insert(dead, A(1));
        queue.remove::<A>(dead);
        queue.despawn(dead);
        queue.spawn_anonymous(A(2));
    };
    world.add_system(stale.named("stale"));
    step(&mut world);
    assert_eq!((world.reports().len(), values(&world)), (3, vec![2]));
    for (report, expected) in world.reports().iter().zip(["insert", "remove", "despawn"]) {
        assert_eq!((report.phase(), report.system()), (Some("update"), Some("stale")));
        assert_matches!(report.error(), &Error::CommandSkipped { operation, entity } if (operation, entity) == (expected, dead));
    }
}

#[test]
fn a_spawn_reserved_in_one_world_is_refused_by_another() {
    let (mut home, mut other, mut queue) = (strict_world(), lenient_world(), CommandQueue::new());
    other.spawn(A(1));
    Commands::new(&mut queue, &mut home).spawn(A(2));
    queue.apply(&mut other).unwrap();
    assert_matches!(other.reports()[0].error(), Error::WrongWorld { .. });
    assert_eq!(values(&other), [1]);
}
