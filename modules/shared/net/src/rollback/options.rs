//! Who plays, and on what terms.

use std::net::SocketAddr;
use std::time::Duration;

use warpweft_runtime::OutOfRange;

pub(super) const MOST_PLAYERS: u32 = 8;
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

    pub(super) fn check(&self, players: usize, fewest: u32) -> Result<(), OutOfRange> {
        let players = players.try_into().unwrap_or(u32::MAX);
        OutOfRange::check("number of players", players, fewest..=MOST_PLAYERS)?;
        OutOfRange::check("input delay", self.input_delay, 0..=MOST_DELAY)?;
        OutOfRange::check("prediction window", self.prediction_window, 1..=MOST_WINDOW)?;
        OutOfRange::check("timeout in seconds", self.timeout.as_secs_f64(), 0.5..=f64::INFINITY)?;
        OutOfRange::check("length", self.steps(), 1..=MOST_STEPS)
    }
}
