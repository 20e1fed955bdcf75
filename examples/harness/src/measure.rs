//! What frames cost.

use std::time::{Duration, Instant};

use warpweft::backend::Devices;
use warpweft::runtime::Engine;

use crate::CountingAllocator;

/// Real time, which in a browser must come from the platform.
pub(crate) enum Stopwatch {
    System(Instant),
    Platform { clock: fn() -> Duration, start: Duration },
}

impl Stopwatch {
    pub(crate) fn start(engine: &Engine) -> Self {
        match engine.services().get().map(|it: &Devices| it.platform.stopwatch()) {
            Ok(Some(clock)) => Self::Platform { clock, start: clock() },
            _ => Self::System(Instant::now()),
        }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        match *self {
            Self::System(start) => start.elapsed(),
            Self::Platform { clock, start } => clock() - start,
        }
    }
}

/// The cost of one frame.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    time: Duration,
    allocations: u64,
    heap_bytes: usize,
}

impl Sample {
    pub(crate) fn of(
        allocator: &CountingAllocator,
        engine: &mut Engine,
        frame: impl FnOnce(&mut Engine),
    ) -> Self {
        let (start, before) = (Stopwatch::start(engine), allocator.count());
        frame(engine);
        Self {
            time: start.elapsed(),
            allocations: allocator.count() - before,
            heap_bytes: allocator.bytes(),
        }
    }
}

/// The cost of a run. Unless they say otherwise, all but `total` leave out the warm-up, which is the first quarter.
pub(crate) struct Costs {
    pub(crate) total: Duration,
    pub(crate) frame_p50: Duration,
    pub(crate) frame_p99: Duration,
    /// The median of a frame.
    pub(crate) allocations: u64,
    /// The share of frames with any.
    pub(crate) allocating_frames: f64,
    /// The most in use after a frame of each quarter, warm-up included.
    pub(crate) heap_bytes: [usize; 4],
}

impl Costs {
    pub(crate) fn of(samples: &[Sample]) -> Self {
        let steady = &samples[samples.len() / 4..];
        let times = sorted(steady.iter().map(|sample| sample.time));
        let allocations = sorted(steady.iter().map(|sample| sample.allocations));
        let allocating = allocations.iter().filter(|&&count| count > 0).count();
        Self {
            total: samples.iter().map(|sample| sample.time).sum(),
            frame_p50: percentile(&times, 50),
            frame_p99: percentile(&times, 99),
            allocations: percentile(&allocations, 50),
            allocating_frames: allocating as f64 / steady.len().max(1) as f64,
            heap_bytes: std::array::from_fn(|quarter| {
                let [first, end] = [quarter, quarter + 1].map(|it| samples.len() * it / 4);
                samples[first..end].iter().map(|sample| sample.heap_bytes).max().unwrap_or(0)
            }),
        }
    }
}

fn sorted<T: Ord>(values: impl Iterator<Item = T>) -> Vec<T> {
    let mut values: Vec<T> = values.collect();
    values.sort_unstable();
    values
}

/// By nearest rank, so the result is always one of the values.
fn percentile<T: Copy + Default>(sorted: &[T], percent: usize) -> T {
    let rank = (sorted.len() * percent).div_ceil(100);
    sorted.get(rank.saturating_sub(1)).copied().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_quarter_counts_only_towards_the_total() {
        let frames = [(90, 50), (80, 50), (1, 0), (2, 7), (3, 0), (4, 1), (5, 0), (6, 0)];
        let costs = Costs::of(&frames.map(|(ms, allocations)| Sample {
            time: Duration::from_millis(ms),
            allocations,
            heap_bytes: ms as usize,
        }));
        let times = [costs.total, costs.frame_p50, costs.frame_p99];
        assert_eq!(times.map(|time| time.as_millis()), [191, 3, 6]);
        assert_eq!(costs.heap_bytes, [90, 2, 4, 6]);
        assert_eq!((costs.allocations, costs.allocating_frames), (0, 2.0 / 6.0));
    }
}
