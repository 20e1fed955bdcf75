//! What can go wrong with a match.

use super::Desync;

/// Why a match cannot start or go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes its fields")]
pub enum RollbackError {
    /// An option, or the number of players, is out of its range.
    #[error("{what} is {value}, and must be from {least} to {most}")]
    OutOfRange { what: &'static str, value: u64, least: u64, most: u64 },
    /// The list of players cannot be played.
    #[error("list one local player, and give each of the others an address of its own")]
    InvalidPlayers,
    /// An input does not fit in a datagram's slot.
    #[error("an input must serialise to at most {most} bytes ({cause}); send less for each step")]
    InvalidInput { most: usize, cause: String },
    /// A peer was set up for another match.
    #[error(
        "the peer at place {player} has another list of players, input delay, prediction window \
         or length; give every peer the same, and each its own place"
    )]
    Mismatched { player: usize },
    /// Two worlds that should be the same are not.
    #[error("{0}")]
    Desynced(Desync),
}
