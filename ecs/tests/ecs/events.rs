//! Channels, cursors and readers.

use crate::fixtures::*;

fn send(mut pings: EventWriter<Ping>, mut next: Local<u32>) {
    pings.send(Ping(*next));
    *next += 1;
}

fn read(mut pings: EventReader<Ping>, log: Res<Log<u32>>) {
    pings.read().for_each(|ping| log.push(ping.0));
}

fn publish(world: &mut World, numbers: std::ops::Range<u32>) {
    numbers.for_each(|n| world.send(Ping(n)));
    world.publish_events().unwrap();
}

#[test]
fn an_event_is_unseen_until_its_phase_ends() {
    let mut world = strict_world();
    let log = Log::<u32>::of(&mut world);
    world.add_system(read).add_system(send).add_system(read);
    for expected in [&[][..], &[0, 0], &[1, 1]] {
        step(&mut world);
        assert_eq!(log.take(), expected);
    }
}

#[test]
fn readers_in_earlier_later_and_skipped_phases_each_see_every_event_once() {
    let (mut world, mut schedule) = (strict_world(), Schedule::new());
    let log = Log::<u32>::of(&mut world);
    for phase in ["early", "fixed", "send", "idle", "late"] {
        schedule.add_phase(phase);
    }
    schedule
        .add_system("send", send)
        .add_system("early", read)
        .add_system("fixed", read)
        .add_system("late", read);
    let mut run = |phase| {
        schedule.run_phase(phase, &mut world).unwrap();
        log.take()
    };
    for frame in 0..5 {
        assert_eq!(run("early"), Vec::from_iter(u32::checked_sub(frame, 1)));
        assert_eq!([run("send"), run("idle"), run("idle"), run("late")].concat(), [frame]);
    }
    assert_eq!([run("fixed"), run("fixed")], [vec![0, 1, 2, 3, 4], vec![]]);
}

#[test]
fn events_keep_the_order_of_their_writers_then_of_commands() {
    let mut world = strict_world();
    let mut cursor = EventCursor::new(&mut world);
    world.add_system(|queue: &mut CommandQueue| queue.run(|world| world.send(Ping(4))));
    world.add_system(
        (|mut pings: EventWriter<Ping>| pings.send_batch([Ping(2), Ping(3)])).after("first"),
    );
    world.add_system((|mut pings: EventWriter<Ping>| pings.send(Ping(1))).named("first"));
    world.send(Ping(0));
    step(&mut world);
    assert_eq!(pings(&mut cursor, &world), [0, 1, 2, 3, 4]);
}

#[test]
fn what_a_reader_does_not_reach_stays_unread_unless_it_clears() {
    let mut world = strict_world();
    let mut cursor = EventCursor::<Ping>::new(&mut world);
    publish(&mut world, 0..4);
    assert_eq!(cursor.reader(&world).unwrap().read().next(), Some(&Ping(0)));
    publish(&mut world, 4..5);
    let mut reader = cursor.reader(&world).unwrap();
    assert_eq!((reader.len(), reader.read().len()), (4, 4));
    assert_eq!(reader.read().nth(1), Some(&Ping(2)));
    reader.clear();
    assert!(reader.is_empty());
}

#[test]
fn a_new_reader_starts_with_the_latest_publication() {
    let mut world = strict_world();
    let mut old = EventCursor::new(&mut world);
    publish(&mut world, 0..2);
    publish(&mut world, 2..4);
    let mut new = EventCursor::new(&mut world);
    assert_eq!((pings(&mut old, &world), pings(&mut new, &world)), (vec![0, 1, 2, 3], vec![2, 3]));
}

#[test]
fn an_event_lives_until_every_reader_has_passed_it_or_gone() {
    let (mut world, ledger) = (strict_world(), Ledger::default());
    let [mut prompt, idle] = [(); 2].map(|()| EventCursor::<Token>::new(&mut world));
    world.send(ledger.token());
    for _ in 0..3 {
        world.publish_events().unwrap();
        prompt.reader(&world).unwrap().clear();
    }
    assert_eq!(ledger.live(), 1);
    drop(idle);
    world.publish_events().unwrap();
    assert_eq!(ledger.live(), 0);
}

