//! Why a call failed, told with no token in it.

use std::fmt;

use serde_json::error::Category;
use warpweft_backend_api::NetworkError;

/// Why a [`RestCall`](super::RestCall) failed. Neither its message nor its `Debug` quotes what the
/// server sent, which may hold a token.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestError {
    /// There was no answer, to the call or to its refresh. The login is kept.
    #[error(transparent)]
    Network(NetworkError),
    /// The answer, to the call or to its refresh, was not a 2xx. The login is kept.
    #[error("the server answered with status {status}")]
    Status {
        /// Such as 404.
        status: u16,
        /// What the server said.
        body: Vec<u8>,
    },
    /// The server refused to refresh the login, or the game replaced it during the call.
    #[error("the login has ended; log in again")]
    LoggedOut,
    /// The body cannot be written as JSON.
    #[error("the request cannot be written as JSON: {0}")]
    Encode(String),
    /// The answer is not the JSON that was expected.
    #[error("the answer cannot be read: {0}")]
    Decode(String),
}

impl RestError {
    /// Cuts the query, where some services want a token, from the address.
    pub(super) fn network(mut error: NetworkError) -> Self {
        if let NetworkError::InvalidAddress { address, .. }
        | NetworkError::Unreachable { address, .. }
        | NetworkError::Untrusted { address, .. } = &mut error
        {
            address.truncate(address.find('?').unwrap_or(address.len()));
        }
        Self::Network(error)
    }

    /// Keeps serde's message only where that does not quote a value.
    pub(super) fn decoding(error: serde_json::Error) -> Self {
        let message = error.to_string();
        if error.classify() != Category::Data || message.starts_with("missing field") {
            return Self::Decode(message);
        }
        let (line, column) = (error.line(), error.column());
        Self::Decode(format!("a value is not of the expected kind at line {line} column {column}"))
    }
}

impl fmt::Debug for RestError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RestError({self})")
    }
}
