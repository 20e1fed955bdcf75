//! UDP.

use std::net::SocketAddr;

/// Short messages that may be lost, repeated or reordered.
pub trait Datagrams: Send + Sync {
    /// Where it is bound.
    fn address(&self) -> SocketAddr;

    /// Sends a datagram. One that cannot be sent is lost, as any may be.
    fn send(&mut self, to: SocketAddr, datagram: &[u8]);

    /// The next datagram that has arrived, and who it says that it is from.
    fn receive(&mut self) -> Option<(SocketAddr, &[u8])>;
}
