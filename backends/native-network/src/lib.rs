//! Warpweft's network on a desktop or a server: WebSockets, HTTP and UDP. In a browser this crate
//! is empty.
//!
//! It is made of tungstenite, ureq and rustls, and has no async runtime. A thread opens each
//! connection and makes each HTTP request. All else happens in the caller's polls.
//!
//! ```
//! use warpweft_backend_api::{Network, SocketLimits};
//! use warpweft_native_network::NativeNetwork;
//!
//! let network = NativeNetwork::new();
//! let mut listener = network.listen("127.0.0.1:0".parse()?, SocketLimits::default())?;
//! assert_ne!(listener.address().port(), 0);
//! assert!(listener.accept().is_none());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![cfg(not(target_arch = "wasm32"))]
#![forbid(unsafe_code)]

mod address;
mod datagrams;
mod dial;
mod errand;
mod handshake;
mod http;
mod listener;
mod socket;
mod trust;
mod wire;

use std::fmt;
use std::net::SocketAddr;
use std::sync::Arc;

use warpweft_backend_api::{
    Datagrams, HttpRequest, Network, NetworkError, PendingResponse, Socket, SocketLimits,
    SocketListener,
};

use address::Address;
use datagrams::NativeDatagrams;
use listener::NativeListener;
use socket::NativeSocket;
pub use trust::CertificateError;
use trust::Trust;

/// The machine's own network. It trusts Mozilla's root certificates, and uses no proxy.
#[derive(Clone, Default)]
pub struct NativeNetwork {
    trust: Arc<Trust>,
}

impl NativeNetwork {
    /// A network with nothing open.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also trusts servers that are vouched for by the certificates in this PEM text.
    ///
    /// # Errors
    /// If it holds no certificate, or a damaged one.
    pub fn with_root_certificate(self, pem: &str) -> Result<Self, CertificateError> {
        Ok(Self { trust: Arc::new(self.trust.and(pem)?) })
    }
}

impl Network for NativeNetwork {
    fn connect(&self, url: &str, limits: SocketLimits) -> Result<Box<dyn Socket>, NetworkError> {
        let dialling = dial::start(Address::parse(url, "ws")?, self.trust.clone(), limits);
        Ok(Box::new(NativeSocket::dialling(dialling, limits)))
    }

    fn request(&self, request: HttpRequest) -> Box<dyn PendingResponse> {
        Box::new(http::start(request, self.trust.clone()))
    }

    fn listen(
        &self,
        address: SocketAddr,
        limits: SocketLimits,
    ) -> Result<Box<dyn SocketListener>, NetworkError> {
        Ok(Box::new(NativeListener::open(address, limits).map_err(cannot_bind(address))?))
    }

    fn bind(&self, address: SocketAddr) -> Result<Box<dyn Datagrams>, NetworkError> {
        Ok(Box::new(NativeDatagrams::open(address).map_err(cannot_bind(address))?))
    }
}

impl fmt::Debug for NativeNetwork {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NativeNetwork").finish_non_exhaustive()
    }
}

fn cannot_bind(address: SocketAddr) -> impl Fn(std::io::Error) -> NetworkError {
    move |error| NetworkError::Bind { address, cause: error.to_string() }
}
