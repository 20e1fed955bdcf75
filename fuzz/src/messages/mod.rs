//! The network's decoders, on messages that are damaged on their way.

mod peers;
mod post;
mod relay;
mod rooms;

use arbitrary::Arbitrary;

pub use peers::Match;
pub use rooms::Outcome;

/// What happens to the traffic between two honest ends, frame by frame.
#[derive(Arbitrary, Clone, Debug)]
pub enum Act {
    /// Some frames pass.
    Wait(u8),
    /// The next message that way is changed.
    Damage(Way, Damage),
    /// These bytes are sent as a message, some number of times.
    Inject(Way, Vec<u8>, u8),
    /// The connection breaks, or some datagrams are lost.
    Cut,
    /// One peer's steps start to differ from the other's, so that they ask each other where.
    Drift,
}

impl Act {
    /// How many pass after it.
    fn frames(&self) -> usize {
        match self {
            Self::Wait(count) => 1 + usize::from(count % 24),
            _ => 1,
        }
    }
}

/// Towards which end.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Way {
    /// The host, or the first peer.
    Up,
    /// The client, or the second peer.
    Down,
}

/// Replaces some bytes of a message with others.
#[derive(Arbitrary, Clone, Debug)]
pub struct Damage {
    /// Between peers, the kind of datagram that it waits for.
    kind: u8,
    start: u16,
    /// `None` for as many as are put in, so that the length stays.
    removed: Option<u8>,
    bytes: Vec<u8>,
}

impl Damage {
    fn apply(&self, message: &mut Vec<u8>) {
        let start = usize::from(self.start) % (message.len() + 1);
        let removed = self.removed.map_or(self.bytes.len(), usize::from);
        message.splice(start..message.len().min(start + removed), self.bytes.iter().copied());
    }
}

/// Plays the acts between a client and its host, and then between two peers.
pub fn check(acts: &[Act]) -> (Outcome, Match) {
    let acts = &acts[..acts.len().min(64)];
    (rooms::check(acts), peers::check(acts))
}
