//! A client's connection, against a host that is there, gone or wrong.

use std::sync::Arc;
use std::time::Duration;

use warpweft_backend_api::{Network, NetworkError, PlatformEvent, SocketLimits, SocketListener};
use warpweft_ecs::{SyncTest, prelude::*};
use warpweft_headless::MemoryNetwork;
use warpweft_net::client::*;
use warpweft_net::movement::*;
use warpweft_net::server::Referee;
use warpweft_net::*;
use warpweft_runtime::{Services, Setup};

use crate::fixtures::*;

/// A server that does only what a test tells it to.
struct Puppet {
    listener: Box<dyn SocketListener>,
    client: Client,
    now: Duration,
}

impl Puppet {
    fn new() -> Self {
        let network = MemoryNetwork::new();
        let listener = network.listen(([127, 0, 0, 1], 0).into(), SocketLimits::default()).unwrap();
        let url = format!("ws://{}", listener.address());
        Self {
            listener,
            client: Client::new(Arc::new(network), &url, Hello::new("x", "Jo")),
            now: ms(0),
        }
    }

    fn run(&mut self, milliseconds: u64) {
        for _ in 0..milliseconds / 10 {
            self.now += ms(10);
            self.client.update(self.now);
        }
    }

    /// Waits for the client, checks its token, and gives it the token 7.
    fn welcome(&mut self, token: u128) -> Raw {
        let mut raw = loop {
            self.run(10);
            if let Some(socket) = self.listener.accept() {
                break Raw(socket);
            }
        };
        self.run(10);
        assert_eq!(raw.read().0, [hello(token, "x", "Jo")]);
        let (rules, state) = (Field::new().rules().clone().with_speed(120.0), MoveState::at(START));
        raw.send(&Welcome { kind: 0x81, id: 3, token: 7, resumed: false, rules, state }.to_bytes());
        self.run(10);
        assert_eq!((self.client.status(), self.client.id()), (ClientStatus::Playing, Some(3)));
        raw
    }

    /// How long the client goes on playing.
    fn patience(&mut self) -> Duration {
        let start = self.now;
        while self.client.status() == ClientStatus::Playing {
            self.run(10);
        }
        assert_eq!(self.client.error(), Some(&NetworkError::TimedOut.into()));
        self.now - start
    }

    fn wait(&self) -> Duration {
        let ClientStatus::Waiting { until } = self.client.status() else {
            panic!("it is not waiting")
        };
        until - self.now
    }
}

fn snapshot(time: u64, arrivals: &[i32], departures: &[i32]) -> Vec<u8> {
    let arrivals = arrivals.iter().map(|&id| Arrival { id, label: String::new() }).collect();
    let (state, departures, bodies) = (MoveState::at(START), departures.into(), Vec::new());
    Snapshot {
        kind: 0x82,
        tick: 1,
        time,
        applied: 0,
        state,
        origin: [0; 2],
        arrivals,
        departures,
        bodies,
    }
    .to_bytes()
}

#[test]
fn it_moves_by_the_welcomes_parameters_and_stops_two_seconds_ahead() {
    let mut puppet = Puppet::new();
    assert!(!puppet.client.step(walk(1, 0)) && puppet.client.send(&1u8).is_err());
    let mut raw = puppet.welcome(0);
    assert_eq!((0..200).filter(|_| puppet.client.step(walk(1, 0))).count(), 120);
    assert_eq!(puppet.client.prediction().unwrap().position(0.5), [340.0, 100.0]);
    assert_eq!(raw.read().0[1..], Vec::from_iter((1..=120).map(|it| inputs(it, 1, walk(1, 0)))));
    assert_eq!(puppet.client.send(&vec![0u8; 4092]), Err(NetworkError::TooLarge { limit: 4096 }));
}

