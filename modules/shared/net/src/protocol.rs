//! The numbers that both ends know, and the first message. `docs/protocol.md` has every byte.

use std::fmt;
use std::ops::Range;
use std::time::Duration;

use crate::wire::require;
use crate::{Wire, WireError, wire};

pub(crate) const VERSION: u16 = 1;
pub(crate) const STEPS_A_SECOND: u32 = 60;
pub(crate) const STEPS_A_SNAPSHOT: u32 = 3;

/// The most bytes in a client's message.
pub(crate) const MAX_MESSAGE: usize = 4096;
/// The most inputs in a message, and in a player's queue.
pub(crate) const MAX_INPUTS: usize = 30;
/// The most bodies in a snapshot.
pub(crate) const MAX_BODIES: usize = 4096;
/// The most bytes in a body's label.
pub(crate) const MAX_LABEL: usize = 1024;

/// The first byte of a message.
pub(crate) mod kind {
    pub(crate) const HELLO: u8 = 0x01;
    pub(crate) const INPUTS: u8 = 0x02;
    pub(crate) const PING: u8 = 0x03;
    pub(crate) const TO_GAME: u8 = 0x04;
    pub(crate) const WELCOME: u8 = 0x81;
    pub(crate) const SNAPSHOT: u8 = 0x82;
    pub(crate) const PONG: u8 = 0x83;
    pub(crate) const FROM_GAME: u8 = 0x84;
}

pub(crate) const UNEXPECTED: WireError =
    WireError::Invalid("that kind of message is unknown, or is not allowed now");

/// WebSocket close codes.
pub(crate) mod code {
    pub(crate) const LEFT: u16 = 1000;
    pub(crate) const ROOM_FAILED: u16 = 1011;
    pub(crate) const DRAINING: u16 = 1012;
    pub(crate) const BUSY: u16 = 1013;
    pub(crate) const WRONG_VERSION: u16 = 4000;
    pub(crate) const NOT_ADMITTED: u16 = 4001;
    pub(crate) const ROOM_FULL: u16 = 4002;
    pub(crate) const STRIKES: u16 = 4003;
    pub(crate) const REPLACED: u16 = 4004;
    pub(crate) const KICKED: u16 = 4005;
    pub(crate) const TOO_SLOW: u16 = 4100;
    pub(crate) const SILENT: u16 = 4101;
}

/// The close codes after which a client does not try again.
pub(crate) const REFUSALS: Range<u16> = 4000..4100;

/// Who a client is, and where it wants to play. All of it is the client's own claim.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hello {
    /// The version of the game's own rules and messages, which must be the host's. 0 by default.
    pub version: u32,
    /// The room's name, in 64 bytes at most.
    pub room: String,
    /// The player's name, in 64 bytes at most.
    pub name: String,
    /// Anything for the host's admission hook, such as a login, in 2,048 bytes at most.
    pub ticket: Vec<u8>,
}

wire!(Hello { version, room, name, ticket });

impl Hello {
    /// A hello with no ticket.
    pub fn new(room: &str, name: &str) -> Self {
        Self { version: 0, room: room.into(), name: name.into(), ticket: Vec::new() }
    }

    /// Sets the game's version.
    #[must_use]
    pub fn with_version(self, version: u32) -> Self {
        Self { version, ..self }
    }

    /// Sets the ticket.
    #[must_use]
    pub fn with_ticket(self, ticket: impl Into<Vec<u8>>) -> Self {
        Self { ticket: ticket.into(), ..self }
    }

    pub(crate) fn check(&self) -> Result<(), WireError> {
        require(self.room.len() <= 64, "a room's name is over 64 bytes")?;
        require(self.name.len() <= 64, "a player's name is over 64 bytes")?;
        require(self.ticket.len() <= 2048, "a ticket is over 2048 bytes")
    }
}

/// It leaves the ticket out, which may be a secret.
impl fmt::Debug for Hello {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Hello")
            .field("version", &self.version)
            .field("room", &self.room)
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}

/// How a welcome starts. The rules and the player's state follow.
pub(crate) struct Seating {
    pub(crate) id: i32,
    pub(crate) token: u128,
    pub(crate) resumed: bool,
}

wire!(Seating { id, token, resumed });

/// How a snapshot starts.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moment {
    pub(crate) tick: u32,
    pub(crate) time: Micros,
}

wire!(Moment { tick, time });

pub(crate) struct Pong {
    pub(crate) echo: Micros,
    pub(crate) time: Micros,
}

wire!(Pong { echo, time });

/// A time, as a `u64` of microseconds.
#[derive(Clone, Copy, Default)]
pub(crate) struct Micros(pub(crate) Duration);

impl Wire for Micros {
    fn write(&self, out: &mut Vec<u8>) {
        (self.0.as_micros() as u64).write(out);
    }

    fn read(bytes: &mut &[u8]) -> Result<Self, WireError> {
        Ok(Self(Duration::from_micros(u64::read(bytes)?)))
    }
}
