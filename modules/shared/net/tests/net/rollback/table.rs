//! A small game, and a table of peers that play it in simulated time.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use warpweft_backend_api::{Datagrams, Network};
use warpweft_ecs::prelude::*;
use warpweft_headless::{Headless, MemoryNetwork};
use warpweft_net::link::{Conditions, Link};
use warpweft_net::rollback::{MatchStatus, Participant, PeerDriver, RollbackOptions, SessionState};
use warpweft_runtime::{
    Driver, Engine, Failures, FixedTime, Scene, Setup, StepInputs, Steps, When,
};

pub(super) const FRAME: f32 = 1.0 / 60.0;
/// Adds nothing to the game.
pub(super) const PLAIN: fn(&mut Setup<'_>) = |_| {};

/// It depends on every input so far, and on their order.
#[derive(Component, Clone)]
pub(super) struct Runner {
    pub(super) place: usize,
    pub(super) trail: u64,
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) struct Moved {
    pub(super) place: usize,
    pub(super) by: u8,
    pub(super) step: u64,
}

/// The confirmed events.
#[derive(Resource, Default)]
#[resource(left_out)]
pub(super) struct Seen(pub(super) Vec<Moved>);

/// What the bus has told.
#[derive(Default)]
pub(super) struct Told(pub(super) Vec<MatchStatus>);

/// What a player presses during a step. It changes often enough to spoil most guesses.
pub(super) fn pressed(step: u64, place: usize) -> u8 {
    (1 + step / (3 + place as u64)) as u8 % 5
}

pub(super) fn script(
    steps: &mut Steps<'_>,
    place: usize,
) -> Result<u8, Box<dyn std::error::Error + Send + Sync>> {
    Ok(pressed(steps.world().step(), place))
}

fn run(
    mut runners: Query<&mut Runner>,
    inputs: Res<StepInputs<u8>>,
    time: Res<FixedTime>,
    mut moves: EventWriter<Moved>,
) {
    for Runner { place, trail } in &mut runners {
        let by = inputs[*place];
        *trail = trail.wrapping_mul(31).wrapping_add(by.into());
        if by > 0 {
            moves.send(Moved { place: *place, by, step: time.steps() });
        }
    }
}

struct Race<F> {
    players: usize,
    driver: Option<F>,
    extra: fn(&mut Setup<'_>),
}

impl<F: FnOnce() -> Box<dyn Driver> + Send + Sync + 'static> Scene for Race<F> {
    fn name(&self) -> &'static str {
        "race"
    }

    fn driver(&mut self) -> Option<Box<dyn Driver>> {
        self.driver.take().map(|make| make())
    }

    fn load(&mut self, setup: &mut Setup<'_>) -> SystemResult {
        (0..self.players).for_each(|place| _ = setup.world().spawn(Runner { place, trail: 0 }));
        setup.world().insert_resource(Seen::default());
        setup.add_system(When::Fixed, run);
        setup.add_system(When::Update, |mut moves: EventReader<Moved>, mut seen: ResMut<Seen>| {
            seen.0.extend(moves.read_confirmed());
        });
        setup.services().insert(Told::default());
        setup.services().on(|status: &MatchStatus, services| {
            services.get_mut::<Told>().map(|told| told.0.push(status.clone()))
        });
        (self.extra)(setup);
        Ok(())
    }
}

pub(super) fn race<D: Driver>(
    players: usize,
    extra: fn(&mut Setup<'_>),
    driver: impl FnOnce() -> D + Send + Sync + 'static,
) -> Engine {
    let driver = Some(move || Box::new(driver()) as Box<dyn Driver>);
    let game = Engine::builder("race").with_scene(Race { players, driver, extra });
    game.start(Headless::new().devices()).unwrap()
}

/// The game as it goes with no network and no guess.
pub(super) fn straight(players: usize, input_delay: u64, steps: u64) -> Engine {
    let drive = move |steps: &mut Steps<'_>| {
        let step = steps.world().step();
        let input = |place| step.checked_sub(input_delay).map_or(0, |step| pressed(step, place));
        steps.run(&(0..players).map(input).collect::<Vec<_>>())?;
        steps.world().confirm_step(step);
        Ok(())
    };
    let mut engine = race(players, |_| {}, move || drive);
    (0..steps).for_each(|_| engine.frame(FRAME));
    engine
}

