//! Who plays, and on what terms.

use std::net::SocketAddr;
use std::ops::RangeInclusive;
use std::time::Duration;

use super::RollbackError;

pub(super) const MOST_PLAYERS: u64 = 8;
pub(super) const MOST_DELAY: u32 = 16;
pub(super) const MOST_WINDOW: u32 = 32;
/// ggrs counts steps in an `i32`. This is over 200 days at 60 a second.
const MOST_STEPS: u32 = 1 << 30;

/// One place in a match. Every peer lists the players in the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Participant {
    /// The one at this machine.
    Local,
    /// One whose datagrams come from this address.
    Remote(SocketAddr),
}

/// The terms of a match. Peers must agree on all but the timeout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RollbackOptions {
    /// How many steps an input waits before it takes effect, up to 16. Each hides a step of the
    /// link's delay. 2 by default.
    pub input_delay: u32,
    /// How many steps may be played on a guess of the others' inputs, from 1 to 32. A sync test
    /// replays this many after each step. 12 by default.
    pub prediction_window: u32,
    /// After how many steps the match is over. With none, it goes on while the peers do.
    pub length: Option<u32>,
    /// How long a peer may be silent before it counts as gone, from half a second. 5 s by default.
    pub timeout: Duration,
    /// Datagrams with another number are ignored, such as those of an earlier match. 0 by default.
    pub match_id: u64,
}

impl Default for RollbackOptions {
    fn default() -> Self {
        let timeout = Duration::from_secs(5);
        Self { input_delay: 2, prediction_window: 12, length: None, timeout, match_id: 0 }
    }
}

impl RollbackOptions {
    /// Sets how many steps an input waits.
    pub fn with_input_delay(self, input_delay: u32) -> Self {
        Self { input_delay, ..self }
    }

    /// Sets how many steps may be played on a guess.
    pub fn with_prediction_window(self, prediction_window: u32) -> Self {
        Self { prediction_window, ..self }
    }

    /// Ends the match after so many steps.
    pub fn with_length(self, steps: u32) -> Self {
        Self { length: Some(steps), ..self }
    }

    /// Sets how long a peer may be silent.
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Sets the number that tells this match from others.
    pub fn with_match_id(self, match_id: u64) -> Self {
        Self { match_id, ..self }
    }

    pub(super) fn steps(&self) -> u32 {
        self.length.unwrap_or(MOST_STEPS)
    }

    pub(super) fn check(&self, players: usize, fewest: u64) -> Result<(), RollbackError> {
        within("the number of players", players as u64, fewest..=MOST_PLAYERS)?;
        within("the input delay", self.input_delay.into(), 0..=MOST_DELAY.into())?;
        within("the prediction window", self.prediction_window.into(), 1..=MOST_WINDOW.into())?;
        let timeout = self.timeout.as_millis().try_into().unwrap_or(u64::MAX);
        within("the timeout in milliseconds", timeout, 500..=u64::MAX)?;
        within("the length", self.steps().into(), 1..=MOST_STEPS.into())
    }
}

fn within(what: &'static str, value: u64, range: RangeInclusive<u64>) -> Result<(), RollbackError> {
    let (least, most) = (*range.start(), *range.end());
    range.contains(&value).then_some(()).ok_or(RollbackError::OutOfRange {
        what,
        value,
        least,
        most,
    })
}
