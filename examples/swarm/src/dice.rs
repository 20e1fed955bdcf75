//! Randomness that threads can share.
//!
//! One generator that every boid drew from would give results that depend on who came first. Here
//! a roll is a hash of the seed, the step, who rolls and what for.

use glam::Vec2;
use warpweft_ecs::prelude::*;

/// The seed, stirred once a step.
#[derive(Resource, Clone, Copy)]
pub(crate) struct Dice(pub(crate) u64);

/// Keeps the rolls that one entity makes in one step independent.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Setup,
    Steering,
    Breeding,
    Hatching,
    Hunting,
    Blast,
}

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Rolls(seed).next())
    }

    /// The rolls of any numbered thing.
    pub(crate) fn rolls(self, number: u64, purpose: Purpose) -> Rolls {
        Rolls(self.0 ^ number ^ ((purpose as u64) << 56))
    }

    /// The rolls of one entity.
    pub(crate) fn of(self, entity: Entity, purpose: Purpose) -> Rolls {
        self.rolls(entity.index().into(), purpose)
    }
}

pub(crate) fn shake_dice(mut dice: ResMut<Dice>) {
    *dice = Dice::new(dice.0);
}

/// A short stream of random numbers, by the SplitMix64 algorithm.
pub(crate) struct Rolls(u64);

impl Rolls {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        bits ^ (bits >> 31)
    }

    /// From 0 up to 1.
    pub(crate) fn fraction(&mut self) -> f32 {
        fraction_of(self.next())
    }

    /// A point in the square from -0.5 to 0.5.
    pub(crate) fn offset(&mut self) -> Vec2 {
        let bits = self.next();
        Vec2::new(fraction_of(bits), fraction_of(bits << 32)) - 0.5
    }

    /// A vector of length 1.
    pub(crate) fn direction(&mut self) -> Vec2 {
        self.offset().normalize_or(Vec2::X)
    }

    /// Whether something that happens `per_second` does so in a step of `dt` seconds.
    pub(crate) fn happens(&mut self, per_second: f32, dt: f32) -> bool {
        self.fraction() < per_second * dt
    }
}

/// The top 24 bits, which is all that an `f32` holds.
fn fraction_of(bits: u64) -> f32 {
    (bits >> 40) as f32 / (1 << 24) as f32
}
