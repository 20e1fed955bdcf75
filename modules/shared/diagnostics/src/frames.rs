//! How long the latest frames took.

use std::collections::VecDeque;
use std::time::Duration;

const MOST_FRAMES: usize = 100_000;

/// The times of the latest frames: by default 600, of which those over 50 ms are hitches.
#[derive(Clone, Debug)]
pub struct FrameTimes {
    /// Oldest first.
    latest: VecDeque<Duration>,
    /// The same times, shortest first.
    sorted: Vec<Duration>,
    frames: usize,
    hitch: Duration,
}

/// Figures over some frames. With no frames, all are zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FrameSummary {
    /// How many frames they are of.
    pub frames: usize,
    /// Frames a second.
    pub fps: f32,
    /// The 1% low: frames a second, over the slowest hundredth of the frames.
    pub low_fps: f32,
    /// The time that half of the frames were within.
    pub median: Duration,
    /// The time that 95 in 100 were within.
    pub p95: Duration,
    /// The longest time.
    pub worst: Duration,
    /// How many were hitches.
    pub hitches: usize,
}

impl Default for FrameTimes {
    fn default() -> Self {
        let (latest, sorted) = Default::default();
        Self { latest, sorted, frames: 600, hitch: Duration::from_millis(50) }
    }
}

impl FrameTimes {
    /// Sets how many frames are kept, from 1 to 100,000, and forgets those so far.
    #[must_use]
    pub fn with_frames(self, frames: usize) -> Self {
        Self { frames: frames.clamp(1, MOST_FRAMES), hitch: self.hitch, ..Self::default() }
    }

    /// Sets the time past which a frame is a hitch.
    #[must_use]
    pub fn with_hitch(self, hitch: Duration) -> Self {
        Self { hitch, ..self }
    }

    /// Adds a frame, unless it took no time. The first takes the memory for all.
    pub fn push(&mut self, time: Duration) {
        if time.is_zero() {
            return;
        }
        if self.latest.len() == self.frames
            && let Some(oldest) = self.latest.pop_front()
        {
            self.sorted.remove(self.sorted.partition_point(|&other| other < oldest));
        }
        let room = self.frames - self.latest.len();
        self.latest.reserve(room);
        self.sorted.reserve(room);
        self.latest.push_back(time);
        self.sorted.insert(self.sorted.partition_point(|&other| other < time), time);
    }

    /// Forgets every frame, as before a measurement.
    pub fn clear(&mut self) {
        self.latest.clear();
        self.sorted.clear();
    }

    /// Each frame's time, oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Duration> + ExactSizeIterator {
        self.latest.iter().copied()
    }

    /// The figures for those frames. Percentiles go by nearest rank, so each is some frame's time.
    pub fn summary(&self) -> FrameSummary {
        let (times, frames) = (&self.sorted[..], self.sorted.len());
        let Some(&worst) = times.last() else { return FrameSummary::default() };
        let within = |percent: usize| times[(frames * percent).div_ceil(100) - 1];
        FrameSummary {
            frames,
            fps: rate(times),
            low_fps: rate(&times[frames - frames.div_ceil(100)..]),
            median: within(50),
            p95: within(95),
            worst,
            hitches: frames - times.partition_point(|&time| time <= self.hitch),
        }
    }
}

fn rate(times: &[Duration]) -> f32 {
    (times.len() as f64 / times.iter().map(Duration::as_secs_f64).sum::<f64>()) as f32
}
