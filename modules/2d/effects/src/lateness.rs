//! How old an event is when a frame comes to show it.

use warpweft_ecs::prelude::*;
use warpweft_runtime::{Clock, FixedTime};

/// An effect that starts at the age of its event looks the same at any frame rate.
#[derive(SystemParam)]
pub(crate) struct Lateness<'w> {
    pub(crate) clock: Outside<'w, Clock>,
    time: Option<Res<'w, FixedTime>>,
}

impl Lateness<'_> {
    /// The seconds since a step ended. It is at most a frame's, so that what a replay finds late is
    /// still seen in full.
    pub(crate) fn of(&self, step: u64) -> f32 {
        let later =
            self.time.as_ref().and_then(|time| time.steps().checked_sub(step)?.checked_sub(1));
        let steps = later.map_or(0.0, |later| later as f32 + self.clock.alpha());
        (steps * self.clock.step_seconds()).min(self.clock.delta())
    }
}
