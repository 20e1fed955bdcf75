//! What can go wrong with a match.

use warpweft_runtime::OutOfRange;

use super::Desync;

/// Why a match cannot start or go on.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes its fields")]
pub enum RollbackError {
    /// A number is outside its range, or is not a number.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// The list of players cannot be played.
    #[error("list one local player, and give each of the others an address of its own")]
    InvalidPlayers,
    /// An input does not fit in a datagram's slot.
    #[error("an input must serialise to at most {limit} bytes ({cause}); send less for each step")]
    InvalidInput { limit: usize, cause: String },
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
