//! Bots. Each is a whole client with no engine: update it, look at what it sees, and give it an input.

pub(crate) mod tactics;

use std::sync::Arc;
use std::time::Duration;

use warpweft::backend::Network;
use warpweft::net::client::Client;
use warpweft::net::movement::MoveInput;
use warpweft::net::{Cadence, Hello};
use warpweft::prelude::*;

use self::tactics::{Plan, THINK_EVERY};
use crate::rules::{FIRE, RELOAD};

const NAMES: [&str; 12] = [
    "Pixel", "Vesper", "Juno", "Mako", "Tansy", "Rook", "Zinc", "Nova", "Birch", "Quill", "Okra",
    "Dart",
];

/// A player that is a program.
pub struct Bot {
    client: Client,
    dice: Random,
    plan: Plan,
    blaster: Cadence,
    steps: u32,
}

impl Bot {
    /// One that connects in its first step. Its `number` gives it a name and a temper.
    pub fn new(network: Arc<dyn Network>, url: &str, room: &str, number: u8, seed: u64) -> Self {
        let index = usize::from(number);
        let name = match (NAMES[index % NAMES.len()], index / NAMES.len()) {
            (name, 0) => name.into(),
            (name, lap) => format!("{name} {}", lap + 1),
        };
        Self {
            client: Client::new(network, url, Hello::new(room, &name)),
            dice: Random::new(seed).named("bots").stream(number.into()),
            plan: Plan::default(),
            // Slower than the rules allow, to give people a chance.
            blaster: Cadence::new(RELOAD * 7 / 4, Duration::ZERO),
            // They do not all think in the same step.
            steps: number.into(),
        }
    }

    /// Plays one step.
    pub fn play(&mut self, now: Duration) {
        self.client.update(now);
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(THINK_EVERY) {
            self.plan = tactics::plan(&self.client, &self.dice, self.steps).unwrap_or_default();
        }
        let fire = if self.plan.fires && self.blaster.allow(now) { FIRE } else { 0 };
        let dash = if self.plan.dashes { MoveInput::DASH } else { 0 };
        self.client.step(MoveInput::new(
            self.plan.axes,
            self.plan.aim.to_angle().into(),
            fire | dash,
        ));
    }
}
