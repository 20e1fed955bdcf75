//! A small game, and a host of it on simulated time.

use std::sync::Arc;
use std::time::Duration;

use warpweft_backend_api::{Close, Network, Socket, SocketEvent, SocketLimits};
use warpweft_ecs::SystemResult;
use warpweft_headless::MemoryNetwork;
use warpweft_net::client::*;
use warpweft_net::movement::*;
use warpweft_net::server::*;
use warpweft_net::*;

pub(crate) const STEP: Duration = Duration::from_nanos(16_666_667);
pub(crate) const START: [f64; 2] = [100.0, 100.0];

pub(crate) const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

pub(crate) fn walk(x: i8, y: i8) -> MoveInput {
    MoveInput::new([x, y], 0.0, 0)
}

pub(crate) fn at(id: i32, x: f64, y: f64) -> NetBody {
    NetBody { id, position: [x, y], ..NetBody::default() }
}

/// An open field with a post in it. Its players' messages are orders.
pub(crate) struct Field {
    movement: Movement,
    pub(crate) things: Vec<NetBody>,
    pub(crate) left: Vec<i32>,
    error: Option<String>,
    is_fragile: bool,
}

impl Drop for Field {
    fn drop(&mut self) {
        assert!(!self.is_fragile, "dropped");
    }
}

impl Field {
    pub(crate) fn new() -> Self {
        let movement = Movement::new(WallGrid::new([1000, 14], |x, y| (x, y) == (9, 8)));
        Self { movement, things: Vec::new(), left: Vec::new(), error: None, is_fragile: false }
    }
}

impl Referee for Field {
    type Rules = Movement;

    fn rules(&self) -> &Movement {
        &self.movement
    }

    fn join(&mut self, _: i32, name: &str) -> MoveState {
        assert_ne!(name, "trouble");
        MoveState::at(START)
    }

    fn leave(&mut self, id: i32) {
        self.left.push(id);
    }

    fn receive(&mut self, player: &mut Player<Movement>, message: &[u8]) -> Result<(), WireError> {
        let order = String::from_bytes(message)?;
        let [x, y] = player.state.position;
        match order.split_once(' ').unwrap_or((&order, "")) {
            ("shove", by) => player.state.position[0] += by.parse::<f64>().unwrap(),
            ("drop", _) => self.things.push(at(-1 - self.things.len() as i32, x, y)),
            ("crowd", skip) => {
                let ids = (1..=5000).map(|id| -id - skip.parse::<i32>().unwrap());
                self.things = ids.map(|id| at(id, x, y)).collect();
            }
            ("fragile", _) => self.is_fragile = true,
            ("tidy", _) => self.things.clear(),
            ("kick", reason) => player.kick(reason),
            ("in", error) => self.error = Some(error.into()),
            ("panic", _) => panic!("ordered to"),
            _ => player.send(&order),
        }
        Ok(())
    }

    fn step(&mut self, _: Tick, _: &mut [Player<Movement>]) -> SystemResult {
        assert_ne!(self.error.as_deref(), Some("step, panic"));
        self.error.take().map_or(Ok(()), |error| Err(error.into()))
    }

    fn bodies(&mut self, players: &[Player<Movement>], bodies: &mut Vec<NetBody>) -> SystemResult {
        bodies.extend(
            players.iter().map(|it| at(it.id(), it.state.position[0], it.state.position[1])),
        );
        bodies.extend(&self.things);
        Ok(())
    }
}

pub(crate) struct Rig {
    pub(crate) network: MemoryNetwork,
    pub(crate) host: Host<Field>,
    pub(crate) url: String,
    pub(crate) now: Duration,
}

impl Rig {
    pub(crate) fn new() -> Self {
        Self::with(HostOptions::default())
    }

    pub(crate) fn with(options: HostOptions) -> Self {
        let network = MemoryNetwork::new();
        let open = |name: &str| (name != "nowhere").then(Field::new);
        let host = Host::new(&network, ([127, 0, 0, 1], 0).into(), options, open).unwrap();
        Self { network, url: format!("ws://{}/any", host.address()), host, now: Duration::ZERO }
    }

    pub(crate) fn client(&self, hello: Hello) -> Client {
        Client::new(Arc::new(self.network.clone()), &self.url, hello)
    }