#[test]
fn it_pings_once_a_second_and_gives_a_silent_host_five() {
    let mut puppet = Puppet::new();
    let mut raw = puppet.welcome(0);
    assert_eq!(puppet.patience(), ms(5010));
    assert_eq!(raw.read().0, [0, 1, 2, 3, 4, 5].map(|second| ping(30_000 + second * 1_000_000)));
    puppet.welcome(7);
}

#[test]
fn it_backs_off_from_a_quarter_of_a_second_to_ten_and_afresh_after_a_snapshot() {
    let (mut puppet, mut waits) = (Puppet::new(), Vec::new());
    while waits.len() < 8 {
        drop(puppet.listener.accept());
        puppet.run(10);
        if puppet.client.events().any(|event| matches!(event, ClientEvent::Disconnected(_))) {
            waits.push(puppet.wait().as_millis());
        }
    }
    assert_eq!(waits, [250, 500, 1000, 2000, 4000, 8000, 10_000, 10_000]);
    assert!(puppet.now > ms(25_750) && puppet.now < ms(26_000));

    let probed = puppet.now;
    puppet.client.probe();
    drop(puppet.welcome(0));
    puppet.run(10);
    assert_eq!((puppet.wait(), puppet.now - probed), (ms(10_000), ms(40)));

    puppet.welcome(7).send(&snapshot(5, &[], &[]));
    puppet.run(10);
    assert_eq!(puppet.wait(), ms(250));
}

#[test]
fn a_host_that_never_answers_is_given_ten_seconds() {
    let mut puppet = Puppet::new();
    puppet.run(10_010);
    assert_eq!(puppet.client.status(), ClientStatus::Connecting);
    puppet.run(10);
    assert_eq!(puppet.wait(), ms(250));
}

#[test]
fn a_probe_is_answered_only_by_its_own_pong() {
    let pong = |echo: u64| [vec![0x83], echo.to_bytes(), 900_000u64.to_bytes()].concat();
    for (echo, patience) in [(30_000, 2000), (40_000, 5020)] {
        let mut puppet = Puppet::new();
        let mut raw = puppet.welcome(0);
        puppet.client.probe();
        puppet.run(10);
        assert_eq!(raw.read().0, [ping(30_000), ping(40_000)]);
        raw.send(&pong(echo));
        assert!(puppet.patience().abs_diff(ms(patience)) <= ms(10));
    }
}

#[test]
fn a_bad_address_or_hello_stops_it_with_the_cause() {
    let rig = Rig::new();
    let network = Arc::new(rig.network.clone());
    let clients = [
        (Client::new(network, "ftp://127.0.0.1", Hello::new("", "")), "ftp://"),
        (rig.client(Hello::new(&"r".repeat(65), "")), "room's name"),
        (rig.client(Hello::new("", "").with_ticket([0; 2049])), "ticket"),
    ];
    for (mut client, cause) in clients {
        client.update(ms(0));
        assert_eq!(client.status(), ClientStatus::Stopped);
        assert!(client.error().unwrap().to_string().contains(cause));
    }
}

#[test]
fn a_host_that_breaks_the_protocol_stops_it_and_is_told_that_it_has_left() {
    let too_many = Vec::from_iter(2..9000);
    let bad = [vec![], vec![0x99], snapshot(9, &[], &[])[..20].into(), snapshot(5, &[], &[])];
    let lists = [snapshot(9, &[1], &[]), snapshot(9, &[], &[2]), snapshot(9, &too_many, &[])];
    let mut wordy = Snapshot::from_bytes(&snapshot(9, &[2], &[])).unwrap();
    wordy.arrivals[0].label = "l".repeat(1025);
    for message in bad.iter().chain(&lists).chain([&wordy.to_bytes()]) {
        let mut puppet = Puppet::new();
        let mut raw = puppet.welcome(0);
        [&snapshot(5, &[1], &[]), message].into_iter().for_each(|message| raw.send(message));
        puppet.run(1000);
        assert!(matches!(puppet.client.error(), Some(ClientError::Protocol(_))));
        assert_eq!((puppet.client.status(), raw.close_code()), (ClientStatus::Stopped, Some(1000)));
    }
}

