//! HTTP requests, through ureq.

use std::io::{self, Read};
use std::sync::Arc;

use ureq::http::header::ACCEPT;
use ureq::http::{Method, Request};
use warpweft_backend_api::{HttpRequest, HttpResponse, NetworkError, PendingResponse};

use crate::address::{Address, invalid};
use crate::errand::{Asker, Errand};
use crate::trust::Trust;

const MOST_REDIRECTS: u32 = 10;
/// How much of an answer is read between looks at whether it is still wanted.
const PIECE: u64 = 64 << 10;

pub(crate) fn start(request: HttpRequest, trust: Arc<Trust>) -> Errand<HttpResponse> {
    Errand::start(request.timeout, move |asker| fetch(&request, &trust, asker))
}

impl PendingResponse for Errand<HttpResponse> {
    fn poll(&mut self) -> Option<Result<HttpResponse, NetworkError>> {
        self.finish()
    }
}

fn fetch(
    request: &HttpRequest,
    trust: &Trust,
    asker: &Asker<HttpResponse>,
) -> Result<HttpResponse, NetworkError> {
    let address = Address::parse(&request.url, "http")?;
    let explain = |error| match error {
        ureq::Error::Timeout(_) => NetworkError::TimedOut,
        ureq::Error::Io(error) => address.explain(error),
        ureq::Error::Rustls(error) => address.explain(io::Error::other(error)),
        ureq::Error::RequireHttpsOnly(_) => address.unreachable("it redirects to plain http://"),
        error => address.unreachable(error),
    };

    let head = Request::builder().method(request.method.as_str()).uri(&address.uri);
    let head = request.headers.iter().fold(head, |head, (name, value)| head.header(name, value));
    let head = head.body(()).map_err(|error| invalid(&request.url, error))?;
    let has_body = !request.body.is_empty()
        || matches!(*head.method(), Method::POST | Method::PUT | Method::PATCH);
    // A token is meant for the address that it was sent to, and a header of any name may hold one.
    let private = has_body || head.headers().keys().any(|name| name != ACCEPT);
    let agent = trust.for_requests();
    let head = agent
        .configure_request(head)
        .timeout_global(Some(asker.patience()?))
        .max_redirects(if private { 0 } else { MOST_REDIRECTS })
        .https_only(address.secure)
        .build();
    let response =
        if has_body { agent.run(head.map(|()| &request.body[..])) } else { agent.run(head) };

    let (head, body) = response.map_err(explain)?.into_parts();
    let limit = request.max_bytes;
    let mut reader = body.into_reader().take((limit as u64).saturating_add(1));
    let mut body = Vec::new();
    while reader.by_ref().take(PIECE).read_to_end(&mut body).map_err(|e| explain(e.into()))? > 0 {
        asker.patience()?;
    }
    if body.len() > limit {
        return Err(NetworkError::TooLarge { limit });
    }
    Ok(HttpResponse::new(head.status.as_u16(), body))
}
