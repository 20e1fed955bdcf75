//! What a server and its clients must agree on.

use crate::{Wire, WireError};

/// How a player's own state follows from its input. The server runs this, and a client predicts by
/// it. The value holds the parameters, and reaches each client in its welcome.
///
/// [`Movement`](crate::movement::Movement) is the built-in choice.
pub trait Rules: Wire + Send + Sync + 'static {
    /// What a player does in one step. A client can send any value that its `Wire` reads.
    type Input: Wire + Send + Sync;
    /// All that [`step`](Self::step) reads and writes. Its owner gets it exactly.
    type State: Wire + Clone + Send + Sync;
    /// What a client sees of everything else.
    type Body: Replica;

    /// Runs one step of 1/60 s. It must depend on nothing but its arguments.
    fn step(&self, state: &mut Self::State, input: &Self::Input);

    /// Where the player is: the middle of its interest, and what a correction smooths.
    fn position(state: &Self::State) -> [f64; 2];
}

/// A thing in a snapshot, and its codec. [`NetBody`](crate::movement::NetBody) is the built-in choice.
pub trait Replica: Clone + Send + Sync + 'static {
    /// Tells it from the others in its room. Players have the positive numbers.
    fn id(&self) -> i32;

    /// Where it is, to tell who can see it.
    fn position(&self) -> [f64; 2];

    /// Appends it to a snapshot, whose `origin` is near it.
    fn write(&self, origin: [i32; 2], out: &mut Vec<u8>);

    /// Takes one off the front of `bytes`.
    ///
    /// # Errors
    /// If they are not one.
    fn read(origin: [i32; 2], bytes: &mut &[u8]) -> Result<Self, WireError>;

    /// This at a `share` of 0, and `next` at 1. A share over 1 extrapolates.
    fn blend(&self, next: &Self, share: f64) -> Self;
}

/// Unlike `hypot`, this gives the same bits everywhere.
pub(crate) fn distance(from: [f64; 2], to: [f64; 2]) -> f64 {
    let [x, y] = [to[0] - from[0], to[1] - from[1]];
    (x * x + y * y).sqrt()
}
