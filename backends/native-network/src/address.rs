//! Where a client is going, and why it did not get there.

use std::fmt::Display;
use std::io;

use tungstenite::http::uri::{Builder, Uri};
use warpweft_backend_api::NetworkError;

pub(crate) struct Address {
    pub(crate) uri: Uri,
    /// A name or a number, with no brackets.
    pub(crate) host: String,
    pub(crate) port: u16,
    pub(crate) secure: bool,
}

impl Address {
    /// Reads an address whose scheme is `plain`, or that with an `s`.
    pub(crate) fn parse(url: &str, plain: &str) -> Result<Self, NetworkError> {
        let uri: Uri = url.parse().map_err(|error| invalid(url, error))?;
        let secure = match uri.scheme_str().and_then(|scheme| scheme.strip_prefix(plain)) {
            Some("") => false,
            Some("s") => true,
            _ => return Err(invalid(url, format!("it must start with {plain}:// or {plain}s://"))),
        };
        let Some(authority) = uri.authority().filter(|authority| !authority.host().is_empty())
        else {
            return Err(invalid(url, "it must have a host"));
        };
        // `Uri` takes a port that it cannot read for none at all.
        let port = match authority.as_str().rsplit_once(':') {
            Some((_, port)) if !port.contains([']', '@']) => {
                port.parse().map_err(|_| invalid(url, "its port must be a number up to 65535"))?
            }
            _ if secure => 443,
            _ => 80,
        };
        let host = authority.host().trim_matches(['[', ']']).into();
        let uri = with_path(uri).map_err(|error| invalid(url, error))?;
        Ok(Self { uri, host, port, secure })
    }

    /// The host and port alone, for errors: the rest may hold a secret.
    fn name(&self) -> String {
        format!("{}:{}", self.uri.host().unwrap_or_default(), self.port)
    }

    pub(crate) fn unreachable(&self, cause: impl Display) -> NetworkError {
        NetworkError::Unreachable { address: self.name(), cause: cause.to_string() }
    }

    pub(crate) fn explain(&self, error: io::Error) -> NetworkError {
        match error.get_ref().and_then(|cause| cause.downcast_ref()) {
            Some(rustls::Error::InvalidCertificate(cause)) => {
                NetworkError::Untrusted { address: self.name(), cause: cause.to_string() }
            }
            _ if error.kind() == io::ErrorKind::TimedOut => NetworkError::TimedOut,
            _ => self.unreachable(error),
        }
    }
}

/// tungstenite would ask `ws://host?query` for `?query`, with no slash, which servers refuse.
fn with_path(uri: Uri) -> tungstenite::http::Result<Uri> {
    let Some(query) = uri.query() else { return Ok(uri) };
    let whole = format!("{}?{query}", uri.path());
    Builder::from(uri).path_and_query(whole).build()
}

pub(crate) fn invalid(url: &str, reason: impl Display) -> NetworkError {
    NetworkError::InvalidAddress { address: url.into(), cause: reason.to_string() }
}
