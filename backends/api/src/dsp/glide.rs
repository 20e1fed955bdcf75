//! A value on its way to another.

use std::time::Duration;

/// A value that moves in a straight line, as every fade does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glide {
    target: f32,
    /// How far it moves in a second.
    pace: f64,
    seconds_left: f64,
}

impl Glide {
    /// One that rests at `value`.
    pub const fn new(value: f32) -> Self {
        Self { target: value, pace: 0.0, seconds_left: 0.0 }
    }

    /// Sets off from where it is, to arrive after `time`.
    pub fn go_to(&mut self, target: f32, time: Duration) {
        let (distance, seconds_left) = (f64::from(target - self.value()), time.as_secs_f64());
        let pace = if time.is_zero() { 0.0 } else { distance / seconds_left };
        *self = Self { target, pace, seconds_left };
    }

    /// Lets time pass.
    #[inline]
    pub fn advance(&mut self, seconds: f64) {
        self.seconds_left = (self.seconds_left - seconds).max(0.0);
    }

    /// Where it is.
    #[inline]
    pub fn value(&self) -> f32 {
        self.target - (self.pace * self.seconds_left) as f32
    }

    /// Whether it has arrived.
    #[inline]
    pub fn is_at_rest(&self) -> bool {
        self.seconds_left == 0.0
    }
}
