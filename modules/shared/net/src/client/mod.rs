//! The player's end: a connection, a prediction of the player, and a sight of everything else.

mod clock;
mod connection;
mod events;
mod interpolation;
mod module;
mod playhead;
mod prediction;
mod sight;
mod smoothing;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

pub use clock::ServerClock;
pub use connection::ClientStatus;
use connection::{Connection, Incoming};
pub use events::{ClientError, ClientEvent};
use events::{Events, Tag};
pub use interpolation::Interpolation;
pub use module::NetModule;
pub use prediction::Prediction;
use sight::Sight;
pub use smoothing::Smoothing;
use warpweft_backend_api::{Network, NetworkError};

use crate::movement::Movement;
use crate::parcels::Parcels;
use crate::protocol::{Moment, Seating, kind};
use crate::{Hello, Rules, Wire};

/// A player stops this many steps ahead of a server that does not answer.
const MOST_PENDING: usize = 120;

/// A player in a [`Host`](crate::server::Host)'s room. It connects, and reconnects, in its updates. Dropping
/// it leaves the room.
pub struct Client<R: Rules = Movement> {
    connection: Connection,
    smoothing: Smoothing,
    /// The player's id and state, from the first welcome on.
    player: Option<(i32, Prediction<R>)>,
    sight: Sight<R::Body>,
    events: Events,
}

impl<R: Rules> fmt::Debug for Client<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client")
            .field("status", &self.status())
            .field("id", &self.id())
            .finish_non_exhaustive()
    }
}

impl<R: Rules> Client<R> {
    /// A client of the host at a `ws://` or `wss://` address. A bad address or hello stops it in its
    /// first update, with that as its [error](Self::error).
    pub fn new(network: Arc<dyn Network>, url: &str, hello: Hello) -> Self {
        let (connection, smoothing) = (Connection::new(network, url, hello), Smoothing::default());
        let (sight, events) = (Sight::new(smoothing), Events(Parcels::new()));
        Self { connection, smoothing, player: None, sight, events }
    }

    /// Sets how it hides the network.
    #[must_use]
    pub fn with_smoothing(self, smoothing: Smoothing) -> Self {
        Self { smoothing, sight: Sight::new(smoothing), ..self }
    }

    /// Reads what has come, keeps the connection up, and moves the bodies on. Call it once a frame,
    /// with any clock that runs in real time and never goes back.
    pub fn update(&mut self, now: Duration) {
        let Self { connection, smoothing, player, sight, events } = self;
        events.0.clear();
        // Of the snapshots that a long frame has gathered, only the last is worth replaying from.
        let mut latest = None;
        let error = connection.update(now, |incoming| {
            match incoming {
                Incoming::Welcome(Seating { id, resumed, .. }, mut bytes) => {
                    let (rules, state) = (R::read(&mut bytes)?, Wire::from_bytes(bytes)?);
                    *player = Some((id, Prediction::new(rules, state, *smoothing)));
                    sight.restart();
                    events.push(Tag::Welcomed { id, resumed }, &[]);
                }
                Incoming::Snapshot(mut bytes) => {
                    let moment = Moment::read(&mut bytes)?;
                    let (acknowledged, state) = (u32::read(&mut bytes)?, Wire::read(&mut bytes)?);
                    sight.receive(bytes, [moment.time.0, now], events)?;
                    latest = Some((acknowledged, state));
                }
                Incoming::Game(bytes) => events.push(Tag::Message, bytes),
            }
            Ok(())
        });
        if let (Some((_, prediction)), Some((acknowledged, state))) = (player, latest) {
            prediction.reconcile(acknowledged, state);
        }
        if let Some(error) = error {
            events.push(Tag::Disconnected(error), &[]);
        }
        sight.advance(now, events);
    }

    /// Predicts a step, and sends its input. Call it 60 times a second. It does nothing, and returns
    /// false, unless the client is playing and is less than two seconds ahead of the server.
    pub fn step(&mut self, input: R::Input) -> bool {
        let Some((_, prediction)) = &mut self.player else { return false };
        let is_sent = self.connection.status == ClientStatus::Playing
            && prediction.pending() < MOST_PENDING
            && self.connection.send(kind::INPUTS, |out| prediction.write_next(&input, out)).is_ok();
        if is_sent {
            prediction.step(input);
        } else {
            prediction.stand();
        }
        is_sent
    }

    /// Sends one of the game's own messages. With the inputs, keep to 100 messages a second. Any that
    /// are on their way when a connection breaks are lost.
    ///
    /// # Errors
    /// `Lost` unless it is playing, and `TooLarge` for a message of over 4,095 bytes.
    pub fn send(&mut self, message: &impl Wire) -> Result<(), NetworkError> {
        if self.status() != ClientStatus::Playing {
            return Err(NetworkError::Lost("the client is not in a room".into()));
        }
        self.connection.send(kind::TO_GAME, |out| message.write(out))
    }

    /// Checks the connection now, and gives it two seconds to answer, or else ends a wait. Call it
    /// when the app comes back from the background.
    pub fn probe(&mut self) {
        self.connection.probe();
    }

    /// Gives up the player's place, and stops.
    pub fn leave(&mut self) {
        self.connection.leave();
    }

    /// Replaces the hello's ticket for later connections, as when a login has been refreshed.
    pub fn set_ticket(&mut self, ticket: impl Into<Vec<u8>>) {
        self.connection.hello.ticket = ticket.into();
    }

    /// What happened in the last update, in order.
    pub fn events(&self) -> impl Iterator<Item = ClientEvent<'_>> {
        self.events.iter()
    }

    /// How it stands with its host.
    pub fn status(&self) -> ClientStatus {
        self.connection.status
    }

    /// Why the last connection or try ended, until the next welcome.
    pub fn error(&self) -> Option<&ClientError> {
        self.connection.error.as_ref()
    }

    /// The id of the player's body, from the first welcome on.
    pub fn id(&self) -> Option<i32> {
        self.player.as_ref().map(|(id, _)| *id)
    }

    /// The player's own state and the rules, from the first welcome on.
    pub fn prediction(&self) -> Option<&Prediction<R>> {
        self.player.as_ref().map(|(_, prediction)| prediction)
    }

    /// The bodies on show, each with its label. The player's own is among them, as far in the past as
    /// the rest.
    pub fn bodies(&self) -> impl Iterator<Item = (&R::Body, &[u8])> {
        self.sight.bodies()
    }

    /// The body on show that has this id.
    pub fn body(&self, id: i32) -> Option<&R::Body> {
        self.sight.body(id)
    }

    /// The server's time as of the last update, once a ping has come back.
    pub fn server_time(&self) -> Option<Duration> {
        self.connection.clock.time(self.connection.now)
    }

    /// How long the latest ping took.
    pub fn round_trip(&self) -> Option<Duration> {
        self.connection.clock.round_trip()
    }
}
