//! How connections end on real sockets, where a careless close loses its last words.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use warpweft_backend_api::{Close, Network, SocketEvent, SocketLimits};
use warpweft_native_network::NativeNetwork;
use warpweft_net::client::*;
use warpweft_net::server::*;
use warpweft_net::*;

use crate::fixtures::*;

/// A host on loopback. Its clock stands still unless it is told to tick.
struct Loopback {
    network: Arc<NativeNetwork>,
    host: Host<Field>,
    now: Duration,
}

impl Loopback {
    fn new(options: HostOptions) -> Self {
        let network = Arc::new(NativeNetwork::new());
        let open = |name: &str| (name != "nowhere").then(Field::new);
        let host = Host::new(&*network, ([127, 0, 0, 1], 0).into(), options, open).unwrap();
        Self { network, host, now: Duration::ZERO }
    }

    fn tick(&mut self) {
        self.now += STEP;
        self.host.update(self.now);
    }

    /// The clock never outruns real time, so a slow machine is not taken for a silent client.
    fn until<T>(&mut self, mut outcome: impl FnMut(&mut Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(outcome) = outcome(self) {
                return outcome;
            }
            assert!(start.elapsed() < Duration::from_secs(60), "it should have happened by now");
            self.tick();
            std::thread::sleep(STEP);
        }
    }

    fn url(&self) -> String {
        format!("ws://{}", self.host.address())
    }

    /// Returns once it is playing or has been turned away.
    fn join(&mut self, hello: Hello) -> Client {
        let mut client = Client::new(self.network.clone(), &self.url(), hello);
        self.until(|rig| {
            client.update(rig.now);
            (client.status() != ClientStatus::Connecting).then_some(())
        });
        client
    }

    fn raw(&mut self) -> Raw {
        let mut socket = self.network.connect(&self.url(), SocketLimits::default()).unwrap();
        self.until(|_| socket.receive().map(|event| assert_eq!(event, SocketEvent::Opened)));
        Raw(socket)
    }

    fn raw_player(&mut self, token: u128) -> (Raw, u128) {
        let mut raw = self.raw();
        raw.send(&hello(token, "x", ""));
        let welcome = self.until(|_| raw.read().0.into_iter().next());
        (raw, Welcome::from_bytes(&welcome).unwrap().token)
    }

    fn end_of(&mut self, client: &mut Client) -> String {
        self.until(|rig| {
            let error = client.error().map(ClientError::to_string);
            client.update(rig.now);
            error
        })
    }

    fn close_of(&mut self, raw: &mut Raw) -> Close {
        self.until(|_| raw.read().1)
    }
}

#[test]
fn each_refusal_arrives_with_its_reason() {
    let room = RoomOptions::default().with_max_players(1);
    let mut rig = Loopback::new(HostOptions::default().with_room(room).with_max_connections(2));
    let _first = rig.join(Hello::new("x", ""));
    let mut refusal = |hello| rig.join(hello).error().unwrap().to_string();
    assert_eq!(refusal(Hello::new("x", "")), "the room is full (code 4002)");
    assert_eq!(refusal(Hello::new("nowhere", "")), "there is no such room (code 4001)");
    assert!(refusal(Hello::new("y", "").with_version(2)).ends_with("and not 2 (code 4000)"));

    let (mut silent, _second) = (rig.raw(), rig.join(Hello::new("y", "")));
    assert_eq!(rig.close_of(&mut silent).code, 1013);
    let third = rig.join(Hello::new("z", ""));
    assert_eq!(third.error().unwrap().to_string(), "the host has too many connections (code 1013)");
}

#[test]
fn a_kick_a_failure_and_a_drain_arrive_with_their_reasons() {
    let mut rig = Loopback::new(HostOptions::default().with_drain(Duration::ZERO));
    for (order, end) in
        [("kick out", "out (code 4005)"), ("in x", "the room has failed (code 1011)")]
    {
        let mut client = rig.join(Hello::new("x", ""));
        client.send(&String::from(order)).unwrap();
        assert_eq!(rig.end_of(&mut client), end);
    }
    let mut client = rig.join(Hello::new("x", ""));
    rig.host.drain();
    assert_eq!(rig.end_of(&mut client), "the host is shutting down (code 1012)");
    rig.until(|rig| rig.host.is_drained().then_some(()));
}

#[test]
fn one_that_is_replaced_floods_says_too_much_or_is_silent_is_told_so() {
    let mut rig = Loopback::new(HostOptions::default());
    let (mut old, token) = rig.raw_player(0);
    let (mut flooder, _) = rig.raw_player(token);
    assert_eq!(rig.close_of(&mut old).code, 4004);
    (0..5000).for_each(|time| flooder.send(&ping(time)));
    let close = rig.close_of(&mut flooder);
    assert_eq!(close, Close::new(4003, "20 bad messages; the last: too many messages"));

    let (mut wordy, _) = rig.raw_player(0);
    wordy.send(&[4; 16_385]);
    assert_eq!(rig.close_of(&mut wordy).code, 1009);

    let (mut silent, _) = rig.raw_player(0);
    rig.now += ms(10_000);
    assert_eq!(rig.close_of(&mut silent), Close::new(4101, "the client has gone silent"));
}

/// With snapshots unread, dropping a socket resets it, and the host's next write fails.
#[test]
#[cfg(target_os = "linux")]
fn a_dropped_client_frees_its_seat_even_between_the_hosts_read_and_its_write() {
    let Loopback { network, host, now } = Loopback::new(HostOptions::default());
    let leaver = Arc::new(Mutex::new(None::<Client>));
    let in_hook = leaver.clone();
    let host = host.with_admission(move |_| {
        drop(in_hook.lock().unwrap().take());
        Ok(())
    });
    let mut rig = Loopback { network, host, now };
    let (mut client, mut next) = (rig.join(Hello::new("x", "")), rig.raw());
    (0..6).for_each(|_| rig.tick());
    client.send(&String::from("something to answer")).unwrap();
    *leaver.lock().unwrap() = Some(client);
    next.send(&hello(0, "nowhere", ""));
    rig.until(|rig| (rig.host.stats().rooms == 0 || rig.now > ms(5000)).then_some(()));
    assert_eq!(rig.host.stats().players, 0);
}
