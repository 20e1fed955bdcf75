//! Showing one body between its snapshots.

use std::collections::VecDeque;
use std::time::Duration;

use crate::Replica;
use crate::client::Smoothing;
use crate::rules::distance;

/// Over a second and a half of snapshots.
const SAMPLES: usize = 32;

/// The latest samples of one body.
#[derive(Clone, Debug)]
pub struct Interpolation<B> {
    smoothing: Smoothing,
    samples: VecDeque<(Duration, B)>,
}

impl<B: Replica> Interpolation<B> {
    /// No samples yet.
    pub fn new(smoothing: Smoothing) -> Self {
        Self { smoothing, samples: VecDeque::with_capacity(SAMPLES) }
    }

    /// Adds a sample. One that is no later than the last is ignored.
    pub fn push(&mut self, time: Duration, body: B) {
        if self.samples.back().is_none_or(|(last, _)| time > *last) {
            self.samples.drain(..self.samples.len().saturating_sub(SAMPLES - 1));
            self.samples.push_back((time, body));
        }
    }

    /// The body at a time, if there is a sample. Before the oldest it waits there. After the latest it
    /// goes on for [a while](Smoothing::extrapolation), and then stops.
    pub fn at(&self, time: Duration) -> Option<B> {
        let passed = self.samples.partition_point(|(sampled, _)| *sampled <= time);
        if passed == 0 || self.samples.len() == 1 {
            return self.samples.front().map(|(_, body)| body.clone());
        }
        let later = passed.min(self.samples.len() - 1);
        let ((start, from), (end, to)) = (&self.samples[later - 1], &self.samples[later]);
        if distance(from.position(), to.position()) >= self.smoothing.snap {
            return Some(if time < *end { from } else { to }.clone());
        }
        let time = time.min(end.saturating_add(self.smoothing.extrapolation));
        Some(from.blend(to, (time - *start).div_duration_f64(*end - *start)))
    }

    pub(super) fn clear(&mut self) {
        self.samples.clear();
    }
}
