//! One HTTP request, and its answer.

use std::fmt;
use std::time::Duration;

use super::NetworkError;

/// What to ask of a server.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct HttpRequest {
    /// Such as `GET`.
    pub method: String,
    /// The whole address.
    pub url: String,
    /// Names and values.
    pub headers: Vec<(String, String)>,
    /// Empty for none.
    pub body: Vec<u8>,
    /// The time for all of it, to the last byte of the answer. 10 s by default.
    pub timeout: Duration,
    /// A longer answer is [`NetworkError::TooLarge`]. 16 MiB by default.
    pub max_bytes: usize,
}

/// The address, the headers and the body are left out, since any may hold a secret.
impl fmt::Debug for HttpRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HttpRequest").field("method", &self.method).finish_non_exhaustive()
    }
}

impl HttpRequest {
    /// A request with no headers and no body.
    pub fn new(method: &str, url: &str) -> Self {
        Self {
            method: method.into(),
            url: url.into(),
            headers: Vec::new(),
            body: Vec::new(),
            timeout: Duration::from_secs(10),
            max_bytes: 16 << 20,
        }
    }

    /// Adds a header.
    pub fn with_header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }

    /// Sets the body.
    pub fn with_body(self, body: Vec<u8>) -> Self {
        Self { body, ..self }
    }

    /// Sets the time for all of it.
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Sets the longest answer.
    pub fn with_max_bytes(self, max_bytes: usize) -> Self {
        Self { max_bytes, ..self }
    }
}

/// What a server answered, with any status.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HttpResponse {
    /// Such as 200.
    pub status: u16,
    /// Empty for none.
    pub body: Vec<u8>,
}

impl HttpResponse {
    /// An answer.
    pub fn new(status: u16, body: Vec<u8>) -> Self {
        Self { status, body }
    }
}

/// An answer on its way. Dropping this cancels the request.
pub trait PendingResponse: Send + Sync {
    /// The answer or the error, once. `None` before that, and after.
    fn poll(&mut self) -> Option<Result<HttpResponse, NetworkError>>;
}
