//! A host, against clients that behave and clients that do not.

use warpweft_backend_api::{HttpRequest, Network};
use warpweft_net::client::*;
use warpweft_net::movement::*;
use warpweft_net::server::*;
use warpweft_net::*;

use crate::fixtures::*;

#[test]
fn the_manuals_hello_is_welcomed_with_the_rules_and_a_ping_is_answered() {
    let manual = include_str!("../../../../../docs/protocol.md");
    let hex = manual.lines().find(|line| line.starts_with("01 0001")).unwrap().replace(' ', "");
    let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
    let mut rig = Rig::new();
    let mut raw = rig.raw();
    raw.send(&Vec::from_iter((0..hex.len()).step_by(2).map(byte)));
    rig.run(1, &mut []);
    let Welcome { kind, id, token, resumed, rules, state } =
        Welcome::from_bytes(&raw.read().0[0]).unwrap();
    assert_eq!((kind, id, resumed, state), (0x81, 1, false, MoveState::at(START)));
    assert!(token != 0 && rules == *Field::new().rules());
    let (name, room) = rig.host.rooms().next().unwrap();
    assert_eq!((name, room.players()[0].name()), ("a", "Jo"));

    raw.send(&ping(77));
    rig.run(1, &mut []);
    assert_eq!(raw.read().0[0], [vec![0x83], 77u64.to_bytes(), 33_333u64.to_bytes()].concat());
}

#[test]
fn rooms_share_nothing_and_close_when_they_are_empty() {
    let mut rig = Rig::new();
    let [mut a, mut b, mut c] =
        [("x", "a"), ("x", "b"), ("y", "c")].map(|(room, name)| rig.join(room, name));
    rig.run(20, &mut [&mut a, &mut b, &mut c]);
    assert_eq!([&a, &b, &c].map(|client| client.bodies().count()), [2, 2, 1]);
    drop(c);
    b.leave();
    rig.run(20, &mut [&mut a, &mut b]);
    let HostStats { rooms, players, connections, strikes, .. } = rig.host.stats();
    assert_eq!((rooms, players, connections, strikes, a.bodies().count()), (1, 1, 1, 0, 1));
    assert_eq!((b.status(), b.error()), (ClientStatus::Stopped, Some(&ClientError::Left)));
}

#[test]
fn the_admission_hook_may_refuse_or_rename() {
    let Rig { network, host, url, now } = Rig::new();
    let host = host.with_admission(|hello| {
        assert_ne!(hello.ticket, b"panic");
        hello.name = "{verified}".into();
        if hello.ticket == b"paid" { Ok(()) } else { Err("buy a ticket".into()) }
    });
    let mut rig = Rig { network, host, url, now };
    let [mut paid, mut unpaid, mut odd] =
        ["paid", "", "panic"].map(|ticket| rig.client(Hello::new("x", "boss").with_ticket(ticket)));
    rig.run(12, &mut [&mut paid, &mut unpaid, &mut odd]);
    assert_eq!(paid.bodies().map(|(_, label)| label).collect::<Vec<_>>(), [b"{verified}"]);
    assert_eq!(unpaid.error().unwrap().to_string(), "buy a ticket (code 4001)");
    assert_eq!((unpaid.status(), code(&odd)), (ClientStatus::Stopped, Some(1011)));
    odd.set_ticket("paid");
    rig.run(30, &mut [&mut odd]);
    assert_eq!(odd.status(), ClientStatus::Playing);
}

#[test]
fn each_refusal_has_its_code_and_only_a_busy_host_is_tried_again() {
    let room = RoomOptions::default().with_max_players(1);
    let mut rig =
        Rig::with(HostOptions::default().with_room(room).with_max_rooms(2).with_max_connections(3));
    let mut newer = rig.client(Hello::new("x", "").with_version(1));
    rig.run(6, &mut [&mut newer]);
    let clients = ["x", "x", "nowhere", "y", "z"].map(|room| rig.join(room, ""));
    assert_eq!(clients.each_ref().map(code), [None, Some(4002), Some(4001), None, Some(1013)]);
    assert_eq!(
        (code(&newer), newer.status(), clients[1].status()),
        (Some(4000), ClientStatus::Stopped, ClientStatus::Stopped)
    );
    assert!(matches!(clients[4].status(), ClientStatus::Waiting { .. }));

    let mut raw = rig.raw();
    raw.send(&[1, 0, 2]);
    rig.run(1, &mut []);
    assert!(raw.read().1.is_some_and(|it| it.code == 4000 && it.reason.contains("version 1")));
}

#[test]
fn silent_connections_give_way_to_players_and_players_to_nobody() {
    let mut rig = Rig::with(HostOptions::default().with_max_connections(2));
    let _silent = [(); 5].map(|()| rig.raw());
    assert_eq!(rig.host.stats().connections, 2);
    let clients = [(); 3].map(|()| rig.join("x", ""));
    assert_eq!(clients.each_ref().map(code), [None, None, Some(1013)]);
}

