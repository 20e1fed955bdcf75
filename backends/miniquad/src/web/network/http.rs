//! A request, through `fetch`.

use serde::Deserialize;
use warpweft_backend_api::{HttpRequest, HttpResponse, NetworkError, PendingResponse};

use super::{check_scheme, invalid_address};
use crate::web::bridge::{self, Mailbox};

pub(super) struct Fetch {
    address: String,
    limit: usize,
    /// `None` once the outcome has been taken.
    mailbox: Option<Result<Mailbox, NetworkError>>,
}

#[derive(Deserialize)]
enum Letter {
    Answered(u16),
    Unreachable(String),
    TimedOut,
    TooLarge,
}

impl Fetch {
    pub(super) fn start(request: HttpRequest) -> Self {
        let HttpRequest { method, url, headers, body, timeout, max_bytes, .. } = request;
        // A browser's timers go no further.
        let milliseconds = i32::try_from(timeout.as_millis()).unwrap_or(i32::MAX);
        let mailbox = check_scheme(&url, ["http://", "https://"]).and_then(|()| {
            let arguments = (method, &url, headers, milliseconds, max_bytes);
            bridge::exchange("request", arguments, &body, &mut Vec::new())
                .map_err(|reason| invalid_address(&url, reason))
        });
        Self { address: url, limit: max_bytes, mailbox: Some(mailbox) }
    }
}

impl PendingResponse for Fetch {
    fn poll(&mut self) -> Option<Result<HttpResponse, NetworkError>> {
        let mut body = Vec::new();
        let outcome = match self.mailbox.as_ref()? {
            Err(refusal) => Err(refusal.clone()),
            Ok(mailbox) => match mailbox.next(&mut body)? {
                Letter::Answered(status) => Ok(HttpResponse::new(status, body)),
                Letter::Unreachable(cause) => {
                    Err(NetworkError::Unreachable { address: self.address.clone(), cause })
                }
                Letter::TimedOut => Err(NetworkError::TimedOut),
                Letter::TooLarge => Err(NetworkError::TooLarge { limit: self.limit }),
            },
        };
        self.mailbox = None;
        Some(outcome)
    }
}