#[test]
fn a_reader_that_is_off_holds_nothing_back_and_gets_no_backlog() {
    fn count(mut tokens: EventReader<Token>, log: Res<Log<usize>>) {
        tokens.read().for_each(|token| log.push(token.number));
    }
    fn on(on: Option<Res<Score>>) -> bool {
        on.is_some()
    }
    let setups: [fn(&mut World) -> &mut World; 4] = [
        |world| world.add_system(count.disabled()),
        |world| world.add_system(count.run_if(on)),
        |world| world.add_system(count.in_set("set")).add_set(Set::new("set").run_if(on)),
        |world| {
            world.add_system(
                count.run_if(on.and(|mut tokens: EventReader<Token>| tokens.read().count() == 1)),
            )
        },
    ];
    for setup in setups {
        let (mut world, ledger) = (strict_world(), Ledger::default());
        let log = Log::<usize>::of(setup(&mut world));
        for _ in 0..5 {
            world.send(ledger.token());
            step(&mut world);
        }
        step(&mut world);
        assert_eq!(ledger.live(), 0);
        world.insert_resource(Score(0));
        world.set_system_enabled(count, true).unwrap();
        world.send(ledger.token());
        (0..2).for_each(|_| step(&mut world));
        assert_eq!(log.take(), [5]);
    }
}

#[test]
fn the_readers_of_a_removed_system_or_a_dropped_schedule_hold_nothing_back() {
    for removes in [true, false] {
        let (mut world, ledger, mut schedule) =
            (strict_world(), Ledger::default(), Schedule::new());
        schedule.add_phase("p").add_system("p", (|_: EventReader<Token>| {}).named("idle"));
        world.send(ledger.token());
        (0..3).for_each(|_| schedule.run(&mut world).unwrap());
        assert_eq!(ledger.live(), 1);
        if removes {
            world.remove_system("idle").unwrap()
        } else {
            drop(schedule)
        }
        world.publish_events().unwrap();
        assert_eq!(ledger.live(), 0);
    }
}

#[test]
#[cfg_attr(miri, ignore = "it sends a million events")]
fn a_channel_holds_two_to_the_twentieth_events_by_default() {
    let mut world = lenient_world();
    let mut cursor = EventCursor::<Ping>::new(&mut world);
    publish(&mut world, 0..1 << 20);
    assert!(world.reports().is_empty());
    publish(&mut world, 0..3);
    assert_matches!(world.reports()[0].error(), Error::EventsLost { capacity: 0x10_0000, .. });
    let mut reader = cursor.reader(&world).unwrap();
    assert_eq!((reader.len(), reader.take_missed(), reader.take_missed()), (1 << 20, 3, 0));
    assert_eq!(reader.read().next(), Some(&Ping(3)));
}

#[test]
fn past_its_capacity_only_the_readers_that_lag_miss_events() {
    let mut world = lenient_world();
    world.set_event_capacity::<Ping>(4);
    let [mut prompt, mut lagging] = [(); 2].map(|()| EventCursor::new(&mut world));
    let missed =
        |cursor: &mut EventCursor<Ping>, world: &World| cursor.reader(world).unwrap().take_missed();
    for first in [0, 3, 6] {
        publish(&mut world, first..first + 3);
        assert_eq!((pings(&mut prompt, &world).len(), missed(&mut prompt, &world)), (3, 0));
    }
    assert_eq!((pings(&mut lagging, &world), missed(&mut lagging, &world)), (vec![5, 6, 7, 8], 5));
    publish(&mut world, 9..19);
    assert_eq!(
        (pings(&mut prompt, &world), missed(&mut prompt, &world)),
        (vec![15, 16, 17, 18], 6)
    );
    world.set_event_capacity::<Ping>(0);
    publish(&mut world, 19..20);
    assert_eq!((pings(&mut lagging, &world), missed(&mut lagging, &world)), (vec![], 11));
}

#[test]
fn an_event_that_panics_on_drop_is_reported_and_delivery_goes_on() {
    let (mut world, ledger) = (lenient_world(), Ledger::default());
    let mut tokens = EventCursor::<Token>::new(&mut world);
    [ledger.bomb(), ledger.token()].into_iter().for_each(|token| world.send(token));
    world.publish_events().unwrap();
    tokens.reader(&world).unwrap().clear();
    world.send(ledger.token());
    let mut others = EventCursor::new(&mut world);
    publish(&mut world, 0..1);
    assert_eq!(
        (world.stats().failures, ledger.live(), pings(&mut others, &world)),
        (1, 1, vec![0])
    );
    assert!(tokens.reader(&world).unwrap().read().map(|token| token.number).eq([2]));
}
