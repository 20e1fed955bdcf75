//! The login, and its one refresh at a time.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use warpweft_backend_api::{HttpRequest, HttpResponse, PendingResponse};

use super::{Rest, RestError};

/// The tokens of a login. `Debug` hides them, and serde does not.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Login {
    /// The bearer token of each call.
    pub access: String,
    /// What a new one is asked for with. Empty if the service has none.
    pub refresh: String,
}

impl Login {
    /// A login with these tokens.
    pub fn new(access: impl Into<String>, refresh: impl Into<String>) -> Self {
        Self { access: access.into(), refresh: refresh.into() }
    }
}

impl fmt::Debug for Login {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Login").finish_non_exhaustive()
    }
}

#[derive(Clone)]
pub(super) struct Refresher {
    pub(super) ask: Arc<dyn Fn(&Login) -> HttpRequest + Send + Sync>,
    pub(super) read: Arc<dyn Fn(HttpResponse, &Login) -> Result<Login, RestError> + Send + Sync>,
}

/// Which token a request carried.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Stamp {
    logins: u64,
    refreshes: u64,
}

#[derive(Default)]
pub(super) struct Session {
    pub(super) login: Option<Login>,
    pub(super) stamp: Stamp,
    /// It belongs to no call. The server may have spent the old token, so cancelling a call must
    /// not lose the new one.
    refreshing: Option<(Box<dyn PendingResponse>, Refresher)>,
    /// Why the last refresh failed, if it did.
    failure: Option<RestError>,
}

impl Session {
    pub(super) fn replace(&mut self, login: Option<Login>) {
        let stamp = Stamp { logins: self.stamp.logins + 1, refreshes: 0 };
        *self = Self { login, stamp, ..Self::default() };
    }

    /// Takes in the answer to the refresh, if that has come.
    pub(super) fn settle(&mut self) {
        let (Some((pending, refresher)), Some(old)) = (&mut self.refreshing, &self.login) else {
            return;
        };
        let Some(answer) = pending.poll() else { return };
        let new = answer.map_err(RestError::network).and_then(|it| (refresher.read)(it, old));
        self.refreshing = None;
        self.stamp.refreshes += 1;
        match new {
            Ok(login) => (self.login, self.failure) = (Some(login), None),
            Err(RestError::Status { status, .. }) if is_refusal(status) => self.replace(None),
            Err(error) => self.failure = Some(error),
        }
    }

    /// Whether there is a newer token than one that was refused. `None` while it is asked for.
    pub(super) fn renew(&mut self, refused: Stamp, rest: &Rest) -> Option<Result<(), RestError>> {
        let Some(login) = self.login.as_ref().filter(|_| refused.logins == self.stamp.logins)
        else {
            return Some(Err(RestError::LoggedOut));
        };
        if self.refreshing.is_none() {
            if refused != self.stamp {
                return Some(self.failure.clone().map_or(Ok(()), Err));
            }
            self.refreshing = rest.refresher.clone().map(|it| (rest.dispatch((it.ask)(login)), it));
        }
        None
    }
}

/// 408 and 429 ask for another try, and say nothing of the login.
fn is_refusal(status: u16) -> bool {
    (400..500).contains(&status) && !matches!(status, 408 | 429)
}
