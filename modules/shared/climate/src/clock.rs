//! The time of day.

use serde::{Deserialize, Serialize};
use warpweft_ecs::{Event, Resource};
use warpweft_runtime::Name;

use crate::error::{Checked, check};
use crate::{ClimateError, DAY_MINUTES, Daily};

const FASTEST: f32 = 1e6;

/// The game's time of day, and its count of days. By default it is noon of day 0, and a minute passes
/// in each second.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct DayClock {
    day: u32,
    minute: f64,
    rate: f32,
    phases: Daily<Name>,
    night: Daily<f32>,
}

#[derive(Deserialize)]
struct Unchecked {
    day: u32,
    minute: f64,
    rate: f32,
    phases: Daily<Name>,
    night: Daily<f32>,
}

impl TryFrom<Unchecked> for DayClock {
    type Error = ClimateError;

    fn try_from(Unchecked { day, minute, rate, phases, night }: Unchecked) -> Checked<Self> {
        check("minute", minute as f32, 0.0..=DAY_MINUTES)?;
        let mut clock = Self { day, minute, rate: 0.0, phases, night };
        clock.set_rate(rate).map(|()| clock)
    }
}

/// Midnight has passed. Setting the clock sends none.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NewDay {
    /// The day that has begun.
    pub day: u32,
}

impl Default for DayClock {
    fn default() -> Self {
        let phases = [(300.0, "dawn"), (420.0, "day"), (1080.0, "dusk"), (1200.0, "night")];
        let night = [(300.0, 1.0), (420.0, 0.0), (1080.0, 0.0), (1200.0, 1.0)];
        let valid = "the minutes are within a day";
        Self {
            day: 0,
            minute: 720.0,
            rate: 1.0,
            phases: Daily::new(phases.map(|(minute, name)| (minute, name.into()))).expect(valid),
            night: Daily::new(night).expect(valid),
        }
    }
}

impl DayClock {
    /// Names the parts of the day, by the minute at which each begins. By default `dawn` is at 5:00,
    /// `day` at 7:00, `dusk` at 18:00 and `night` at 20:00.
    #[must_use]
    pub fn with_phases(self, phases: Daily<Name>) -> Self {
        Self { phases, ..self }
    }

    /// Sets how [`night`](Self::night) moves. By default it falls through dawn and rises through dusk.
    #[must_use]
    pub fn with_night(self, night: Daily<f32>) -> Self {
        Self { night, ..self }
    }

    /// How many midnights there have been.
    pub fn day(&self) -> u32 {
        self.day
    }

    /// The minutes since midnight, from 0 up to 1,440.
    pub fn minute(&self) -> f32 {
        (self.minute as f32).min(DAY_MINUTES.next_down())
    }

    /// The minutes since day 0 began.
    pub fn elapsed(&self) -> f64 {
        f64::from(self.day) * f64::from(DAY_MINUTES) + self.minute
    }

    /// The name of this part of the day.
    pub fn phase(&self) -> &Name {
        self.phases.latest(self.minute())
    }

    /// How dark it is, from 0 by day to 1 at night.
    pub fn night(&self) -> f32 {
        let night = self.night.at(self.minute());
        if night > 0.0 { night.min(1.0) } else { 0.0 }
    }

    /// The minutes that pass in a second.
    pub fn rate(&self) -> f32 {
        self.rate
    }

    /// Sets that. At 0 the clock holds.
    ///
    /// # Errors
    /// If it is outside 0 to a million.
    pub fn set_rate(&mut self, rate: f32) -> Checked {
        check("clock's rate", rate, 0.0..=FASTEST).map(|()| self.rate = rate)
    }

    /// Goes to a time. Minute 1,440 is the start of the next day.
    ///
    /// # Errors
    /// If the minute is outside 0 to 1,440.
    pub fn set(&mut self, day: u32, minute: f32) -> Checked {
        check("minute", minute, 0.0..=DAY_MINUTES)?;
        (self.day, self.minute) = (day, 0.0);
        self.pass(minute.into());
        Ok(())
    }

    /// Lets time pass at its rate, and returns how many midnights did. A time that is negative or not
    /// finite adds nothing.
    pub fn advance(&mut self, seconds: f32) -> u32 {
        let minutes = f64::from(seconds) * f64::from(self.rate);
        if minutes > 0.0 && minutes.is_finite() { self.pass(minutes) } else { 0 }
    }

    fn pass(&mut self, minutes: f64) -> u32 {
        let (before, total) = (self.day, self.minute + minutes);
        self.day = before.saturating_add((total / f64::from(DAY_MINUTES)) as u32);
        self.minute = total % f64::from(DAY_MINUTES);
        self.day - before
    }
}
