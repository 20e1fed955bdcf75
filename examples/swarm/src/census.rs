//! Keeping count from events, with no walk over the boids.

use warpweft::prelude::*;

use crate::breeding::Egg;
use crate::{Flock, Tired};

/// A boid has been despawned. Each system that reads this sees it once.
#[derive(Event, Clone, Copy)]
pub(crate) struct Died {
    pub(crate) flock: Flock,
    pub(crate) cause: Cause,
}

#[derive(Inspect, Clone, Copy)]
pub(crate) enum Cause {
    EatenBy(Entity),
    Blast,
}

/// The size of each flock at the end of the last step.
#[derive(Resource, Clone, Debug)]
pub struct Census {
    alive: [u32; 3],
    usual: [u32; 3],
}

impl Census {
    /// For boids that were dealt out by [`Flock::in_turn`].
    pub(crate) fn new(boids: u32) -> Self {
        let usual = [0, 1, 2].map(|flock| boids / 3 + u32::from(flock < boids % 3));
        Self { alive: usual, usual }
    }

    /// How many boids a flock has.
    pub fn alive(&self, flock: Flock) -> u32 {
        self.alive[flock as usize]
    }

    /// How many it started with.
    pub fn usual(&self, flock: Flock) -> u32 {
        self.usual[flock as usize]
    }

    pub(crate) fn usual_total(&self) -> u32 {
        self.usual.iter().sum()
    }

    /// How many boids a flock lacks, for each that it has.
    pub(crate) fn shortfall(&self, flock: Flock) -> f32 {
        self.usual(flock).saturating_sub(self.alive(flock)) as f32 / self.alive(flock).max(1) as f32
    }

    /// Nothing kills from a flock that is down to half its size, or to a handful.
    pub(crate) fn is_endangered(&self, flock: Flock) -> bool {
        self.alive(flock) <= (self.usual(flock) / 2).max(16)
    }

    /// The room that a system keeps for commands, so that a burst of them allocates nothing.
    pub(crate) fn busiest_step(&self) -> usize {
        self.usual_total() as usize / 8 + 256
    }
}

/// What has happened since the start.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Boids that have hatched.
    pub born: u64,
    /// Boids that predators have caught.
    pub eaten: u64,
    /// Boids that clicks have killed.
    pub blasted: u64,
    /// Clicks in the sky.
    pub clicks: u64,
    /// Times that a boid has taken fright.
    pub frightened: u64,
    /// Times that a boid has run out of stamina.
    pub tired: u64,
}

impl Tally {
    /// Each count with its name.
    pub fn named(self) -> [(&'static str, u64); 6] {
        let Self { born, eaten, blasted, clicks, frightened, tired } = self;
        [
            ("born", born),
            ("eaten", eaten),
            ("blasted", blasted),
            ("clicks", clicks),
            ("frightened", frightened),
            ("tired", tired),
        ]
    }
}

/// These events were sent in three earlier phases. They wait until every reader has seen them.
pub(crate) fn count_births_and_deaths(
    mut eggs: EventReader<Egg>,
    mut deaths: EventReader<Died>,
    mut census: ResMut<Census>,
    mut tally: ResMut<Tally>,
) {
    for egg in eggs.read() {
        census.alive[egg.flock as usize] += 1;
        tally.born += 1;
    }
    for death in deaths.read() {
        census.alive[death.flock as usize] -= 1;
        match death.cause {
            Cause::EatenBy(_) => tally.eaten += 1,
            Cause::Blast => tally.blasted += 1,
        }
    }
}

/// `Added` matches the boids that have gained the tag since this system last ran.
pub(crate) fn count_tired(newly_tired: Query<(), Added<Tired>>, mut tally: ResMut<Tally>) {
    tally.tired += newly_tired.count() as u64;
}
