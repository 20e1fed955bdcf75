//! Delivered once, never repeated, and cancelled.

use super::*;

const SILENCE: [Stepped; 2] = [Vec::new(), Vec::new()];

#[test]
fn events_record_their_step() {
    let mut host = Host::new();
    assert_eq!(host.play(&[&[7, 8], &[], &[7]]).draw(), [vec![(0, 7), (0, 8), (2, 7)], vec![]]);

    let mut world = strict_world();
    let mut cursor = EventCursor::new(&mut world);
    for step in [5, 5, 9] {
        world.set_step(step);
        world.send(Ping(0));
        world.publish_events().unwrap();
    }
    assert_eq!(hear(&mut cursor.reader(&world).unwrap())[0], [(5, 0), (5, 0), (9, 0)]);
}

#[test]
fn a_faithful_replay_repeats_nothing_however_often_and_in_whatever_order_within_a_step() {
    let mut host = Host::new();
    host.play(&[&[1], &[2, 3], &[4]]).draw();
    assert_eq!(host.back_to(0).play(&[&[1], &[3, 2], &[4]]).draw(), SILENCE);
    host.back_to(2).play(&[&[4]]).back_to(1).play(&[&[2, 3], &[4]]);
    assert_eq!(host.play(&[&[4]]).draw(), [vec![(3, 4)], vec![]]);
}

#[test]
fn an_event_that_moves_to_another_step_is_cancelled_and_delivered() {
    let mut host = Host::new();
    host.play(&[&[1], &[]]).draw();
    assert_eq!(host.back_to(0).play(&[&[], &[1]]).draw(), [[(1, 1)], [(0, 1)]]);
    assert_eq!(host.draw(), SILENCE);
}

#[test]
fn equal_events_are_counted() {
    let mut host = Host::new();
    host.play(&[&[1, 1]]).draw();
    assert_eq!(host.back_to(0).play(&[&[1, 1, 1]]).draw(), [vec![(0, 1)], vec![]]);
    assert_eq!(host.back_to(0).play(&[&[1]]).draw(), [vec![], vec![(0, 1); 2]]);
}

#[test]
fn an_event_that_was_cancelled_and_then_made_again_is_delivered_again() {
    let mut host = Host::new();
    host.play(&[&[1]]).draw();
    assert_eq!(host.back_to(0).play(&[&[]]).draw(), [vec![], vec![(0, 1)]]);
    assert_eq!(host.back_to(0).play(&[&[1]]).draw(), [vec![(0, 1)], vec![]]);
}

#[test]
fn a_past_that_presentation_never_saw_leaves_no_trace() {
    let mut host = Host::new();
    host.play(&[&[1]]).draw();
    assert_eq!(host.back_to(0).play(&[&[2]]).back_to(0).play(&[&[1]]).draw(), SILENCE);
    host.play(&[&[3], &[4]]).back_to(2).play(&[&[5]]);
    assert_eq!(host.draw(), [vec![(1, 3), (2, 5)], vec![]]);
}

#[test]
fn an_event_is_cancelled_only_once_its_own_step_has_been_replayed() {
    let mut host = Host::new();
    host.play(&[&[1], &[2], &[3]]).draw();
    assert_eq!(host.back_to(0).draw(), SILENCE);
    assert_eq!(host.play(&[&[]]).draw(), [vec![], vec![(0, 1)]]);
    assert_eq!(host.play(&[&[2]]).draw(), SILENCE);
    assert_eq!(host.play(&[&[]]).draw(), [vec![], vec![(2, 3)]]);
}

#[test]
fn an_event_is_known_by_its_key_where_it_has_one() {
    #[derive(Event, Clone, Debug, PartialEq)]
    struct Hit {
        #[event(key)]
        victim: u32,
        force: f32,
    }
    let mut world = strict_world();
    let mut cursor = EventCursor::<Hit>::new(&mut world);
    let before = scoped(&mut world);
    let mut replay = |victim, force| {
        world.restore(&before).unwrap();
        world.send(Hit { victim, force });
        world.publish_events().unwrap();
        world.set_step(1);
        let mut reader = cursor.reader(&world).unwrap();
        (reader.read().count(), reader.cancelled().map(|(_, hit)| hit.clone()).next())
    };
    assert_eq!([replay(1, 0.5), replay(1, 0.6)], [(1, None), (0, None)]);
    assert_eq!(replay(2, 0.6), (1, Some(Hit { victim: 1, force: 0.5 })));
}

#[test]
fn a_reader_can_ask_only_for_confirmed_steps() {
    let mut host = Host::new();
    let mut cursor = EventCursor::<Ping>::new(&mut host.world);
    let mut confirmed = |world: &World| {
        let mut reader = cursor.reader(world).unwrap();
        assert_eq!(reader.cancelled().count(), 0);
        reader.read_confirmed().map(|ping| ping.0).collect::<Vec<_>>()
    };
    assert_eq!(confirmed(&host.play(&[&[1], &[2], &[3]]).world), NONE);
    host.world.confirm_step(0);
    assert_eq!([confirmed(&host.world), confirmed(&host.world)], [vec![1], vec![]]);
    host.back_to(1).play(&[&[4, 5], &[3], &[6]]).world.confirm_step(2);
    host.back_to(3).play(&[&[7]]).world.confirm_step(0);
    assert_eq!(confirmed(&host.world), [4, 5, 3]);
}

#[test]
fn confirmed_steps_are_told_apart_with_no_checkpoint_too() {
    let mut world = strict_world();
    let mut cursor = EventCursor::<Ping>::new(&mut world);
    for step in 0..8 {
        world.set_step(step);
        world.send(Ping(step as u32));
        world.publish_events().unwrap();
        step.checked_sub(2).into_iter().for_each(|old| world.confirm_step(old));
        let heard: Vec<_> = cursor.reader(&world).unwrap().read_confirmed().copied().collect();
        assert_eq!(heard, Vec::from_iter((step as u32).checked_sub(2).map(Ping)));
    }
}

