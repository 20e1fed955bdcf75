//! Choosing a quality by the frame time.

use warpweft_runtime::{Quality, Settings};

const QUALITIES: [Quality; 3] = [Quality::Low, Quality::Medium, Quality::High];
/// Shares of the limit. With the default limit, a display that holds frames to 50 or 60 Hz counts as fast.
const SLOW: f32 = 0.9;
const FAST: f32 = 0.82;
/// A verdict needs this many seconds and frames, so that a hitch is none.
const WINDOW: (f32, u32) = (1.0, 8);
/// The fast seconds before a step up is tried.
const PATIENCE: f32 = 4.0;
/// What each failed try multiplies that by.
const BACK_OFF: f32 = 4.0;
/// A step up that lasts this many seconds has not failed.
const PROBATION: f32 = 30.0;

/// Steps the quality down from the player's choice when frames are slow, and back up when they are fast.
///
/// Vsync hides how much room a fast frame has, so a step up is a try. One that fails makes the next wait
/// longer, unless frames have since become much faster.
#[derive(Clone, Debug)]
pub(crate) struct Governor {
    limit: f32,
    chosen: Quality,
    steps_down: usize,
    tally: Tally,
    fast_for: f32,
    patience: f32,
    last_try: Option<Try>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    seconds: f32,
    frames: u32,
    /// How many were over the slow mark, and how many under the fast one.
    slow: u32,
    fast: u32,
}

#[derive(Clone, Copy, Debug)]
struct Try {
    age: f32,
    /// The mean frame time just before it.
    pace: f32,
    has_failed: bool,
}

impl Governor {
    pub(crate) fn new(limit: f32) -> Self {
        let (chosen, tally) = Default::default();
        Self {
            limit,
            chosen,
            steps_down: 0,
            tally,
            fast_for: 0.0,
            patience: PATIENCE,
            last_try: None,
        }
    }

    /// Counts a frame, and gives the quality of the next.
    pub(crate) fn judge(&mut self, seconds: f32, settings: &Settings) -> Quality {
        if self.chosen != settings.quality {
            *self = Self { chosen: settings.quality, ..Self::new(self.limit) };
        }
        let ceiling = QUALITIES.iter().filter(|&&quality| quality < self.chosen).count();
        // The battery saver halves the frame rate on purpose.
        let limit = self.limit * if settings.battery_saver { 2.0 } else { 1.0 };
        let tally = &mut self.tally;
        tally.seconds += seconds;
        tally.frames += 1;
        tally.slow += u32::from(seconds > limit * SLOW);
        tally.fast += u32::from(seconds < limit * FAST);
        if tally.seconds >= WINDOW.0 && tally.frames >= WINDOW.1 {
            let tally = std::mem::take(tally);
            self.conclude(tally, ceiling);
        }
        QUALITIES[ceiling - self.steps_down]
    }

    fn conclude(&mut self, Tally { seconds, frames, slow, fast }: Tally, ceiling: usize) {
        let pace = seconds / frames as f32;
        self.fast_for = if fast * 10 >= frames * 9 { self.fast_for + seconds } else { 0.0 };
        self.last_try.iter_mut().for_each(|last| last.age += seconds);
        let is_stale = |last: &mut Try| {
            if last.has_failed { pace < last.pace * 0.7 } else { last.age > PROBATION }
        };
        if self.last_try.take_if(is_stale).is_some() {
            self.patience = PATIENCE;
        }

        if slow * 3 > frames && self.steps_down < ceiling {
            self.steps_down += 1;
            if let Some(last) = self.last_try.as_mut().filter(|last| !last.has_failed) {
                last.has_failed = true;
                self.patience *= BACK_OFF;
            }
        } else if self.fast_for >= self.patience && self.steps_down > 0 {
            self.steps_down -= 1;
            self.fast_for = 0.0;
            self.last_try = Some(Try { age: 0.0, pace, has_failed: false });
        }
    }
}
