//! Timers: alone, in a list, and as a world's own.

mod list;
mod timers;

use serde::{Deserialize, Serialize};
use warpweft_ecs::Inspect;

pub use list::{TimerId, TimerList};
pub(crate) use timers::fire;
pub use timers::{FixedTimers, Timers};

use crate::{SLACK, length};

/// The most times that a timer fires in one tick. Any more are dropped.
const MOST_FIRINGS: u32 = 256;

/// A countdown. It can be a field of a component, or go in a [`TimerList`].
///
/// A length that is negative or not a number counts as zero.
#[derive(Clone, Copy, Debug, PartialEq, Inspect, Serialize, Deserialize)]
pub struct Timer {
    length: f64,
    elapsed: f64,
    repeats: bool,
    in_real_time: bool,
    is_paused: bool,
    /// Since it was started, or restarted.
    has_fired: bool,
}

impl Timer {
    /// A timer that fires once.
    pub fn once(seconds: f32) -> Self {
        Self {
            length: length(seconds),
            elapsed: 0.0,
            repeats: false,
            in_real_time: false,
            is_paused: false,
            has_fired: false,
        }
    }

    /// A timer that fires again and again, with no drift. With a length of zero, it fires once a
    /// tick.
    pub fn repeating(seconds: f32) -> Self {
        Self { repeats: true, ..Self::once(seconds) }
    }

    /// Sets whether a list gives it real time, which is neither paused nor scaled.
    #[must_use]
    pub fn with_real_time(self, real_time: bool) -> Self {
        Self { in_real_time: real_time, ..self }
    }

    /// Lets time pass, and returns how many times it fires, which is at most 256.
    pub fn tick(&mut self, seconds: f32) -> u32 {
        if self.is_paused || self.is_finished() {
            return 0;
        }
        self.elapsed += length(seconds);
        if self.elapsed + SLACK < self.length {
            return 0;
        }
        self.has_fired = true;
        if !self.repeats || self.length == 0.0 {
            self.elapsed = self.length;
            return 1;
        }
        let firings = ((self.elapsed + SLACK) / self.length).floor();
        // After an enormous tick, rounding alone can leave many lengths over, or owing.
        self.elapsed = (self.elapsed - firings * self.length).max(-SLACK).min(self.length);
        (firings as u32).min(MOST_FIRINGS)
    }

    /// The seconds until it next fires.
    pub fn remaining(&self) -> f32 {
        (self.length - self.elapsed) as f32
    }

    /// How much of its length has passed, from 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.length > 0.0 { (self.elapsed / self.length).clamp(0.0, 1.0) as f32 } else { 1.0 }
    }

    /// Whether it fires once, and has.
    pub fn is_finished(&self) -> bool {
        self.has_fired && !self.repeats
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Stops time for it, or starts it again.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    /// Counts from the start again.
    pub fn restart(&mut self) {
        (self.elapsed, self.has_fired) = (0.0, false);
    }
}