    /// A client that has had time to get in, or to be refused.
    pub(crate) fn join(&mut self, room: &str, name: &str) -> Client {
        let mut client = self.client(Hello::new(room, name));
        self.run(6, &mut [&mut client]);
        client
    }

    pub(crate) fn run(&mut self, ticks: u32, clients: &mut [&mut Client]) {
        for _ in 0..ticks {
            self.host.update(self.now);
            self.now += STEP;
            clients.iter_mut().for_each(|client| client.update(self.now));
        }
    }

    /// A connection with no client on it.
    pub(crate) fn raw(&mut self) -> Raw {
        let mut socket = self.network.connect(&self.url, SocketLimits::default()).unwrap();
        self.run(1, &mut []);
        assert_eq!(socket.receive(), Some(SocketEvent::Opened));
        Raw(socket)
    }

    pub(crate) fn raw_player(&mut self, room: &str, token: u128) -> (Raw, Welcome) {
        let mut raw = self.raw();
        raw.send(&hello(token, room, "raw"));
        self.run(1, &mut []);
        let welcome = Welcome::from_bytes(&raw.read().0[0]).unwrap();
        (raw, welcome)
    }

    pub(crate) fn state(&self, room: &str, id: i32) -> Option<MoveState> {
        let (_, room) = self.host.rooms().find(|(name, _)| *name == room)?;
        room.players().iter().find(|player| player.id() == id).map(|player| player.state)
    }
}

pub(crate) struct Raw(pub(crate) Box<dyn Socket>);

impl Raw {
    pub(crate) fn send(&mut self, message: &[u8]) {
        self.0.send(message).unwrap();
    }

    pub(crate) fn read(&mut self) -> (Vec<Vec<u8>>, Option<Close>) {
        let mut messages = Vec::new();
        loop {
            match self.0.receive() {
                Some(SocketEvent::Message(message)) => messages.push(message.to_vec()),
                Some(SocketEvent::Closed(close)) => return (messages, Some(close)),
                Some(SocketEvent::Opened) => {}
                _ => return (messages, None),
            }
        }
    }

    pub(crate) fn close_code(&mut self) -> Option<u16> {
        self.read().1.map(|close| close.code)
    }
}

pub(crate) fn hello(token: u128, room: &str, name: &str) -> Vec<u8> {
    [vec![1, 0, 1], token.to_bytes(), Hello::new(room, name).to_bytes()].concat()
}

pub(crate) fn inputs(first: u32, count: u8, input: MoveInput) -> Vec<u8> {
    [vec![2], first.to_bytes(), vec![count], input.to_bytes().repeat(count.into())].concat()
}

pub(crate) fn order(text: &str) -> Vec<u8> {
    [vec![4], text.to_string().to_bytes()].concat()
}

pub(crate) fn ping(time: u64) -> Vec<u8> {
    [vec![3], time.to_bytes()].concat()
}

pub(crate) fn code(client: &Client) -> Option<u16> {
    match client.error()? {
        ClientError::Closed(close) => Some(close.code),
        _ => None,
    }
}

/// The messages as `docs/protocol.md` lays them out.
pub(crate) struct Welcome {
    pub(crate) kind: u8,
    pub(crate) id: i32,
    pub(crate) token: u128,
    pub(crate) resumed: bool,
    pub(crate) rules: Movement,
    pub(crate) state: MoveState,
}

wire!(Welcome { kind, id, token, resumed, rules, state });

pub(crate) struct Snapshot {
    pub(crate) kind: u8,
    pub(crate) tick: u32,
    pub(crate) time: u64,
    pub(crate) applied: u32,
    pub(crate) state: MoveState,
    pub(crate) origin: [i32; 2],
    pub(crate) arrivals: Vec<Arrival>,
    pub(crate) departures: Vec<i32>,
    pub(crate) bodies: Vec<[u8; 16]>,
}

wire!(Snapshot { kind, tick, time, applied, state, origin, arrivals, departures, bodies });

#[derive(Debug, PartialEq)]
pub(crate) struct Arrival {
    pub(crate) id: i32,
    pub(crate) label: String,
}

wire!(Arrival { id, label });
