//! A game, as a room sees it.

use std::fmt;
use std::time::Duration;

use warpweft_ecs::SystemResult;

use crate::parcels::Parcels;
use crate::protocol::kind;
use crate::{Rules, Wire, WireError};

/// The server's side of a game: all that clients do not predict. Each room has one, which may own a
/// `World` and a `Schedule`.
pub trait Referee: 'static {
    /// What clients predict by.
    type Rules: Rules;

    /// The parameters. A client learns them in its welcome, so they should not change.
    fn rules(&self) -> &Self::Rules;

    /// Gives a new player its state.
    fn join(&mut self, id: i32, name: &str) -> <Self::Rules as Rules>::State;

    /// A player is gone for good.
    fn leave(&mut self, id: i32) {
        let _ = id;
    }

    /// Takes a message from [`Client::send`](crate::client::Client::send), which may be any bytes.
    ///
    /// # Errors
    /// An error earns the client a strike. By default every message does.
    fn receive(
        &mut self,
        player: &mut Player<Self::Rules>,
        message: &[u8],
    ) -> Result<(), WireError> {
        let _ = (player, message);
        Err(WireError::Invalid("this game has no messages of its own"))
    }

    /// Runs a step of 1/60 s, after the players have moved by their inputs. They are in the order in
    /// which they joined.
    ///
    /// # Errors
    /// A host ends the room after an error or a panic, and its other rooms go on.
    fn step(&mut self, tick: Tick, players: &mut [Player<Self::Rules>]) -> SystemResult {
        let _ = (tick, players);
        Ok(())
    }

    /// Adds everything that can be seen, in any order, with a different id for each.
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    fn bodies(
        &mut self,
        players: &[Player<Self::Rules>],
        bodies: &mut Vec<<Self::Rules as Rules>::Body>,
    ) -> SystemResult;

    /// Appends what a client is told once about a body, when it comes into view. By default that is
    /// a player's name in UTF-8, and nothing for other bodies. What is past 1,024 bytes is not sent.
    fn label(&self, id: i32, player: Option<&Player<Self::Rules>>, out: &mut Vec<u8>) {
        let _ = id;
        out.extend(player.map_or("", Player::name).as_bytes());
    }
}

/// Which step a room is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tick {
    /// From 1, in each room. It wraps.
    pub number: u32,
    /// When it was due, on the clock that [`Client::server_time`](crate::client::Client::server_time) follows.
    pub time: Duration,
}

/// Someone in a room.
pub struct Player<R: Rules> {
    /// A referee may change it, and the client is corrected.
    pub state: R::State,
    pub(super) id: i32,
    pub(super) name: String,
    pub(super) inputs: Vec<R::Input>,
    pub(super) is_welcomed: bool,
    pub(super) away_since: Option<Duration>,
    pub(super) outbox: Parcels<()>,
    pub(super) kick: Option<String>,
}

impl<R: Rules> fmt::Debug for Player<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player")
            .field("id", &self.id())
            .field("name", &self.name())
            .finish_non_exhaustive()
    }
}

impl<R: Rules> Player<R> {
    pub(super) fn new(id: i32, name: &str, state: R::State) -> Self {
        Self {
            state,
            id,
            name: name.into(),
            inputs: Vec::with_capacity(2),
            is_welcomed: false,
            away_since: None,
            outbox: Parcels::new(),
            kick: None,
        }
    }

    /// A positive number, which its room gives to nobody else.
    pub fn id(&self) -> i32 {
        self.id
    }

    /// Any text, of 64 bytes at most unless the admission hook changed it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The inputs that moved it in this step: none, one, or two while it catches up.
    pub fn inputs(&self) -> &[R::Input] {
        &self.inputs
    }

    /// Whether it has joined or resumed since the last step, and so needs telling how things stand.
    pub fn is_welcomed(&self) -> bool {
        self.is_welcomed
    }

    /// Whether its connection is lost. It has 30 s to resume, and misses what is sent until then.
    pub fn is_away(&self) -> bool {
        self.away_since.is_some()
    }

    /// Sends one of the game's own messages.
    pub fn send(&mut self, message: &impl Wire) {
        if !self.is_away() {
            self.outbox.push((), |out| {
                out.push(kind::FROM_GAME);
                message.write(out);
            });
        }
    }

    /// Takes it out of the room as this step ends. Its client is given the reason, and none of
    /// this step's messages, and stops.
    pub fn kick(&mut self, reason: &str) {
        self.kick = Some(reason.into());
    }
}
