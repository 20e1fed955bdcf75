//! A client for a JSON service with logins.

mod call;
mod error;
mod session;

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use warpweft_backend_api::{HttpRequest, HttpResponse, Network, PendingResponse};

pub use call::RestCall;
pub use error::RestError;
pub use session::Login;
use session::{Refresher, Session};

/// A client for a JSON service. Clones share one login.
///
/// Each call carries the login's bearer token. One that is answered with 401 waits for a refresh,
/// and is sent once more.
#[derive(Clone)]
pub struct Rest {
    network: Arc<dyn Network>,
    base: Arc<str>,
    timeout: Duration,
    refresher: Option<Refresher>,
    session: Arc<Mutex<Session>>,
}

impl Rest {
    /// A client with no login, for the paths under an address such as `https://example.com/v1`.
    pub fn new(network: Arc<dyn Network>, base: &str) -> Self {
        Self {
            network,
            base: base.trim_end_matches('/').into(),
            timeout: Duration::from_secs(10),
            refresher: None,
            session: Arc::default(),
        }
    }

    /// Sets the time for each request. 10 s by default.
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Says how a login is refreshed. `ask` makes the request, whose address may be a path that
    /// starts with `/`. `read` makes the new login from the JSON answer and the old one. Both
    /// run while the login is locked, so neither may use this client.
    ///
    /// An answer of 4xx ends the login, but for 408 and 429. Any other failure keeps it.
    pub fn with_refresh<A: DeserializeOwned>(
        self,
        ask: impl Fn(&Login) -> HttpRequest + Send + Sync + 'static,
        read: impl Fn(A, &Login) -> Login + Send + Sync + 'static,
    ) -> Self {
        let read = move |response, old: &Login| Ok(read(decode(response)?, old));
        Self { refresher: Some(Refresher { ask: Arc::new(ask), read: Arc::new(read) }), ..self }
    }

    /// Logs in, or with `None` out. A call that is under way is never sent again as someone else.
    pub fn set_login(&self, login: Option<Login>) {
        self.session().replace(login);
    }

    /// The login as last refreshed, to keep for the next run. `None` once it has ended.
    pub fn login(&self) -> Option<Login> {
        self.session().login.clone()
    }

    /// Starts a `GET`.
    pub fn get<T: DeserializeOwned>(&self, path: &str) -> RestCall<T> {
        RestCall::start(self, HttpRequest::new("GET", &self.url(path)))
    }

    /// Starts a `DELETE`.
    pub fn delete<T: DeserializeOwned>(&self, path: &str) -> RestCall<T> {
        RestCall::start(self, HttpRequest::new("DELETE", &self.url(path)))
    }

    /// Starts a `POST`.
    pub fn post<T: DeserializeOwned>(&self, path: &str, body: &impl Serialize) -> RestCall<T> {
        self.send("POST", path, body)
    }

    /// Starts a call with a body and any method, such as `PUT` or `PATCH`.
    pub fn send<T: DeserializeOwned>(
        &self,
        method: &str,
        path: &str,
        body: &impl Serialize,
    ) -> RestCall<T> {
        match serde_json::to_vec(body) {
            Ok(body) => {
                RestCall::start(self, HttpRequest::new(method, &self.url(path)).with_body(body))
            }
            Err(error) => RestCall::failed(self, RestError::Encode(error.to_string())),
        }
    }

    /// The slash keeps any path from changing the host that gets the token.
    fn url(&self, path: &str) -> String {
        format!("{}/{}", self.base, path.trim_start_matches('/'))
    }

    fn dispatch(&self, mut request: HttpRequest) -> Box<dyn PendingResponse> {
        if request.url.starts_with('/') {
            request.url = self.url(&request.url);
        }
        for (name, applies) in [("Accept", true), ("Content-Type", !request.body.is_empty())] {
            let given = request.headers.iter().any(|(given, _)| given.eq_ignore_ascii_case(name));
            if applies && !given {
                request = request.with_header(name, "application/json");
            }
        }
        self.network.request(request.with_timeout(self.timeout))
    }

    /// The session, with the outcome of any refresh that has come in.
    fn session(&self) -> MutexGuard<'_, Session> {
        let mut session = self.session.lock().unwrap_or_else(PoisonError::into_inner);
        session.settle();
        session
    }
}

impl fmt::Debug for Rest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rest").field("base", &self.base).finish_non_exhaustive()
    }
}

fn decode<T: DeserializeOwned>(response: HttpResponse) -> Result<T, RestError> {
    let HttpResponse { status, body, .. } = response;
    if !(200..300).contains(&status) {
        return Err(RestError::Status { status, body });
    }
    let json = if body.is_empty() { &b"null"[..] } else { &body };
    serde_json::from_slice(json).map_err(RestError::decoding)
}
