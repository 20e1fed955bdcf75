//! What a client tells its game.

use warpweft_backend_api::{Close, NetworkError};

use crate::WireError;
use crate::parcels::Parcels;
use crate::protocol::REFUSALS;

/// Something that happened in a [`Client`](crate::client::Client)'s last update.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClientEvent<'a> {
    /// The host has let the player in.
    Welcomed {
        /// The id of the player's body.
        id: i32,
        /// Whether that is the one that it had before.
        resumed: bool,
    },
    /// The connection, or a try at one, has ended. The status tells whether another will follow.
    Disconnected(&'a ClientError),
    /// A body is now on show, the player's own too.
    Arrived {
        /// The body.
        id: i32,
        /// What [the referee](crate::server::Referee::label) says of it.
        label: &'a [u8],
    },
    /// A body is no longer on show.
    Departed {
        /// The body.
        id: i32,
    },
    /// One of the game's own messages, as soon as it has come.
    Message(&'a [u8]),
}

/// Why a client is not connected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClientError {
    /// The network failed.
    #[error(transparent)]
    Network(#[from] NetworkError),
    /// The host closed the connection. `docs/protocol.md` lists the codes.
    #[error("{} (code {})", .0.reason, .0.code)]
    Closed(Close),
    /// A message from the host, or the hello, breaks the protocol.
    #[error("the protocol was broken: {0}")]
    Protocol(#[from] WireError),
    /// The game called [`Client::leave`](crate::client::Client::leave).
    #[error("the player has left")]
    Left,
}

impl ClientError {
    /// Whether another try would end the same way.
    pub(super) fn is_final(&self) -> bool {
        use NetworkError::{InvalidAddress, TooLarge, Unsupported, Untrusted};
        match self {
            Self::Network(error) => matches!(
                error,
                InvalidAddress { .. } | Untrusted { .. } | TooLarge { .. } | Unsupported(_)
            ),
            Self::Closed(close) => REFUSALS.contains(&close.code),
            Self::Protocol(_) | Self::Left => true,
        }
    }
}

/// An event without its bytes.
pub(super) enum Tag {
    Welcomed { id: i32, resumed: bool },
    Disconnected(ClientError),
    Arrived(i32),
    Departed(i32),
    Message,
}

pub(super) struct Events(pub(super) Parcels<Tag>);

impl Events {
    pub(super) fn push(&mut self, tag: Tag, bytes: &[u8]) {
        self.0.push(tag, |out| out.extend(bytes));
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = ClientEvent<'_>> {
        self.0.iter().map(|(tag, bytes)| match *tag {
            Tag::Welcomed { id, resumed } => ClientEvent::Welcomed { id, resumed },
            Tag::Disconnected(ref error) => ClientEvent::Disconnected(error),
            Tag::Arrived(id) => ClientEvent::Arrived { id, label: bytes },
            Tag::Departed(id) => ClientEvent::Departed { id },
            Tag::Message => ClientEvent::Message(bytes),
        })
    }
}