pub(super) fn state(engine: &Engine) -> &SessionState {
    engine.world().unwrap().resource().unwrap()
}

pub(super) fn seen(engine: &Engine) -> &[Moved] {
    &engine.world().unwrap().resource::<Seen>().unwrap().0
}

pub(super) fn failures(engine: &Engine) -> u64 {
    engine.services().get::<Failures>().unwrap().total()
}

pub(super) fn address(place: usize) -> SocketAddr {
    SocketAddr::from(([127, 0, 0, 1], 7000 + place as u16))
}

pub(super) fn delay(milliseconds: u64) -> Conditions {
    Conditions::default().with_delay(Duration::from_millis(milliseconds))
}

/// May change each datagram that the first peer sends.
type Meddler = Arc<Mutex<Box<dyn FnMut(&mut Vec<u8>) + Send>>>;

struct Meddled(Box<dyn Datagrams>, Meddler);

impl Datagrams for Meddled {
    fn address(&self) -> SocketAddr {
        self.0.address()
    }

    fn send(&mut self, to: SocketAddr, datagram: &[u8]) {
        let mut datagram = datagram.to_vec();
        self.1.lock().unwrap()(&mut datagram);
        self.0.send(to, &datagram);
    }

    fn receive(&mut self) -> Option<(SocketAddr, &[u8])> {
        self.0.receive()
    }
}

/// The first peer is behind the link, and the others reach each other at once.
pub(super) struct Table {
    pub(super) peers: Vec<Engine>,
    pub(super) network: MemoryNetwork,
    pub(super) link: Link,
    meddler: Meddler,
    now: Duration,
}

impl Table {
    pub(super) fn new(players: usize, options: RollbackOptions, conditions: Conditions) -> Self {
        Self::of(&vec![(options, PLAIN); players], conditions)
    }

    pub(super) fn of(
        seats: &[(RollbackOptions, fn(&mut Setup<'_>))],
        conditions: Conditions,
    ) -> Self {
        let network = MemoryNetwork::new();
        let link = Link::new(Arc::new(network.clone()), 7);
        link.set_conditions(conditions);
        let meddler: Meddler = Arc::new(Mutex::new(Box::new(|_| {})));
        let peers = seats.iter().enumerate().map(|(place, &(options, extra))| {
            let socket = match place {
                0 => Box::new(Meddled(link.bind(address(0)).unwrap(), meddler.clone())),
                _ => network.bind(address(place)).unwrap(),
            };
            let mut players: Vec<_> =
                (0..seats.len()).map(address).map(Participant::Remote).collect();
            players[place] = Participant::Local;
            race(seats.len(), extra, move || {
                PeerDriver::new(socket, &players, options, script).unwrap()
            })
        });
        Self { peers: peers.collect(), network, link, meddler, now: Duration::ZERO }
    }

    pub(super) fn meddle(&self, meddler: impl FnMut(&mut Vec<u8>) + Send + 'static) {
        *self.meddler.lock().unwrap() = Box::new(meddler);
    }

    /// Plays frames on some of the peers, while the rest hang.
    pub(super) fn play_on(&mut self, places: &[usize], frames: u32) {
        for _ in 0..frames {
            self.now += Duration::from_secs_f32(FRAME);
            self.link.set_time(self.now);
            places.iter().for_each(|&place| self.peers[place].frame(FRAME));
        }
    }

    pub(super) fn play(&mut self, frames: u32) {
        self.play_on(&Vec::from_iter(0..self.peers.len()), frames);
    }

    pub(super) fn play_until(&mut self, is_done: impl Fn(&Engine) -> bool) {
        for _ in 0..5000 {
            self.play(1);
            if self.peers.iter().all(&is_done) {
                return;
            }
        }
        panic!("it never ended: {:#?}", Vec::from_iter(self.peers.iter().map(state)));
    }

    pub(super) fn finish(&mut self) {
        self.play_until(|peer| state(peer).status.is_over());
    }

    pub(super) fn step(&self, place: usize) -> u64 {
        self.peers[place].world().unwrap().step()
    }
}
