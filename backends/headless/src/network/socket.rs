//! A WebSocket, as a queue each way.

use std::sync::{Arc, Mutex};

use warpweft_backend_api::{Close, NetworkError, Socket, SocketEvent, SocketLimits};

use super::queue::{Queue, USUAL_BYTES};
use super::{lock, nobody_at};

/// The close code for a message that is too large.
const TOO_LARGE: u16 = 1009;

/// One direction of a connection.
#[derive(Default)]
struct Pipe {
    /// Whether the writer has made its half of the handshake.
    greeted: bool,
    messages: Queue<()>,
    /// What follows the last message.
    end: Option<End>,
}

enum End {
    Closed(Close),
    Cut,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Opening,
    Open,
    Over,
}

pub(super) struct MemorySocket {
    url: String,
    outgoing: Arc<Mutex<Pipe>>,
    incoming: Arc<Mutex<Pipe>>,
    limits: SocketLimits,
    stage: Stage,
    received: Vec<u8>,
}

impl MemorySocket {
    /// The client's end, and the server's. Dropping the second before it is accepted refuses the
    /// first.
    pub(super) fn pair(url: &str, limits: SocketLimits) -> (Self, Self) {
        let up = Arc::new(Mutex::new(Pipe { greeted: true, ..Pipe::default() }));
        let down = Arc::default();
        let end = |outgoing, incoming| Self {
            url: url.into(),
            outgoing: Arc::clone(outgoing),
            incoming: Arc::clone(incoming),
            limits,
            stage: Stage::Opening,
            received: Vec::with_capacity(USUAL_BYTES),
        };
        (end(&up, &down), end(&down, &up))
    }

    pub(super) fn accept(mut self, limits: SocketLimits) -> Self {
        self.limits = limits;
        lock(&self.outgoing).greeted = true;
        self
    }

    fn end_with(&self, end: End) {
        lock(&self.outgoing).end.get_or_insert(end);
    }

    fn open(&mut self) -> Option<SocketEvent<'static>> {
        let abandoned = lock(&self.outgoing).end.is_some();
        let incoming = lock(&self.incoming);
        let error = if incoming.greeted {
            self.stage = Stage::Open;
            return Some(SocketEvent::Opened);
        } else if incoming.end.is_some() {
            nobody_at(&self.url)
        } else if abandoned {
            NetworkError::Lost("it was closed before it had opened".into())
        } else {
            return None;
        };
        self.stage = Stage::Over;
        Some(SocketEvent::Failed(error))
    }

    fn read(&mut self) -> Option<SocketEvent<'_>> {
        let limit = self.limits.message;
        let mut incoming = lock(&self.incoming);
        let (answer, event) = match incoming.messages.next_length() {
            Some(length) if length <= limit => {
                incoming.messages.pop(&mut self.received);
                return Some(SocketEvent::Message(&self.received));
            }
            Some(_) => {
                let error = NetworkError::TooLarge { limit };
                (End::Closed(Close::new(TOO_LARGE, &error.to_string())), SocketEvent::Failed(error))
            }
            None => match incoming.end.as_ref()? {
                End::Closed(close) => {
                    (End::Closed(close.clone()), SocketEvent::Closed(close.clone()))
                }
                End::Cut => {
                    let error = NetworkError::Lost("the other side has gone".into());
                    (End::Cut, SocketEvent::Failed(error))
                }
            },
        };
        // Holding both pipes at once could deadlock with the other end.
        drop(incoming);
        self.end_with(answer);
        self.stage = Stage::Over;
        Some(event)
    }
}

impl Socket for MemorySocket {
    fn send(&mut self, message: &[u8]) -> Result<(), NetworkError> {
        let mut outgoing = lock(&self.outgoing);
        if self.stage != Stage::Open || outgoing.end.is_some() {
            return Err(NetworkError::Lost("it is not open".into()));
        }
        if !outgoing.messages.has_room(message, self.limits.backlog) {
            return Err(NetworkError::Congested { limit: self.limits.backlog });
        }
        outgoing.messages.push((), message);
        Ok(())
    }

    fn receive(&mut self) -> Option<SocketEvent<'_>> {
        match self.stage {
            Stage::Opening => self.open(),
            Stage::Open => self.read(),
            Stage::Over => None,
        }
    }

    fn backlog(&self) -> usize {
        lock(&self.outgoing).messages.weight()
    }

    fn close(&mut self, close: Close) {
        self.end_with(End::Closed(Close::new(close.code, &close.reason)));
    }
}

impl Drop for MemorySocket {
    fn drop(&mut self) {
        self.end_with(End::Cut);
    }
}
