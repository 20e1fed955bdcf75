//! The network, as far as a page can reach it.

mod http;
mod socket;

use warpweft_backend_api::{
    HttpRequest, Network, NetworkError, PendingResponse, Socket, SocketLimits,
};

pub(super) struct WebNetwork;

impl Network for WebNetwork {
    fn connect(&self, url: &str, limits: SocketLimits) -> Result<Box<dyn Socket>, NetworkError> {
        check_scheme(url, ["ws://", "wss://"])?;
        Ok(Box::new(socket::WebSocket::open(url, limits)?))
    }

    fn request(&self, request: HttpRequest) -> Box<dyn PendingResponse> {
        Box::new(http::Fetch::start(request))
    }
}

/// A browser would take an address with no scheme as one on the page's own server.
fn check_scheme(url: &str, schemes: [&str; 2]) -> Result<(), NetworkError> {
    let has =
        |scheme: &&str| url.get(..scheme.len()).is_some_and(|it| it.eq_ignore_ascii_case(scheme));
    if schemes.iter().any(has) {
        return Ok(());
    }
    Err(invalid_address(url, format!("it must start with {}", schemes.join(" or "))))
}

fn invalid_address(url: &str, reason: String) -> NetworkError {
    NetworkError::InvalidAddress { address: url.into(), cause: reason }
}
