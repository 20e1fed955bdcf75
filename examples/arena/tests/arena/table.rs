//! A server and bare clients, on a network in memory and a clock of the test's.

use std::sync::Arc;
use std::time::Duration;

use arena::news::{News, Round};
use arena::rules::{Thing, point};
use arena::server::Server;
use warpweft::headless::MemoryNetwork;
use warpweft::net::client::{Client, ClientEvent};
use warpweft::net::link::Link;
use warpweft::net::movement::MoveInput;
use warpweft::net::{Hello, Wire};
use warpweft::prelude::*;

pub(crate) const STILL: [i8; 2] = [0, 0];

pub(crate) struct Table {
    pub(crate) server: Server,
    pub(crate) seats: Vec<Seat>,
    network: Arc<MemoryNetwork>,
    now: Duration,
}

pub(crate) struct Seat {
    pub(crate) client: Client,
    pub(crate) link: Link,
    /// Sent in every step.
    pub(crate) input: MoveInput,
    pub(crate) news: Vec<News>,
    pub(crate) shots_seen: usize,
}

impl Table {
    pub(crate) fn new(bots: u8, names: &[&str]) -> Self {
        let network = Arc::new(MemoryNetwork::new());
        let server = Server::new(&*network, "127.0.0.1:0".parse().unwrap(), 1).unwrap();
        let server = server.with_bots(network.clone(), "room", bots, 1);
        let mut table = Self { server, seats: Vec::new(), network, now: Duration::ZERO };
        names.iter().for_each(|name| table.join(name));
        table
    }

    pub(crate) fn join(&mut self, name: &str) {
        let link = Link::new(self.network.clone(), 1);
        let client =
            Client::new(Arc::new(link.clone()), &self.server.url(), Hello::new("room", name));
        let input = MoveInput::default();
        self.seats.push(Seat { client, link, input, news: Vec::new(), shots_seen: 0 });
        self.run(20);
    }

    pub(crate) fn run(&mut self, steps: u32) {
        for _ in 0..steps {
            self.now += Duration::from_nanos(16_666_667);
            for seat in &mut self.seats {
                seat.link.set_time(self.now);
                seat.client.update(self.now);
                for event in seat.client.events() {
                    match event {
                        ClientEvent::Message(it) => seat.news.push(News::from_bytes(it).unwrap()),
                        ClientEvent::Arrived { id: ..0, .. } => seat.shots_seen += 1,
                        _ => {}
                    }
                }
                seat.client.step(seat.input);
            }
            self.server.update(self.now);
        }
        let stats = self.server.host().stats();
        assert_eq!((stats.strikes, stats.failures), (0, 0));
    }

    /// Returns how many steps it took.
    pub(crate) fn run_until(&mut self, most: u32, is_done: impl Fn(&Self) -> bool) -> u32 {
        let done = (1..=most).find(|_| {
            self.run(1);
            is_done(self)
        });
        done.expect("it should have happened by now")
    }

    /// Up or down, and then across.
    pub(crate) fn walk(&mut self, seat: usize, to: Vec2) {
        for axis in [1, 0] {
            let left = |table: &Self| (to - table.predicted(seat))[axis];
            let mut axes = STILL;
            axes[axis] = left(self).signum() as i8;
            self.seats[seat].input = MoveInput::new(axes, 0.0, 0);
            self.run_until(600, |table| left(table).abs() < 1.5);
        }
        self.seats[seat].input = MoveInput::default();
        self.run(12);
    }

    pub(crate) fn predicted(&self, seat: usize) -> Vec2 {
        point(self.seats[seat].client.prediction().unwrap().state().position)
    }

    /// A fighter, as the first seat sees it.
    pub(crate) fn seen(&self, seat: usize) -> Thing {
        let id = self.seats[seat].client.id();
        self.seats[0].client.bodies().find(|(body, _)| Some(body.id) == id).unwrap().0.into()
    }

    pub(crate) fn round(&self) -> Round {
        self.server.host().rooms().next().unwrap().1.referee().round()
    }
}
