//! Queued commands and events.

use super::stored::*;

/// Each way to fill a queue and have it applied.
fn each_queue(mut check: impl FnMut(&dyn Fn(&mut World, &dyn Fn(&mut CommandQueue)))) {
    check(&|world, fill| {
        let mut queue = CommandQueue::new();
        fill(&mut queue);
        queue.apply(world).unwrap();
        assert!(queue.is_empty());
    });
    check(&|world, fill| {
        fill(&mut world.commands());
        world.flush().unwrap();
    });
    check(&|world, fill| {
        let mut filled = CommandQueue::new();
        fill(&mut filled);
        world.add_system(
            |mut filled: OutsideMut<Option<std::sync::Mutex<CommandQueue>>>,
             queue: &mut CommandQueue| {
                filled
                    .take()
                    .into_iter()
                    .for_each(|filled| queue.append(&mut filled.into_inner().unwrap()));
            },
        );
        world
            .update_with(0.0, Context::new().lend_mut(&mut Some(std::sync::Mutex::new(filled))))
            .unwrap();
    });
}

#[test]
fn fault_05_the_command_after_one_that_panics_runs_in_the_same_flush() {
    each_queue(|apply| {
        let mut world = lenient_world();
        apply(&mut world, &|queue| {
            // One closure type, so that the three are one run.
            (0..3).for_each(|n| {
                queue.run(
                    move |world| if n == 1 { blow_up("command") } else { _ = world.spawn(A(n)) },
                )
            });
            queue.run(|_| blow_up("another"));
            queue.spawn_anonymous(A(3));
        });
        assert_eq!(values(&world), [0, 2, 3]);
        assert_eq!((world.stats().failures, world.stats().pending_commands), (2, 0));
    });
}

#[test]
fn fault_06_an_unflushed_queue_drops_each_value_once() {
    for explodes in [false, true] {
        let (mut world, ledger, mut queue) =
            (strict_world(), Ledger::default(), CommandQueue::new());
        let entity = spawn_ids(&mut world, 200)[0];
        queue.insert(entity, Owned(if explodes { ledger.bomb() } else { ledger.token() }));
        world.set_threads(eager_threads(2));
        world
            .query::<Entity>()
            .par()
            .with_range(64)
            .for_each_into(&mut queue, |entity, queue| queue.insert(entity, Owned(ledger.token())));
        Commands::new(&mut queue, &mut world).spawn((Wide(0), Owned(ledger.token())));
        queue.spawn_batch([Owned(ledger.token())]);
        queue.insert_where::<()>(Owned(ledger.token()));
        queue.insert_resource(ledger.token());
        world.commands().spawn(Owned(ledger.token()));
        assert_eq!(ledger.live(), 206);
        assert_eq!((panics(|| drop(queue)), ledger.live()), (explodes, 1));
        drop(world);
        assert_eq!(ledger.live(), 0);
    }
}

#[test]
fn fault_20_inserts_and_removals_apply_in_the_order_queued() {
    each_queue(|apply| {
        for run in [1, 300] {
            let mut world = strict_world();
            let all = world.spawn_batch([(Id(0), A(0), Tag); 300]).unwrap().to_vec();
            apply(&mut world, &|queue| {
                for part in all.chunks(run) {
                    part.iter().for_each(|&entity| queue.remove::<Tag>(entity));
                    part.iter().for_each(|&entity| queue.insert(entity, Tag));
                    part.iter().for_each(|&entity| queue.insert(entity, (B(1), A(1))));
                    part.iter().for_each(|&entity| queue.remove::<A>(entity));
                }
            });
            assert_eq!(ids::<(With<Tag>, With<B>, Without<A>)>(&world).len(), 300);
        }
    });
}

#[test]
fn fault_21_an_insert_after_another_systems_despawn_is_dropped_and_reported() {
    for parallel in [false, true] {
        let (mut world, ledger) = (lenient_world(), Ledger::default());
        world.set_threads(eager_threads(2));
        let victim = spawn_ids(&mut world, 300)[100];
        let source = ledger.clone();
        let equip = move |mut all: Query<Entity>, mut commands: Commands| match parallel {
            true => all.par().for_each_into(&mut commands, |entity, queue| {
                queue.insert(entity, Owned(source.token()))
            }),
            false => all.for_each(|entity| commands.insert(entity, Owned(source.token()))),
        };
        world
            .add_system(move |queue: &mut CommandQueue| queue.despawn(victim))
            .add_system(equip.named("equip"));
        step(&mut world);
        assert_eq!((ledger.live(), world.query::<&Owned>().count()), (299, 299));
        assert_matches!(world.reports(), [report] if report.system() == Some("equip"));
        assert_matches!(world.reports()[0].error(), Error::CommandSkipped { entity, .. } if *entity == victim);
    }
}

#[test]
fn fault_22_events_sent_after_a_clear_are_each_seen_once() {
    let mut world = strict_world();
    let (mut partial, mut idle) = (EventCursor::new(&mut world), EventCursor::new(&mut world));
    (0..5).for_each(|n| world.send(Ping(n)));
    world.publish_events().unwrap();
    assert_eq!(partial.reader(&world).unwrap().read().take(2).count(), 2);
    world.send(Ping(5));
    world.clear_events::<Ping>();
    assert_eq!(pings(&mut partial, &world), NONE);
    (6..8).for_each(|n| world.send(Ping(n)));
    world.publish_events().unwrap();
    for cursor in [&mut partial, &mut idle] {
        assert_eq!((pings(cursor, &world), pings(cursor, &world)), (vec![6, 7], vec![]));
    }
}

#[test]
fn fault_26_a_phases_events_are_published_though_a_command_fails() {
    let failing: [fn(&mut CommandQueue); 3] = [
        |queue| queue.run(|_| blow_up("command")),
        |queue| queue.run(|_| Err("refused")),
        |queue| queue.insert(Entity::from_bits(1 << 32).unwrap(), A(0)),
    ];
    for (fail, strict) in failing.into_iter().flat_map(|fail| [(fail, false), (fail, true)]) {
        let mut world = lenient_world();
        world.set_strict(strict);
        let mut cursor = EventCursor::new(&mut world);
        world.add_system(move |mut pings: EventWriter<Ping>, queue: &mut CommandQueue| {
            pings.send(Ping(1));
            fail(queue);
            queue.run(|world| world.send(Ping(2)));
        });
        assert_eq!((world.update(0.0).is_err(), world.stats().failures), (strict, 1));
        assert_eq!(pings(&mut cursor, &world), [1, 2]);
    }
}