#[test]
fn of_the_snapshots_that_a_long_frame_gathers_only_the_last_corrects_the_player() {
    let mut puppet = Puppet::new();
    let mut raw = puppet.welcome(0);
    for (time, x) in [(1, 900.0), (2, 110.0)] {
        let plain = Snapshot::from_bytes(&snapshot(time, &[], &[])).unwrap();
        raw.send(&Snapshot { state: MoveState::at([x, 100.0]), ..plain }.to_bytes());
    }
    puppet.run(10);
    let prediction = puppet.client.prediction().unwrap();
    assert_eq!((prediction.state().position, prediction.position(1.0)), ([110.0, 100.0], START));
}

#[test]
fn a_crowd_can_give_way_to_another_in_one_snapshot() {
    let mut rig = Rig::new();
    let (mut client, (mut other, _)) = (rig.join("x", ""), rig.raw_player("x", 0));
    let mut ids_after = |text| {
        other.send(&order(text));
        for _ in 0..15 {
            rig.run(1, &mut [&mut client]);
            other.read();
        }
        Vec::from_iter(client.bodies().map(|(body, _)| body.id))
    };
    assert_eq!(ids_after("crowd 9000"), Vec::from_iter((-13_094..-9000).chain(1..=2)));
    assert_eq!(ids_after("crowd 0"), Vec::from_iter((-4094..0).chain(1..=2)));
}

#[test]
fn messages_come_at_once_and_bodies_a_tenth_of_a_second_behind() {
    let mut rig = Rig::new();
    let mut client = rig.join("x", "Jo");
    rig.run(9, &mut [&mut client]);
    let mut told = Vec::new();
    for (tick, order) in ["hi", "", "drop", "", "", "tidy"].into_iter().chain([""; 20]).enumerate()
    {
        if !order.is_empty() {
            client.send(&String::from(order)).unwrap();
        }
        rig.run(1, &mut [&mut client]);
        told.extend(client.events().map(|event| (tick, format!("{event:?}"))));
        assert_eq!(client.body(-1).is_some(), told.len() == 2);
    }
    let [(0, message), (8..=11, arrived), (11..=14, departed)] = &told[..] else {
        panic!("{told:?}")
    };
    assert_eq!(message, "Message([0, 0, 0, 2, 104, 105])");
    assert_eq!([arrived, departed], ["Arrived { id: -1, label: [] }", "Departed { id: -1 }"]);
}

#[test]
fn the_module_runs_a_client_beside_a_bare_world_that_passes_the_sync_test() -> SystemResult {
    let (mut world, mut schedule, mut services) = (World::new(), Schedule::new(), Services::new());
    schedule.add_phase("all");
    Setup::new(&mut world, &mut schedule, &mut services, |_| "all").add(<NetModule>::default())?;
    let (mut rig, mut test) = (Rig::new(), SyncTest::new(3));
    services.begin_frame(0.0, &[]);
    services.insert(rig.client(Hello::new("x", "")));
    // A long frame, and time away, count in full.
    for (frame, seconds) in [0.02, 0.02, 0.02, 0.02, 0.02, 2.0, 3.0, 0.02].into_iter().enumerate() {
        let resumed = [PlatformEvent::Resumed { away: ms(3000) }];
        rig.now += Duration::from_secs_f32(seconds);
        services.begin_frame(seconds, if frame == 6 { &resumed } else { &[] });
        test.advance(&mut world, |world| schedule.run(world))?;
        services.end_frame();
        rig.host.update(rig.now);
    }
    let client = services.get::<Client>()?;
    assert_eq!(client.status(), ClientStatus::Playing);
    assert!(client.round_trip().unwrap().abs_diff(ms(20)) < ms(1), "it probed as it resumed");
    assert!(client.server_time().unwrap().abs_diff(rig.now) < ms(11));
    Ok(())
}
