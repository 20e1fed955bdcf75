//! A host with two clients, one of them behind the relay.

use std::sync::Arc;
use std::time::Duration;

use warpweft_ecs::SystemResult;
use warpweft_headless::MemoryNetwork;
use warpweft_net::client::{Client, ClientError, ClientStatus};
use warpweft_net::movement::{MoveInput, MoveState, Movement, NetBody, WallGrid};
use warpweft_net::server::{Host, HostOptions, Player, Referee, Tick};
use warpweft_net::{Hello, Rules, Wire, WireError};

use super::Act;
use super::relay::Relay;

const FRAME: Duration = Duration::from_nanos(16_666_667);
const START: [f64; 2] = [40.0, 40.0];

/// What the damage led to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// Neither end found a fault.
    Unnoticed,
    /// The host did.
    Strikes,
    /// The client did.
    Broken,
}

/// Echoes lists of words, has bodies that come and go, and keeps count of each player's steps.
struct Watcher {
    movement: Movement,
    tick: u32,
    /// By id: the ticks for which it has been here, less its steps.
    credit: Vec<usize>,
}

impl Referee for Watcher {
    type Rules = Movement;

    fn rules(&self) -> &Movement {
        &self.movement
    }

    fn join(&mut self, id: i32, _: &str) -> MoveState {
        self.credit.resize(id as usize + 1, 0);
        MoveState::at(START)
    }

    fn receive(&mut self, player: &mut Player<Movement>, message: &[u8]) -> Result<(), WireError> {
        let words = Vec::<String>::from_bytes(message)?;
        assert_eq!(words.to_bytes(), message);
        player.send(&words);
        Ok(())
    }

    fn step(&mut self, tick: Tick, players: &mut [Player<Movement>]) -> SystemResult {
        self.tick = tick.number;
        for player in players {
            let credit = &mut self.credit[player.id() as usize];
            *credit = (*credit + 1).checked_sub(player.inputs().len()).ok_or("too fast")?;
            let [column, row] = player.state.position.map(|place| (place / 16.0) as i32);
            assert!(!self.movement.grid.is_blocked(column, row));
        }
        Ok(())
    }

    fn bodies(&mut self, players: &[Player<Movement>], bodies: &mut Vec<NetBody>) -> SystemResult {
        let body = |id, position| NetBody { id, position, ..NetBody::default() };
        bodies.extend(players.iter().map(|it| body(it.id(), it.state.position)));
        bodies.extend([1, 2].map(|age| body(-(self.tick as i32 / 6) - age, START)));
        Ok(())
    }
}

fn movement() -> Movement {
    Movement::new(WallGrid::new([6, 5], |column, row| (column, row) == (4, 2)))
}

/// Nothing may panic, no player may gain a step or enter a wall, and the other client must not notice.
pub(super) fn check(acts: &[Act]) -> Outcome {
    let network = MemoryNetwork::new();
    let open = |_: &str| Some(Watcher { movement: movement(), tick: 0, credit: Vec::new() });
    let address = ([127, 0, 0, 1], 0).into();
    // This network's tokens can be guessed, so the client that comes first gets a room to itself.
    let mut rooms = std::iter::once("quiet").chain(std::iter::repeat("noisy"));
    let mut host = Host::new(&network, address, HostOptions::default(), open)
        .unwrap()
        .with_admission(move |hello| {
            hello.room = rooms.next().unwrap().into();
            Ok(())
        });
    let url = format!("ws://{}", host.address());
    let mut relay = Relay::new(&network, &url);
    let client = |url: &str| -> Client {
        Client::new(Arc::new(network.clone()), url, Hello::new("room", "name").with_ticket([7]))
    };
    let (mut bystander, mut subject) = (client(&url), client(&relay.url()));
    let (mut now, mut expected, rules) = (Duration::ZERO, MoveState::at(START), movement());
    while bystander.status() != ClientStatus::Playing {
        now += FRAME;
        bystander.update(now);
        host.update(now);
    }

    let mut frame = 0u32;
    for act in acts {
        match act {
            Act::Wait(_) | Act::Drift => {}
            Act::Damage(way, damage) => relay.damage(*way, damage),
            Act::Inject(way, bytes, times) => {
                (0..=times % 24).for_each(|_| relay.inject(*way, bytes));
            }
            Act::Cut => relay.cut(),
        }
        for _ in 0..act.frames() {
            (now, frame) = (now + FRAME, frame + 1);
            let axes = [frame / 40, frame / 25].map(|phase| (phase % 3) as i8 - 1);
            let input = MoveInput::new(axes, frame.into(), MoveInput::DASH);
            rules.step(&mut expected, &input);
            for client in [&mut bystander, &mut subject] {
                client.update(now);
                client.step(input);
            }
            if frame.is_multiple_of(5) {
                _ = subject.send(&vec![String::from("well"), String::from("met")]);
            }
            relay.pass();
            host.update(now);
            assert_eq!(bystander.prediction().unwrap().state(), &expected);
            assert!(
                subject.bodies().all(|(body, _)| body.position.iter().all(|it| it.is_finite()))
            );
        }
    }
    assert_eq!((host.stats().failures, bystander.status()), (0, ClientStatus::Playing));
    match subject.error() {
        Some(ClientError::Protocol(_)) => Outcome::Broken,
        _ if host.stats().strikes > 0 => Outcome::Strikes,
        _ => Outcome::Unnoticed,
    }
}
