//! One call, from its request to its answer.

use std::fmt;
use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use warpweft_backend_api::{HttpRequest, HttpResponse, PendingResponse};

use super::session::{Session, Stamp};
use super::{Rest, RestError, decode};

/// An answer on its way. Dropping this cancels the call, though the server may have acted on it.
///
/// An empty answer is read as `null`, so `T` may be `()` or an `Option`.
#[must_use = "a call that is dropped is cancelled"]
pub struct RestCall<T> {
    rest: Rest,
    stage: Stage,
    /// What to send again after a 401, and the token that it first had.
    retry: Option<(HttpRequest, Stamp)>,
    answer: PhantomData<fn() -> T>,
}

enum Stage {
    Asking(Box<dyn PendingResponse>),
    Refreshing,
    Failed(RestError),
    Over,
}

impl<T: DeserializeOwned> RestCall<T> {
    pub(super) fn start(rest: &Rest, request: HttpRequest) -> Self {
        let session = rest.session();
        let can_refresh = session.login.is_some() && rest.refresher.is_some();
        let retry = can_refresh.then(|| (request.clone(), session.stamp));
        Self { rest: rest.clone(), stage: ask(rest, &session, request), retry, answer: PhantomData }
    }

    pub(super) fn failed(rest: &Rest, error: RestError) -> Self {
        Self { rest: rest.clone(), stage: Stage::Failed(error), retry: None, answer: PhantomData }
    }

    /// The answer or the error, once. `None` before that, and after. It never waits.
    pub fn poll(&mut self) -> Option<Result<T, RestError>> {
        let outcome = self.advance()?;
        (self.stage, self.retry) = (Stage::Over, None);
        Some(outcome.and_then(decode))
    }

    fn advance(&mut self) -> Option<Result<HttpResponse, RestError>> {
        loop {
            self.stage = match &mut self.stage {
                Stage::Asking(pending) => match pending.poll()? {
                    Ok(response) if response.status == 401 && self.retry.is_some() => {
                        Stage::Refreshing
                    }
                    answer => return Some(answer.map_err(RestError::network)),
                },
                Stage::Refreshing => {
                    let mut session = self.rest.session();
                    match session.renew(self.retry.as_ref()?.1, &self.rest)? {
                        Ok(()) => ask(&self.rest, &session, self.retry.take()?.0),
                        Err(error) => return Some(Err(error)),
                    }
                }
                Stage::Failed(error) => return Some(Err(error.clone())),
                Stage::Over => return None,
            };
        }
    }
}

fn ask(rest: &Rest, session: &Session, request: HttpRequest) -> Stage {
    Stage::Asking(rest.dispatch(match &session.login {
        Some(login) => request.with_header("Authorization", &format!("Bearer {}", login.access)),
        None => request,
    }))
}

impl<T> fmt::Debug for RestCall<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RestCall").finish_non_exhaustive()
    }
}
