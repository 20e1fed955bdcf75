//! Frame time, and the fixed steps that it owes.

use crate::{Error, OutOfRange};

/// The longest delta that a frame's systems see.
const LONGEST_DELTA: f32 = 0.25;
/// An `f32` of seconds resolves a quarter of a millisecond up to here.
const SHADER_PERIOD: f64 = 3600.0;
/// A step that is owed to within this share is run, so that rounding does not put it off when the
/// frame rate is a multiple of the step rate.
const SLACK: f64 = 1e-4;

/// The engine's time. *Game* time can be paused and scaled, and *real* time cannot.
///
/// It does not roll back. Fixed systems read `DeltaTime` and [`FixedTime`](crate::FixedTime) instead.
#[derive(Clone, Debug)]
pub struct Clock {
    step_rate: f32,
    max_steps: u32,
    scale: f32,
    is_paused: bool,
    is_frozen: bool,
    /// The next frame plays, though the game is frozen.
    is_nudged: bool,
    stands_still: bool,
    /// In real seconds.
    held: f32,
    frame: u64,
    delta: f32,
    real_delta: f32,
    uncapped_delta: f32,
    elapsed: f64,
    real_elapsed: f64,
    /// In steps.
    debt: f64,
    steps_due: u32,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            step_rate: 60.0,
            max_steps: 5,
            scale: 1.0,
            is_paused: false,
            is_frozen: false,
            is_nudged: false,
            stands_still: false,
            held: 0.0,
            frame: 0,
            delta: 0.0,
            real_delta: 0.0,
            uncapped_delta: 0.0,
            elapsed: 0.0,
            real_elapsed: 0.0,
            debt: 0.0,
            steps_due: 0,
        }
    }
}

impl Clock {
    /// How many frames have started.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// The seconds of game time in this frame, at most 0.25.
    pub fn delta(&self) -> f32 {
        self.delta
    }

    /// The seconds of real time in this frame, at most 0.25.
    pub fn real_delta(&self) -> f32 {
        self.real_delta
    }

    /// The seconds of real time in this frame, however long it was. A recording that plays these
    /// back gets the same steps.
    pub fn uncapped_delta(&self) -> f32 {
        self.uncapped_delta
    }

    /// The sum of every [`delta`](Self::delta).
    pub fn elapsed(&self) -> f64 {
        self.elapsed
    }

    /// The sum of every [`real_delta`](Self::real_delta).
    pub fn real_elapsed(&self) -> f64 {
        self.real_elapsed
    }

    /// Game time for a shader. It wraps each hour to keep its precision, which does not show in a
    /// motion whose period divides 3,600 seconds. For another, use [`cycle`](Self::cycle).
    pub fn shader_time(&self) -> f32 {
        (self.elapsed % SHADER_PERIOD) as f32
    }

    /// How far game time is through a repeating period, from 0 to 1. It is 0 for a period that is
    /// not positive.
    pub fn cycle(&self, seconds: f32) -> f32 {
        if seconds > 0.0 { (self.elapsed / f64::from(seconds)).fract() as f32 } else { 0.0 }
    }

    /// The length of a fixed step. Scaling time does not change it.
    pub fn step_seconds(&self) -> f32 {
        self.step_rate.recip()
    }

    /// How many fixed steps this frame owes.
    pub fn steps_due(&self) -> u32 {
        self.steps_due
    }

    /// The share of a step that is left over, from 0 to 1, for interpolation. It is 1 while the
    /// game is frozen, so that the picture is of the very step.
    pub fn alpha(&self) -> f32 {
        if self.is_frozen { 1.0 } else { self.debt.max(0.0) as f32 }
    }

    /// Sets the fixed steps a second. The default is 60.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] unless it is from 0.01 to 100,000.
    pub fn set_step_rate(&mut self, rate: f32) -> Result<(), Error> {
        OutOfRange::check("step rate", rate, 0.01..=100_000.0)?;
        self.step_rate = rate;
        Ok(())
    }

    /// Sets the most fixed steps in a frame. Any more are dropped, so that a slow machine plays
    /// slowly and does not fall ever further behind. The default is 5.
    pub fn set_max_steps(&mut self, steps: u32) {
        self.max_steps = steps;
    }

    /// The seconds of game time in a real one.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// Slows game time or speeds it up, from the next frame.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] unless it is from 0 to 1,000,000.
    pub fn set_scale(&mut self, scale: f32) -> Result<(), Error> {
        OutOfRange::check("scale of time", scale, 0.0..=1e6)?;
        self.scale = scale;
        Ok(())
    }

    /// Whether game time is stopped.
    pub fn is_paused(&self) -> bool {
        self.is_paused || self.stands_still
    }

    /// Stops game time, from the next frame.
    pub fn pause(&mut self) {
        self.is_paused = true;
    }

    /// Starts game time again, owing nothing.
    pub fn resume(&mut self) {
        if std::mem::take(&mut self.is_paused) {
            self.forgive();
        }
    }

    /// Stops game time for some real seconds, from the next frame, as for a hit-stop. It never
    /// shortens a hold, and ignores a time that is not finite.
    pub fn hold(&mut self, seconds: f32) {
        if seconds.is_finite() {
            self.held = self.held.max(seconds);
        }
    }

    /// Freezes the game from the next frame, as a debugger does, or thaws it. Game time stops, and so
    /// does every phase before `Interpolation`. The game's own [`pause`](Self::pause) is left as it is.
    pub fn set_frozen(&mut self, is_frozen: bool) {
        self.is_frozen = is_frozen;
    }

    /// Whether the game is frozen.
    pub fn is_frozen(&self) -> bool {
        self.is_frozen
    }

    /// Has a frozen game play the next frame, as if that lasted one fixed step.
    pub fn nudge(&mut self) {
        self.is_nudged = true;
    }

    /// Whether this frame is frozen and was not nudged.
    pub fn stands_still(&self) -> bool {
        self.stands_still
    }

    pub(crate) fn forgive(&mut self) {
        self.debt = 0.0;
    }

    pub(crate) fn advance(&mut self, seconds: f32) {
        let seconds = if seconds.is_finite() && seconds > 0.0 { seconds } else { 0.0 };
        let scale = if self.is_paused { 0.0 } else { self.scale };
        self.frame += 1;
        self.uncapped_delta = seconds;
        self.real_delta = seconds.min(LONGEST_DELTA);
        let is_nudged = std::mem::take(&mut self.is_nudged);
        self.stands_still = self.is_frozen && !is_nudged;
        let seconds = match (self.is_frozen, is_nudged) {
            (false, _) => seconds,
            (true, true) => self.step_seconds(),
            (true, false) => 0.0,
        };
        let held = self.held.min(seconds);
        self.held -= held;
        let seconds = seconds - held;
        self.delta = (seconds.min(LONGEST_DELTA) * scale).min(LONGEST_DELTA);
        self.real_elapsed += f64::from(self.real_delta);
        self.elapsed += f64::from(self.delta);

        self.debt += f64::from(seconds) * f64::from(scale) * f64::from(self.step_rate);
        let whole = (self.debt + SLACK).floor().max(0.0);
        self.debt -= whole;
        self.steps_due = (whole as u32).min(self.max_steps);
    }
}
