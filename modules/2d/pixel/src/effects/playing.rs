//! Effects that last for a time. Each is drawn from its age alone, and so alike at any frame rate.

use warpweft_runtime::math::clamp;

/// The longest that an effect lasts, in seconds.
pub(super) const LONGEST: f32 = 3600.0;

/// How many whole beats there have been. A sum of frame times that falls a hair short counts as there.
pub(super) fn beats(seconds: f64, per_second: f32) -> u64 {
    (seconds * f64::from(per_second) + 1e-3) as u64
}

#[derive(Clone, Debug)]
pub(super) struct Timed<T> {
    pub(super) effect: T,
    /// How many were started before it.
    pub(super) serial: u64,
    pub(super) age: f64,
    pub(super) seconds: f32,
}

/// Oldest first.
#[derive(Clone, Debug)]
pub(super) struct Playing<T> {
    all: Vec<Timed<T>>,
    started: u64,
}

impl<T> Default for Playing<T> {
    fn default() -> Self {
        Self { all: Vec::new(), started: 0 }
    }
}

impl<T> Playing<T> {
    /// Starts one, and ends the oldest if there are then more than `most`.
    pub(super) fn start(&mut self, effect: T, seconds: f32, most: usize) {
        let seconds = clamp(seconds, 0.0, LONGEST);
        self.all.push(Timed { effect, serial: self.started, age: 0.0, seconds });
        self.started += 1;
        self.all.drain(..self.all.len().saturating_sub(most));
    }

    /// Ages them, and hands over those that are over.
    pub(super) fn advance(&mut self, seconds: f32, retire: impl FnMut(T)) {
        let is_over = |timed: &mut Timed<T>| {
            timed.age += f64::from(seconds);
            timed.age + 1e-4 >= f64::from(timed.seconds)
        };
        self.all.extract_if(.., is_over).map(|timed| timed.effect).for_each(retire);
    }

    pub(super) fn started(&self) -> u64 {
        self.started
    }

    pub(super) fn all(&self) -> &[Timed<T>] {
        &self.all
    }
}