#[test]
fn twenty_strikes_disconnect_before_hello_and_after() {
    let long_name = hello(0, "x", &"n".repeat(65));
    let oversized = order(&"e".repeat(4092));
    let before = [vec![], ping(1), inputs(1, 1, walk(1, 0)), long_name, oversized.clone()];
    let after = [vec![0x81], vec![3, 0], inputs(0, 1, walk(1, 0)), hello(0, "x", ""), oversized];
    for (is_seated, bad) in [(false, before), (true, after)] {
        let mut rig = Rig::new();
        let mut raw = if is_seated { rig.raw_player("x", 0).0 } else { rig.raw() };
        bad.iter().cycle().take(19).for_each(|message| raw.send(message));
        rig.run(2, &mut []);
        assert_eq!((raw.close_code(), rig.host.stats().strikes), (None, 19));
        raw.send(&bad[4]);
        rig.run(1, &mut []);
        let close = raw.read().1.unwrap();
        assert_eq!((close.code, rig.host.stats().players), (4003, 0));
        assert!(close.reason.contains("over 4096 bytes"), "{}", close.reason);
    }
}

#[test]
fn a_burst_is_forgiven_and_a_flood_is_not() {
    let mut rig = Rig::new();
    let (mut raw, _) = rig.raw_player("x", 0);
    (0..250).for_each(|time| raw.send(&ping(time)));
    for tick in 0..600 {
        (0..1 + tick % 2).for_each(|time| raw.send(&ping(time)));
        rig.run(1, &mut []);
        assert_eq!((raw.close_code(), rig.host.stats().strikes), (None, 0));
    }
    (0..10_000).for_each(|time| raw.send(&ping(time)));
    rig.run(40, &mut []);
    assert_eq!((raw.close_code(), rig.host.stats().strikes), (Some(4003), 20));
}

#[test]
fn a_message_past_the_hard_limit_ends_the_connection() {
    let mut rig = Rig::new();
    let (mut raw, _) = rig.raw_player("x", 0);
    raw.send(&vec![4; 16_385]);
    rig.run(1, &mut []);
    assert_eq!((raw.close_code(), rig.host.stats().connections), (Some(1009), 0));
}

#[test]
fn silence_ends_a_connection_after_five_seconds_before_hello_and_ten_after() {
    let mut rig = Rig::new();
    let mut both = [rig.raw(), rig.raw_player("x", 0).0];
    let mut closed = Vec::new();
    for tick in 0..700 {
        rig.run(1, &mut []);
        closed.extend(
            both.iter_mut().filter_map(Raw::close_code).map(|code| ((tick + 30) / 60, code)),
        );
    }
    assert_eq!(closed, [(5, 4101), (10, 4101)]);
    assert_eq!((rig.host.stats().connections, rig.host.stats().players), (0, 1));
}

/// All that an honest player is sent, in a room with one who sends `message` and never reads.
fn seen_beside(message: impl Fn(u32) -> Vec<Vec<u8>>) -> (Vec<(u32, u32, MoveState)>, Option<u16>) {
    let mut rig = Rig::new();
    let [mut honest, mut other] = [(); 2].map(|()| rig.raw_player("x", 0).0);
    let mut seen = Vec::new();
    for tick in 1..900 {
        honest.send(&inputs(tick, 1, walk(1, 1)));
        message(tick).iter().for_each(|message| _ = other.0.send(message));
        rig.run(1, &mut []);
        let snapshots = honest.read().0.into_iter().map(|it| Snapshot::from_bytes(&it).unwrap());
        seen.extend(snapshots.map(|it| (it.tick, it.applied, it.state)));
    }
    assert_eq!((rig.host.stats().connections, rig.host.stats().late_ticks), (1, 0));
    let (unread, close) = other.read();
    assert!(unread.concat().len() <= HostOptions::default().max_backlog);
    (seen, close.map(|close| close.code))
}

#[test]
fn a_client_that_never_reads_or_that_floods_changes_nothing_for_the_rest() {
    let (usual, _) = seen_beside(|_| vec![]);
    assert_eq!(usual.len(), 300);
    assert_eq!(seen_beside(|tick| vec![inputs(tick, 1, walk(0, 1))]), (usual.clone(), Some(4100)));
    assert_eq!(seen_beside(|_| vec![order(&"e".repeat(4000))]), (usual.clone(), Some(4100)));
    assert_eq!(seen_beside(|_| vec![ping(0); 500]), (usual, Some(4003)));
}

#[test]
fn a_token_resumes_its_own_body_alone_and_ends_the_old_connection() {
    let mut rig = Rig::new();
    let (mut old, first) = rig.raw_player("x", 0);
    old.send(&inputs(1, 3, walk(1, 0)));
    rig.run(5, &mut []);
    for (room, token) in [("x", first.token ^ 1), ("y", first.token)] {
        let (_, wrong) = rig.raw_player(room, token);
        assert!(!wrong.resumed && wrong.token != first.token && wrong.state.position == START);
    }
    assert_eq!(old.close_code(), None);

    let (mut new, again) = rig.raw_player("x", first.token);
    assert_eq!((again.id, again.resumed, again.state.position[0]), (first.id, true, 103.0));
    _ = old.0.send(&inputs(9, 9, walk(1, 0)));
    new.send(&inputs(1, 1, walk(0, 1)));
    rig.run(90, &mut []);
    assert_eq!(
        (old.close_code(), rig.state("x", 1).unwrap().position),
        (Some(4004), [103.0, 101.0])
    );
    assert!(!rig.host.rooms().next().unwrap().1.players()[0].is_away());
}

