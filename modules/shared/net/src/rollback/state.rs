//! What a driver tells the game.

use std::fmt;
use std::time::Duration;

use warpweft_ecs::{Difference, Resource};
use warpweft_runtime::Steps;

/// How a match is going. The driver keeps it in the scene's world, from the end of the first `Input`
/// phase on. It differs between peers, so it is for the presentation alone.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
#[resource(left_out)]
#[non_exhaustive]
pub struct SessionState {
    /// What the match is doing.
    pub status: MatchStatus,
    /// The round trip to the slowest peer.
    pub ping: Option<Duration>,
    /// How many steps have been played with everyone's true input.
    pub confirmed_steps: u64,
    /// After how many steps the worlds were last found equal.
    pub agreed_steps: u64,
    /// Their checksum at that point.
    pub agreed_checksum: Option<u64>,
    /// How often the world has gone back.
    pub rollbacks: u64,
    /// How many steps it has played again.
    pub replayed_steps: u64,
    /// How many steps were due and were not played, so that a peer could catch up.
    pub skipped_steps: u64,
    /// How many datagrams were malformed, stray or against the rules.
    pub refused_datagrams: u64,
}

/// What a match is doing. Each change is also emitted on the engine's bus. A `player` is a place in
/// the list of players.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its field")]
pub enum MatchStatus {
    /// Not every peer has been heard from yet. This has no time limit.
    #[default]
    Synchronizing,
    /// Steps are being played.
    Playing,
    /// It has gone as far as it may without more from a peer.
    Waiting,
    /// That player has been silent for half a second, and may come back.
    Interrupted { player: usize },
    /// That player was silent for the whole timeout, or takes no input. The match is over.
    Disconnected { player: usize },
    /// That player was set up for another match. This one does not start.
    Mismatched { player: usize },
    /// The worlds differ. The match is over, and the world is left as it was when they first did.
    Desynced(Desync),
    /// The world could not be saved, restored or stepped, as was reported. The match is over.
    Failed,
    /// The whole length has been played, the worlds are equal, and no peer needs more from this one.
    Finished,
}

impl MatchStatus {
    /// Whether no more steps will be played.
    pub fn is_over(&self) -> bool {
        use MatchStatus::{Interrupted, Playing, Synchronizing, Waiting};
        !matches!(self, Synchronizing | Playing | Waiting | Interrupted { .. })
    }
}

/// Where two worlds parted. Its `Display` is a sentence for a person.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Desync {
    /// The first step that they began in different states. If it is not 0, the one before did it.
    pub step: u64,
    /// Whose world is the second of the two. In a sync test it is nobody's: it is the replay.
    pub player: Option<usize>,
    /// What differs. It takes a few round trips to learn, and stays `None` if the peer goes first.
    pub difference: Option<Difference>,
}

impl fmt::Display for Desync {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.player {
            Some(player) => write!(f, "this world and that of the peer at place {player}")?,
            None => f.write_str("the first run and its replay")?,
        }
        match self.step.checked_sub(1) {
            Some(step) => write!(f, " differ after step {step}")?,
            None => f.write_str(" differ from the start")?,
        }
        self.difference.iter().try_for_each(|difference| write!(f, ": {difference}"))
    }
}

impl SessionState {
    pub(super) fn publish(&self, steps: &mut Steps<'_>) {
        let shown = steps.world().init_resource::<Self>();
        let has_changed = shown.status != self.status;
        shown.clone_from(self);
        if has_changed {
            steps.services().emit(&self.status);
        }
    }
}
