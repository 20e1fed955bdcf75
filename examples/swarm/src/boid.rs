//! What a boid is made of.

use serde::{Deserialize, Serialize};
use warpweft::prelude::*;

use crate::stamina::Stamina;
use crate::{Mood, Position, Velocity};

/// The flock that a boid belongs to, for life. Only boids have one.
#[derive(Component, Inspect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[component(immutable)]
pub enum Flock {
    /// The orange flock.
    Ember,
    /// The green flock.
    Jade,
    /// The blue flock.
    Frost,
}

impl Flock {
    /// Every flock, in the order of arrays that hold a value for each.
    pub const ALL: [Self; 3] = [Self::Ember, Self::Jade, Self::Frost];

    /// Deals numbers out to the flocks.
    pub(crate) fn in_turn(number: u32) -> Self {
        Self::ALL[number as usize % Self::ALL.len()]
    }
}

/// The colour in which to draw a boid, as sRGB.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tint(pub [u8; 3]);

impl Tint {
    /// The flock's colour, which pales with fear.
    pub fn of(flock: Flock, mood: Mood) -> Self {
        let colour = match flock {
            Flock::Ember => [255, 120, 40],
            Flock::Jade => [50, 230, 130],
            Flock::Frost => [70, 140, 255],
        };
        match mood {
            Mood::Calm => Self(colour),
            Mood::Afraid => Self(colour.map(|channel| channel / 2 + 128)),
        }
    }
}

/// The components that every boid has.
#[derive(Bundle)]
pub(crate) struct Boid {
    flock: Flock,
    position: Position,
    velocity: Velocity,
    stamina: Stamina,
    mood: Mood,
    tint: Tint,
}

impl Boid {
    pub(crate) fn new(
        flock: Flock,
        position: Position,
        velocity: Velocity,
        stamina: Stamina,
    ) -> Self {
        let mood = Mood::Calm;
        Self { flock, position, velocity, stamina, mood, tint: Tint::of(flock, mood) }
    }
}
