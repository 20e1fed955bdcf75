//! WebSockets, HTTP requests and datagrams. No call waits for the network.

mod datagrams;
mod http;
mod socket;

use std::net::SocketAddr;

pub use datagrams::Datagrams;
pub use http::{HttpRequest, HttpResponse, PendingResponse};
pub use socket::{Close, Socket, SocketEvent, SocketLimits, SocketListener};

use crate::Unsupported;

/// The way to other machines. No method of it, or of what it returns, waits for one.
pub trait Network: Send + Sync {
    /// Starts opening a WebSocket to a `ws://` or `wss://` address. A failure to reach it comes
    /// later, as [`SocketEvent::Failed`].
    ///
    /// # Errors
    /// [`NetworkError::InvalidAddress`].
    fn connect(&self, url: &str, limits: SocketLimits) -> Result<Box<dyn Socket>, NetworkError>;

    /// Starts a request to an `http://` or `https://` address.
    fn request(&self, request: HttpRequest) -> Box<dyn PendingResponse>;

    /// Takes WebSocket connections at an address, on any path. Port 0 picks a free port.
    ///
    /// # Errors
    /// [`NetworkError::Bind`], or `Unsupported` in a browser.
    fn listen(
        &self,
        address: SocketAddr,
        limits: SocketLimits,
    ) -> Result<Box<dyn SocketListener>, NetworkError> {
        let _ = (address, limits);
        Err(Unsupported("listening for connections").into())
    }

    /// Opens a UDP socket. Port 0 picks a free port.
    ///
    /// # Errors
    /// [`NetworkError::Bind`], or `Unsupported` in a browser.
    fn bind(&self, address: SocketAddr) -> Result<Box<dyn Datagrams>, NetworkError> {
        let _ = address;
        Err(Unsupported("UDP").into())
    }
}

/// Why something could not be sent or received.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes its fields")]
pub enum NetworkError {
    /// The address is not one that this call takes. Trying again will not help.
    #[error("{address:?} cannot be used: {cause}")]
    InvalidAddress { address: String, cause: String },
    /// The local address is taken, or is not this machine's.
    #[error("could not open {address}: {cause}; choose another address or port")]
    Bind { address: SocketAddr, cause: String },
    /// Nothing answered there, or what did was not a server of that kind.
    #[error("could not reach {address}: {cause}")]
    Unreachable { address: String, cause: String },
    /// The server's certificate was not accepted. Trying again will not help.
    #[error("the certificate of {address} is not trusted: {cause}")]
    Untrusted { address: String, cause: String },
    /// The connection ended with no closing message, or is not open.
    #[error("the connection is lost: {0}")]
    Lost(String),
    /// There was no answer in time.
    #[error("there was no answer in time")]
    TimedOut,
    /// A message or a response was larger than its reader would take.
    #[error("a message is over the limit of {limit} bytes")]
    TooLarge { limit: usize },
    /// The other side reads more slowly than this one sends.
    #[error("over {limit} bytes are waiting to be sent")]
    Congested { limit: usize },
    /// This network cannot do that.
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
}