#[test]
fn each_reader_has_a_past_of_its_own() {
    let mut host = Host::new();
    let mut slow = EventCursor::new(&mut host.world);
    host.play(&[&[1, 2], &[3]]).draw();
    assert_eq!(slow.reader(&host.world).unwrap().read().next(), Some(&Ping(1)));
    let mut late = EventCursor::new(&mut host.world);
    assert_eq!(host.back_to(0).play(&[&[2], &[3]]).draw(), [vec![], vec![(0, 1)]]);
    let [slow, late] = [&mut slow, &mut late].map(|it| hear(&mut it.reader(&host.world).unwrap()));
    assert_eq!(slow, [vec![(0, 2), (1, 3)], vec![(0, 1)]]);
    assert_eq!(late, [vec![(0, 2), (1, 3)], vec![]]);
}

#[test]
fn a_reader_of_the_simulation_hears_a_replay_in_full() {
    let mut host = Host::new();
    let log = Log::<u32>::of(&mut host.world);
    host.schedule.add_system("step", |mut pings: EventReader<Ping>, log: Res<Log<u32>>| {
        pings.read().for_each(|ping| log.push(ping.0));
        assert_eq!(pings.cancelled().count(), 0);
    });
    host.play(&[&[1], &[2], &[]]).back_to(1).play(&[&[3], &[]]);
    assert_eq!(log.take(), [1, 2, 1, 3]);
}

#[test]
fn a_whole_checkpoint_takes_presentations_readers_back_too() {
    let mut host = Host::new();
    host.play(&[&[1]]).draw();
    host.play(&[&[2]]);
    let whole = host.world.checkpoint().unwrap();
    for _ in 0..2 {
        host.now = 2;
        assert_eq!(host.play(&[&[3]]).draw(), [vec![(1, 2), (2, 3)], vec![]]);
        host.world.restore(&whole).unwrap();
    }
}

#[test]
fn a_disabled_or_skipped_reader_gets_no_backlog_and_no_cancellation_of_what_it_never_had() {
    let switches: [fn(&mut World, bool); 2] = [
        |world, on| world.set_system_enabled("speaker", on).unwrap(),
        |world, on| match on {
            true => _ = world.remove_resource::<Muted>(),
            false => _ = world.insert_resource(Muted),
        },
    ];
    for switch in switches {
        let mut host = Host::new();
        host.play(&[&[1]]).draw();
        switch(&mut host.world, false);
        assert_eq!(host.play(&[&[2, 3]]).draw(), SILENCE);
        switch(&mut host.world, true);
        assert_eq!(host.draw(), SILENCE);
        assert_eq!(host.back_to(0).play(&[&[], &[2, 4]]).draw(), [[(1, 4)], [(0, 1)]]);

        switch(&mut host.world, false);
        host.back_to(1).play(&[&[5]]).draw();
        switch(&mut host.world, true);
        assert_eq!(host.draw(), SILENCE);
    }
}

#[test]
fn a_reader_past_the_capacity_misses_the_oldest_and_has_none_of_those_cancelled() {
    let mut host = Host::new();
    host.world.set_strict(false);
    host.world.set_event_capacity::<Ping>(4);
    let mut cursor = EventCursor::<Ping>::new(&mut host.world);
    host.play(&[&[1, 2, 3], &[4, 5, 6]]);
    assert_eq!(pings(&mut cursor, &host.world), [3, 4, 5, 6]);
    assert_eq!(cursor.reader(&host.world).unwrap().take_missed(), 2);
    host.world.set_event_capacity::<Ping>(100);
    host.back_to(0).play(&[&[]]);
    assert_eq!(hear(&mut cursor.reader(&host.world).unwrap()), [vec![], vec![(0, 3)]]);
}

/// The most events that are alive in 300 steps, each of which makes one and is then made afresh.
fn most_events_held(host: impl Fn(&mut World, &mut Vec<Checkpoint>), reads: bool) -> usize {
    let (mut world, ledger, mut kept) = (lenient_world(), Ledger::default(), Vec::new());
    let (mut cursor, mut before) = (EventCursor::<Token>::new(&mut world), Checkpoint::scoped());
    let held = (0..300).map(|step| {
        world.set_step(step);
        host(&mut world, &mut kept);
        world.checkpoint_into(&mut before).unwrap();
        for _ in 0..2 {
            world.restore(&before).unwrap();
            world.send(ledger.token());
            world.publish_events().unwrap();
            if reads {
                assert_eq!(cursor.reader(&world).unwrap().read().count(), 1);
            }
        }
        ledger.live()
    });
    held.max().unwrap()
}

#[test]
fn a_reader_remembers_only_what_a_restore_could_undo_and_no_more_than_the_capacity() {
    let keep_first = |world: &mut World, kept: &mut Vec<Checkpoint>| {
        kept.extend((world.step() == 0).then(|| scoped(world)));
    };
    assert!(most_events_held(|_, _| {}, true) < 10);
    assert!(most_events_held(keep_first, true) > 300);
    let confirming = |world: &mut World, kept: &mut _| {
        keep_first(world, kept);
        world.step().checked_sub(1).into_iter().for_each(|step| world.confirm_step(step));
    };
    assert!(most_events_held(confirming, true) < 10);
    let limited = |world: &mut World, kept: &mut _| {
        keep_first(world, kept);
        world.set_event_capacity::<Token>(8);
    };
    assert!(most_events_held(limited, true) < 40 && most_events_held(limited, false) < 40);
}
