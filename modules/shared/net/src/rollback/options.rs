//! Who plays, and on what terms.

use std::net::SocketAddr;
use std::time::Duration;

use warpweft_options::options;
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
#[options]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RollbackOptions {
    /// How many steps an input waits before it takes effect, up to 16. Each hides a step of the
    /// link's delay.
    #[default(2)]
    pub input_delay: u32,
    /// How many steps may be played on a guess of the others' inputs, from 1 to 32. A sync test
    /// replays this many after each step.
    #[default(12)]
    pub prediction_window: u32,
    /// After how many steps the match is over. With none, it goes on while the peers do.
    pub length: Option<u32>,
    /// How long a peer may be silent before it counts as gone, from half a second.
    #[default(Duration::from_secs(5))]
    pub timeout: Duration,
    /// Datagrams with another number are ignored, such as those of an earlier match.
    #[default(0)]
    pub match_id: u64,
}

impl RollbackOptions {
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
