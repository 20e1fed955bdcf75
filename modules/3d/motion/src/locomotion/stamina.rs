//! The pool that efforts draw on.

use serde::{Deserialize, Serialize};
use warpweft_ecs::Component;
use warpweft_options::options;

use crate::BodyTuning;

/// What a [`Body`](crate::Body) has left for efforts. By default it is a full pool of 100.
#[options]
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stamina {
    /// What is left.
    pub value: f32,
    /// The size of the pool.
    pub capacity: f32,
    /// Seconds since the last effort.
    rested: f32,
}

impl Stamina {
    /// A full pool.
    pub const fn new(capacity: f32) -> Self {
        Self { value: capacity, capacity, rested: 0.0 }
    }

    /// Whether none is missing.
    pub fn is_full(&self) -> bool {
        self.value >= self.capacity
    }

    /// Takes some, or all that is left, and puts off the refill.
    pub fn spend(&mut self, amount: f32) {
        if amount > 0.0 {
            (self.value, self.rested) = ((self.value - amount).max(0.0), 0.0);
        }
    }

    pub(super) fn rest(&mut self, tuning: &BodyTuning, seconds: f32) {
        if self.rested >= tuning.refill_delay {
            self.value = (self.value + tuning.refill_rate * seconds).min(self.capacity);
        } else {
            self.rested += seconds;
        }
    }
}

impl Default for Stamina {
    fn default() -> Self {
        Self::new(100.0)
    }
}
