//! Who is called, and what happens when one fails.

use super::stored::*;

fn note(world: &mut World, number: u32) {
    Log::of(world).push(number);
}

fn noted(world: &mut World) -> Vec<u32> {
    Log::of(world).take()
}

#[test]
fn an_emit_calls_observers_at_once_and_in_order_and_sends_nothing_to_readers() {
    let mut world = strict_world();
    let mut cursor = EventCursor::<Ping>::new(&mut world);
    let first = world.on(|ping: &Ping, world| note(world, ping.0));
    world.once(|ping: &Ping, world| note(world, ping.0 + 10));
    world.on(|ping: &Ping, world| note(world, ping.0 + 20));
    world.emit(&Ping(1)).unwrap();
    assert!(world.off(first) && !world.off(first));
    world.emit(&Ping(2)).unwrap();
    world.send(Ping(3));
    world.publish_events().unwrap();
    assert_eq!((noted(&mut world), pings(&mut cursor, &world)), (vec![1, 11, 21, 22], vec![3]));
}

#[test]
fn an_emit_uses_the_observers_that_were_present_when_it_began() {
    let mut world = strict_world();
    let slot = Log::of(&mut world);
    world.once(|_: &OnAdd<A>, world| {
        let doomed = Log::of(world).take()[0];
        world.off(doomed);
        world.on(|_: &OnAdd<A>, world| note(world, 2));
    });
    slot.push(world.on(|_: &OnAdd<A>, world| note(world, 1)));
    spawn_numbered(&mut world, 3);
    assert_eq!(noted(&mut world), [1, 2, 2]);
}

#[test]
fn a_once_observer_is_not_called_by_the_emit_that_it_causes() {
    let mut world = strict_world();
    world.once(|_: &OnAdd<A>, world| _ = world.spawn(A(1)));
    world.spawn(A(0));
    assert_eq!(values(&world), [0, 1]);
}

fn add_failing_observers(world: &mut World) {
    world.on(|_: &OnAdd<A>, _| blow_up("observer"));
    world.on(|_: &OnAdd<A>, world| world.resource::<Score>().map(drop));
    world.on(|_: &OnAdd<A>, world| note(world, 1));
}

#[test]
fn a_failing_observer_is_reported_and_spares_the_operation_and_the_other_observers() {
    for birth in Birth::all() {
        let mut world = lenient_world();
        add_failing_observers(&mut world);
        birth.spawn(&mut world, [A(0), A(1)]);
        assert_eq!((values(&world), noted(&mut world)), (vec![0, 1], vec![1, 1]));
        let [report] = world.reports() else { panic!("{:?}", world.reports()) };
        assert_eq!(report.count(), 2);
        assert_says(report, &["OnAdd<", "panicked: observer", "Score"]);
        world.checkpoint().unwrap();
    }
}

#[test]
fn in_strict_mode_an_observers_failure_is_that_of_the_system_that_caused_it() {
    let causes = [
        (|mut commands: Commands| _ = commands.spawn(A(0))).named("cause"),
        (|world: &mut World| _ = world.spawn(A(0))).named("cause"),
    ];
    for cause in causes {
        let mut world = strict_world();
        add_failing_observers(&mut world);
        world.add_system(cause).add_system(|world: &mut World| _ = world.spawn(B(0)));
        let Err(Error::Failed(report)) = world.update(0.0) else { panic!("it did not fail") };
        assert_eq!((report.phase(), report.system()), (Some("update"), Some("cause")));
        assert_matches!(report.error(), Error::ListenersFailed { errors, .. } if errors.len() == 2);
        assert_eq!(world.len(), 2);
    }
}

#[test]
fn an_emit_by_hand_returns_its_failures_and_reports_none() {
    let mut world = lenient_world();
    world.on(|_: &Ping, _| blow_up("observer"));
    assert_matches!(world.emit(&Ping(0)), Err(Error::ListenersFailed { .. }));
    assert_eq!(world.stats().failures, 0);
}

#[test]
fn observers_that_keep_causing_their_own_event_stop_at_64_deep() {
    let mut world = lenient_world();
    world.on(|_: &OnAdd<A>, world| _ = world.spawn(A(0)));
    for total in [65, 130] {
        world.spawn(A(0));
        assert_eq!(world.len(), total);
    }
    assert_matches!(world.reports()[0].error(), Error::NestedTooDeep { .. });
    assert_says(&world.reports()[0], &["OnAdd<", "64 emits", "queue a command"]);
}

#[test]
fn commands_that_an_observer_queues_are_applied_by_the_same_flush() {
    let mut world = strict_world();
    world.on(|added: &OnAdd<A>, world| world.commands().insert(added.entity, B(1)));
    world.run_once(|mut commands: Commands| _ = commands.spawn(A(0))).unwrap();
    assert_eq!(matching::<With<B>>(&world).len(), 1);
}

#[test]
fn an_observer_can_swap_the_world_for_another_and_both_stay_usable() {
    let operations: [fn(&mut World, &[Entity], Token); 6] = [
        |world, all, token| _ = world.insert(all[0], (Owned(token), A(9))),
        |world, all, _| _ = world.remove::<(Owned, A)>(all[0]),
        |world, all, _| _ = world.despawn(all[0]),
        |world, _, _| _ = world.remove_where::<(), Owned>(),
        |world, _, _| _ = world.despawn_where::<()>(),
        |world, _, _| world.clear(),
    ];
    fn swap(world: &mut World) {
        let (mut other, parked) = (lenient_world(), Log::<World>::of(world));
        other.spawn_batch((0..4).map(|n| (Wide(n), Id(n)))).unwrap();
        other.on(|_: &OnRemove<Wide>, _| blow_up("the wrong world"));
        other.on(|_: &OnReplace<Id>, _| blow_up("the wrong world"));
        parked.push(std::mem::replace(world, other));
    }
    for operation in operations {
        let (mut world, ledger) = (lenient_world(), Ledger::default());
        let parked = Log::<World>::of(&mut world);
        let all = [0, 1, 2].map(|n| world.spawn((Owned(ledger.token()), A(n))));
        world.insert(all[1], ChildOf(all[0])).unwrap();
        world.on(|_: &OnRemove<A>, _| {});
        world.once(|_: &OnReplace<Owned>, world| swap(world));
        world.once(|_: &OnRemove<Owned>, world| swap(world));
        operation(&mut world, &all, ledger.token());

        assert_eq!((ids::<()>(&world), world.stats().failures), (vec![0, 1, 2, 3], 0));
        let mut old = parked.take().pop().unwrap();
        assert_eq!(ledger.live(), old.query::<&Owned>().count());
        world.checkpoint().unwrap();
        old.checkpoint().unwrap();
    }
}
