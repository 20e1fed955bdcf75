//! A connection to a listener, until it is a WebSocket or has been answered.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use socket2::SockRef;
use tungstenite::handshake::machine::TryParse;
use tungstenite::handshake::server::{Request, create_response, write_response};
use tungstenite::protocol::Role;
use warpweft_backend_api::SocketLimits;

use crate::socket::{WebSocket, config};
use crate::wire::Wire;

const LONGEST_REQUEST: usize = 8 << 10;
const MOST_HEADERS: usize = 100;
/// Left alone, the system would hide megabytes of a slow reader's backlog.
const SEND_BUFFER: usize = 32 << 10;

const HEALTHY: Reply = Reply("200 OK", "ok\n");
const UNHEALTHY: Reply = Reply("503 Service Unavailable", "unavailable\n");
const NOT_HTTP: Reply = Reply("400 Bad Request", "This address speaks HTTP/1.1, without TLS.\n");
const NOT_WEBSOCKET: Reply = Reply(
    "426 Upgrade Required\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13",
    "This address takes WebSocket connections, and GET /health.\n",
);
const TOO_LONG: Reply =
    Reply("431 Request Header Fields Too Large", "A request may have 8 KiB, and 100 headers.\n");

/// A status with any headers of its own, and a body.
struct Reply(&'static str, &'static str);

pub(crate) struct Handshake {
    tcp: TcpStream,
    started: Instant,
    request: Vec<u8>,
    /// Closing with some of a request unread could destroy the answer, so the client closes first.
    answered: bool,
}

pub(crate) enum Progress {
    Waiting,
    /// It asks for a WebSocket.
    Upgrade(Upgrade),
    Over,
}

pub(crate) struct Upgrade {
    request_length: usize,
    response: Vec<u8>,
}

impl Handshake {
    pub(crate) fn new(tcp: TcpStream, now: Instant) -> io::Result<Self> {
        tcp.set_nonblocking(true)?;
        tcp.set_nodelay(true)?;
        SockRef::from(&tcp).set_send_buffer_size(SEND_BUFFER)?;
        Ok(Self { tcp, started: now, request: Vec::new(), answered: false })
    }

    pub(crate) fn age(&self, now: Instant) -> Duration {
        now.saturating_duration_since(self.started)
    }

    /// Reads once, and answers a plain request if that completes it.
    pub(crate) fn advance(&mut self, healthy: bool) -> Progress {
        let mut buffer = [0; LONGEST_REQUEST];
        let buffer = &mut buffer[self.request.len()..];
        match self.tcp.read(buffer) {
            Ok(0) => return Progress::Over,
            Ok(_) if self.answered => return Progress::Waiting,
            Ok(read) => self.request.extend_from_slice(&buffer[..read]),
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Progress::Waiting,
            Err(_) => return Progress::Over,
        }

        let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut head = httparse::Request::new(&mut headers);
        let reply = match head.parse(&self.request) {
            Ok(httparse::Status::Complete(_)) => {
                if let Some(upgrade) = Upgrade::asked_by(&self.request) {
                    return Progress::Upgrade(upgrade);
                }
                match (head.method, head.path.and_then(|path| path.split('?').next())) {
                    (Some("GET" | "HEAD"), Some("/health")) if healthy => HEALTHY,
                    (Some("GET" | "HEAD"), Some("/health")) => UNHEALTHY,
                    _ => NOT_WEBSOCKET,
                }
            }
            Ok(_) if self.request.len() < LONGEST_REQUEST => return Progress::Waiting,
            Ok(_) | Err(httparse::Error::TooManyHeaders) => TOO_LONG,
            Err(_) => NOT_HTTP,
        };
        let with_body = head.method != Some("HEAD");
        self.answer(reply, with_body).map_or(Progress::Over, |()| Progress::Waiting)
    }

    fn answer(&mut self, Reply(status, body): Reply, with_body: bool) -> io::Result<()> {
        (self.request, self.answered) = (Vec::new(), true);
        let response = format!(
            "HTTP/1.1 {status}\r\nConnection: close\r\nCache-Control: no-store\r\n\
             Content-Type: text/plain\r\nContent-Length: {}\r\n\r\n{}",
            body.len(),
            if with_body { body } else { "" },
        );
        // Nothing has been sent yet, so the system has room for all of it.
        self.tcp.write_all(response.as_bytes())?;
        self.tcp.shutdown(Shutdown::Write)
    }

    pub(crate) fn upgrade(mut self, upgrade: Upgrade, limits: SocketLimits) -> Option<WebSocket> {
        self.tcp.write_all(&upgrade.response).ok()?;
        let early = self.request.split_off(upgrade.request_length);
        let wire = Wire::new(self.tcp, None);
        Some(WebSocket::from_partially_read(wire, early, Role::Server, Some(config(limits))))
    }
}

impl Upgrade {
    fn asked_by(bytes: &[u8]) -> Option<Self> {
        let (request_length, request) = Request::try_parse(bytes).ok()??;
        let mut response = Vec::new();
        write_response(&mut response, &create_response(&request).ok()?).ok()?;
        Some(Self { request_length, response })
    }
}