#[test]
fn a_late_hello_on_an_older_connection_leaves_the_live_one_playing() {
    let mut rig = Rig::new();
    let (_, first) = rig.raw_player("x", 0);
    let mut slow = rig.raw();
    let (mut live, _) = rig.raw_player("x", first.token);
    live.send(&inputs(1, 1, walk(1, 0)));
    slow.send(&hello(first.token, "x", "raw"));
    rig.run(5, &mut []);
    live.send(&inputs(2, 1, walk(1, 0)));
    rig.run(5, &mut []);
    assert_eq!((slow.close_code(), live.close_code()), (Some(4004), None));
    assert_eq!((rig.state("x", 1).unwrap().position[0], rig.host.stats().players), (102.0, 1));
}

#[test]
fn a_referee_that_panics_as_it_is_dropped_takes_no_other_room_with_it() {
    for (ending, failures) in [("kick out", 1), ("panic", 2)] {
        let mut rig = Rig::new();
        let mut other = rig.join("y", "");
        let (mut culprit, _) = rig.raw_player("x", 0);
        culprit.send(&order("fragile"));
        culprit.send(&order(ending));
        rig.run(9, &mut [&mut other]);
        let stats = rig.host.stats();
        assert_eq!(
            (other.status(), stats.rooms, stats.failures),
            (ClientStatus::Playing, 1, failures)
        );
    }
}

#[test]
fn a_kicked_player_is_told_why() {
    let mut rig = Rig::new();
    let mut client = rig.join("x", "");
    client.send(&String::from("kick for fun")).unwrap();
    rig.run(60, &mut [&mut client]);
    assert_eq!(client.error().unwrap().to_string(), "for fun (code 4005)");
    assert_eq!((client.status(), rig.host.stats().rooms), (ClientStatus::Stopped, 0));
}

#[test]
fn a_room_that_fails_takes_no_other_with_it() {
    for error in ["panic", "in step, panic", "in step, an error", "in joining"] {
        let mut rig = Rig::new();
        let [mut culprit, mut mate, mut other] = ["x", "x", "y"].map(|room| rig.join(room, ""));
        match error {
            "in joining" => drop(rig.join("x", "trouble")),
            _ => culprit.send(&String::from(error)).unwrap(),
        }
        rig.run(3, &mut [&mut culprit, &mut mate, &mut other]);
        assert_eq!([&culprit, &mate, &other].map(code), [Some(1011), Some(1011), None], "{error}");
        rig.run(30, &mut [&mut mate]);
        assert_eq!((mate.status(), rig.host.stats().failures), (ClientStatus::Playing, 1));
    }
}

#[test]
fn a_drain_fails_the_health_check_keeps_newcomers_out_and_ends_in_time() {
    let mut rig = Rig::with(HostOptions::default().with_drain(ms(2000)));
    let health = |rig: &mut Rig| {
        let url = format!("http://{}/health", rig.host.address());
        let mut response = rig.network.request(HttpRequest::new("GET", &url));
        rig.run(1, &mut []);
        response.poll().unwrap().unwrap().status
    };
    let (dropped, welcome) = rig.raw_player("x", 0);
    assert_eq!(health(&mut rig), 200);
    rig.host.drain();
    drop(dropped);
    assert_eq!((health(&mut rig), code(&rig.join("x", ""))), (503, Some(1012)));
    let (mut resumed, _) = rig.raw_player("x", welcome.token);
    rig.run(100, &mut []);
    assert_eq!((resumed.close_code(), rig.host.is_drained()), (None, false));
    rig.run(20, &mut []);
    assert_eq!(resumed.close_code(), Some(1012));
    rig.run(1, &mut []);
    assert!(rig.host.is_drained());
}

#[test]
fn serving_ends_as_soon_as_a_draining_host_is_empty() {
    let mut rig = Rig::with(HostOptions::default().with_drain(std::time::Duration::MAX));
    let mut client = Some(rig.join("x", ""));
    rig.host.serve(|host, _| {
        host.drain();
        client.take_if(|_| host.stats().ticks > 9);
    });
    assert!(client.is_none() && rig.host.stats().players == 0);
}

#[test]
fn a_host_makes_up_five_ticks_at_most_and_counts_the_late_ones() {
    let mut rig = Rig::new();
    let mut update = |time| {
        let next = rig.host.update(ms(time)).as_millis();
        (next, rig.host.stats().ticks, rig.host.stats().late_ticks)
    };
    let expected = [(1016, 1, 0), (1016, 1, 0), (1033, 2, 0), (1066, 4, 1), (2016, 61, 57)];
    assert_eq!([1000, 1016, 1033, 1050, 2000].map(&mut update), expected);
    assert_eq!(update(3_601_000).1, 216_001);
}
