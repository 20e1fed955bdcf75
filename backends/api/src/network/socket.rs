//! A WebSocket, from either end.

use std::net::SocketAddr;

use super::NetworkError;

/// Whole binary messages, delivered reliably and in order. Dropping it cuts the connection with no
/// closing message.
///
/// It keeps no time once it is open: to notice a peer that has gone silent, send pings of your own.
pub trait Socket: Send + Sync {
    /// Queues a message, and sends as much as the system will take.
    ///
    /// # Errors
    /// [`NetworkError::Congested`] if the backlog would pass its limit, and then nothing is queued.
    /// [`NetworkError::Lost`] before `Opened`, and after the end.
    fn send(&mut self, message: &[u8]) -> Result<(), NetworkError>;

    /// Sends more of the backlog, and gives the next event, if one has arrived. The work of a call
    /// is bounded, whatever the other side sends. Nothing follows `Closed` or `Failed`.
    fn receive(&mut self) -> Option<SocketEvent<'_>>;

    /// How many bytes are waiting to be sent.
    fn backlog(&self) -> usize;

    /// Queues a closing message. Go on receiving until the end, or it may not be delivered. A
    /// client that is still connecting gives up, and fails.
    fn close(&mut self, close: Close);
}

/// What a [`Socket`] has to tell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SocketEvent<'a> {
    /// The handshake is over. It comes first at both ends, unless the socket fails.
    Opened,
    /// A binary message.
    Message(&'a [u8]),
    /// A text message, whose content is dropped.
    Text,
    /// A WebSocket ping or pong, which has been dealt with. It is told so that a server can count it.
    Control,
    /// The other side has closed the connection, or has answered [`Socket::close`].
    Closed(Close),
    /// The connection could not be made, or has broken.
    Failed(NetworkError),
}

/// A closing message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Close {
    /// A WebSocket close code: 1000 is a normal end, 1005 stands for none, and 4000 to 4999 are an
    /// application's own.
    pub code: u16,
    /// For people. What is past [`MAX_REASON`](Self::MAX_REASON) bytes is not sent.
    pub reason: String,
}

impl Close {
    /// The most bytes of a reason that a closing message holds.
    pub const MAX_REASON: usize = 123;

    /// A closing message, whose reason is cut to fit.
    pub fn new(code: u16, reason: &str) -> Self {
        Self { code, reason: reason[..reason.floor_char_boundary(Self::MAX_REASON)].into() }
    }
}

/// How much memory a [`Socket`] may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SocketLimits {
    /// A longer message ends the connection with [`NetworkError::TooLarge`], before memory is taken
    /// for it. 1 MiB by default.
    pub message: usize,
    /// The most bytes that may wait to be sent. 1 MiB by default.
    pub backlog: usize,
}

impl Default for SocketLimits {
    fn default() -> Self {
        Self { message: 1 << 20, backlog: 1 << 20 }
    }
}

impl SocketLimits {
    /// Sets the longest message that is received.
    pub fn with_message(self, message: usize) -> Self {
        Self { message, ..self }
    }

    /// Sets the most bytes that may wait to be sent.
    pub fn with_backlog(self, backlog: usize) -> Self {
        Self { backlog, ..self }
    }
}

/// The server's end of an address.
pub trait SocketListener: Send + Sync {
    /// Where it listens.
    fn address(&self) -> SocketAddr;

    /// The next connection that has made its handshake. Each call also moves other handshakes on and
    /// answers health checks, with bounded work and memory.
    fn accept(&mut self) -> Option<Box<dyn Socket>>;

    /// Whether a plain `GET /health` is answered with 200, as at the start, or with 503.
    fn set_healthy(&mut self, healthy: bool);

    /// A new number that no client can guess. A simulated network gives the same ones in each run.
    fn secret(&mut self) -> u128;
}
