//! The limits that a client cannot get round, and that an honest one does not meet.

use std::time::Duration;

use warpweft_net::client::*;
use warpweft_net::server::*;
use warpweft_net::*;

use crate::fixtures::*;

#[test]
fn the_defaults_are_the_manuals() {
    let HostOptions { version, room, max_rooms, max_connections, max_backlog, drain, .. } =
        Default::default();
    assert_eq!((version, max_rooms, max_connections, max_backlog), (0, 64, 1000, 256 << 10));
    assert_eq!(
        (room.max_players, room.interest_radius, drain),
        (32, 1024.0, Duration::from_secs(25))
    );
}

#[test]
fn the_longest_hello_and_the_longest_message_are_taken() {
    let (mut rig, name) = (Rig::new(), "n".repeat(64));
    let mut client = rig.client(Hello::new(&name, &name).with_ticket([0; 2048]));
    rig.run(6, &mut [&mut client]);
    client.send(&"e".repeat(4091)).unwrap();
    rig.run(1, &mut [&mut client]);
    assert!(client.events().any(|it| matches!(it, ClientEvent::Message(it) if it.len() == 4095)));
}

#[test]
fn all_that_the_longest_stall_gathers_is_forgiven_and_is_read_a_little_each_tick() {
    let mut rig = Rig::new();
    let (mut raw, _) = rig.raw_player("x", 0);
    for _ in 0..590 {
        rig.run(1, &mut []);
        raw.read();
    }
    (0..990).for_each(|time| raw.send(&ping(time)));
    let pongs = [(); 40].map(|()| {
        rig.run(1, &mut []);
        raw.read().0.iter().filter(|message| message[0] == 0x83).count()
    });
    assert_eq!((pongs.iter().sum(), pongs[0], rig.host.stats().strikes), (990, 32, 0));
}

#[test]
fn a_player_keeps_its_strikes_when_it_resumes() {
    for bad in [vec![9], vec![4; 16_385]] {
        let (mut rig, mut token) = (Rig::new(), 0);
        for strikes in 1..=20 {
            let (mut raw, welcome) = rig.raw_player("x", token);
            token = welcome.token;
            raw.send(&bad);
            rig.run(1, &mut []);
            let stats = rig.host.stats();
            assert_eq!((stats.strikes, stats.players), (strikes, usize::from(strikes < 20)));
        }
    }
}

#[test]
fn strikes_from_before_hello_count_after_it() {
    let mut rig = Rig::new();
    let mut raw = rig.raw();
    (0..19).for_each(|_| raw.send(&[9]));
    raw.send(&hello(0, "x", ""));
    raw.send(&[9]);
    rig.run(2, &mut []);
    assert_eq!((raw.close_code(), rig.host.stats().players), (Some(4003), 0));
}

#[test]
fn resuming_does_not_renew_the_allowance_of_messages() {
    let (mut rig, mut token) = (Rig::new(), 0);
    let ends = [(); 2].map(|()| {
        let (mut raw, welcome) = rig.raw_player("x", token);
        token = welcome.token;
        (1..700).for_each(|number| raw.send(&inputs(number, 1, walk(0, 0))));
        rig.run(30, &mut []);
        raw.close_code()
    });
    assert_eq!(ends, [None, Some(4003)]);
}

#[test]
fn resuming_earns_no_steps() {
    let (mut rig, mut token) = (Rig::new(), 0);
    for _ in 0..50 {
        let (mut raw, welcome) = rig.raw_player("x", token);
        token = welcome.token;
        raw.send(&inputs(1, 30, walk(1, 0)));
        rig.run(5, &mut []);
        let steps = rig.state("x", 1).unwrap().position[0] - START[0];
        assert!(steps > 0.0 && steps <= rig.host.stats().ticks as f64);
    }
}

#[test]
fn a_client_that_is_behind_in_reading_is_given_ten_seconds() {
    let mut rig = Rig::new();
    let (mut raw, _) = rig.raw_player("x", 0);
    (0..2).for_each(|_| raw.send(&order(&"e".repeat(4000))));
    let is_away = |rig: &Rig| rig.host.rooms().all(|(_, room)| room.players()[0].is_away());
    let ticks = (1..).find(|&tick| {
        raw.send(&inputs(tick, 1, walk(0, 0)));
        rig.run(1, &mut []);
        is_away(&rig)
    });
    assert_eq!((ticks, raw.close_code()), (Some(601), Some(4100)));
}

#[test]
fn a_welcome_that_can_never_be_sent_is_the_hosts_failure_and_holds_no_seat() {
    let mut rig = Rig::with(HostOptions::default().with_max_backlog(1000));
    let client = rig.join("x", "");
    assert_eq!(client.error().unwrap().to_string(), "the room has too much to send (code 1011)");
    assert_eq!((rig.host.stats().failures, rig.host.stats().players), (1, 0));
}

#[test]
fn a_label_is_cut_to_what_a_client_takes() {
    let Rig { network, host, url, now } = Rig::new();
    let host = host.with_admission(|hello| {
        hello.name = "n".repeat(2000);
        Ok(())
    });
    let mut rig = Rig { network, host, url, now };
    let mut client = rig.join("x", "");
    rig.run(6, &mut [&mut client]);
    assert_eq!(Vec::from_iter(client.bodies().map(|(_, label)| label.len())), [1024]);
}
