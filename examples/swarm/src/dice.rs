//! Randomness that threads can share.
//!
//! One generator that every boid drew from would give results that depend on who came first. Here
//! each step, purpose and entity has a stream of its own.

use warpweft::prelude::*;

/// A parameter made of two others.
#[derive(SystemParam)]
pub(crate) struct Dice<'w> {
    random: Res<'w, Random>,
    time: Res<'w, FixedTime>,
}

/// Keeps the rolls that one entity makes in one step independent.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Steering,
    Breeding,
    Hatching,
    Hunting,
    Blast,
}

impl Dice<'_> {
    pub(crate) fn rolls(&self, purpose: Purpose) -> Rolls {
        Rolls(self.random.stream(self.time.steps()).stream(purpose as u64))
    }
}

/// The rolls of one step, for one purpose.
pub(crate) struct Rolls(Random);

impl Rolls {
    #[inline]
    pub(crate) fn of(&self, entity: Entity) -> Random {
        self.0.stream(entity.index().into())
    }

    /// A point in the square from -0.5 to 0.5.
    #[inline]
    pub(crate) fn offset(&self, entity: Entity) -> Vec2 {
        // Every boid asks in every step, and one draw has bits enough for both.
        let bits = self.of(entity).bits();
        vec2(f32::from(bits as u16), f32::from((bits >> 16) as u16)) / 65536.0 - 0.5
    }
}
