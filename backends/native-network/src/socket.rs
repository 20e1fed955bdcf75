//! An open WebSocket, through tungstenite.

use std::io::ErrorKind;

use bytes::{Bytes, BytesMut};
use tungstenite::protocol::{CloseFrame, WebSocketConfig};
use tungstenite::{Error, Message};
use warpweft_backend_api::{Close, NetworkError, Socket, SocketEvent, SocketLimits};

use crate::errand::Errand;
use crate::wire::Wire;

pub(crate) type WebSocket = tungstenite::WebSocket<Wire>;

const READ_BUFFER: usize = 4 << 10;
/// tungstenite takes the memory for a frame on the word of its header, and panics if there is not that much.
const LONGEST_MESSAGE: usize = 1 << 30;
const LONGEST_CONTROL_FRAME: usize = 125;
/// How far pongs may take the backlog past its limit.
const ROOM_FOR_PONGS: usize = 4 << 10;
/// More than TLS and tungstenite together read before they give an event.
const READ_AHEAD: usize = 64 << 10;
const NO_CODE: u16 = 1005;
const TOO_LARGE: u16 = 1009;

pub(crate) fn config(limits: SocketLimits) -> WebSocketConfig {
    let message = limits.message.min(LONGEST_MESSAGE);
    WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_message_size(Some(message))
        .max_frame_size(Some(message.max(LONGEST_CONTROL_FRAME)))
}

pub(crate) struct NativeSocket {
    stage: Stage,
    /// `None` until the handshake is over.
    socket: Option<WebSocket>,
    limits: SocketLimits,
    /// tungstenite wants to own each message. It lets go at once, and the memory is used again.
    sending: BytesMut,
    received: Bytes,
    /// The bytes that have been read, less those that events can account for.
    unexplained: usize,
}

enum Stage {
    Dialling(Errand<WebSocket>),
    Abandoned,
    Accepted,
    Open,
    Over,
}

impl NativeSocket {
    pub(crate) fn dialling(errand: Errand<WebSocket>, limits: SocketLimits) -> Self {
        Self::new(Stage::Dialling(errand), None, limits)
    }

    pub(crate) fn accepted(socket: WebSocket, limits: SocketLimits) -> Self {
        Self::new(Stage::Accepted, Some(socket), limits)
    }

    fn new(stage: Stage, socket: Option<WebSocket>, limits: SocketLimits) -> Self {
        let limits = limits.with_message(limits.message.min(LONGEST_MESSAGE));
        let (sending, received) = Default::default();
        Self { stage, socket, limits, sending, received, unexplained: 0 }
    }

    fn read(&mut self) -> Option<SocketEvent<'_>> {
        // tungstenite reuses its buffer only when nothing else points into it.
        self.received = Bytes::new();
        let socket = self.socket.as_mut()?;
        socket.get_mut().push();
        socket.get_mut().start_turn();
        let read = socket.read();
        let (wire, SocketLimits { message, backlog, .. }) = (socket.get_ref(), self.limits);
        let explained = read.as_ref().map_or(0, |message| most_on_the_wire(message.len()));
        self.unexplained = (self.unexplained + wire.read_this_turn()).saturating_sub(explained);
        let lost = |cause: String| SocketEvent::Failed(NetworkError::Lost(cause));
        let end = match read {
            _ if self.unexplained > most_on_the_wire(message).saturating_add(READ_AHEAD) => {
                self.refuse_as_too_large()
            }
            Ok(Message::Binary(bytes)) => {
                self.received = bytes;
                return Some(SocketEvent::Message(&self.received));
            }
            Ok(Message::Text(_)) => return Some(SocketEvent::Text),
            Ok(Message::Close(frame)) => SocketEvent::Closed(match frame {
                Some(frame) => Close::new(frame.code.into(), &frame.reason),
                None => Close::new(NO_CODE, ""),
            }),
            Ok(_) if wire.backlog() > backlog.saturating_add(ROOM_FOR_PONGS) => {
                SocketEvent::Failed(NetworkError::Congested { limit: backlog })
            }
            Ok(_) => {
                let _seen_by_the_next_read = socket.flush();
                return Some(SocketEvent::Control);
            }
            Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {
                match wire.write_error() {
                    Some(error) if wire.read_this_turn() == 0 => lost(error.to_string()),
                    _ => return None,
                }
            }
            Err(Error::Capacity(_)) => self.refuse_as_too_large(),
            Err(error) => lost(error.to_string()),
        };
        Some(self.end(end))
    }

    fn refuse_as_too_large(&mut self) -> SocketEvent<'static> {
        let error = NetworkError::TooLarge { limit: self.limits.message };
        self.close(Close::new(TOO_LARGE, &error.to_string()));
        SocketEvent::Failed(error)
    }

    fn end(&mut self, event: SocketEvent<'static>) -> SocketEvent<'static> {
        self.stage = Stage::Over;
        if let Some(socket) = &mut self.socket {
            // This sends the answer to a closing message, and then reports the end again.
            let _ended = socket.flush();
            socket.get_mut().hang_up();
        }
        event
    }
}

/// The most bytes that a message can fairly take: each byte in a fragment of its own, in a TLS record.
/// Empty fragments could otherwise keep a server busy for ever, and no event would tell.
fn most_on_the_wire(message: usize) -> usize {
    message.saturating_mul(8).saturating_add(64)
}

impl Socket for NativeSocket {
    fn send(&mut self, message: &[u8]) -> Result<(), NetworkError> {
        let socket = match (&self.stage, &mut self.socket) {
            (Stage::Open, Some(socket)) if socket.can_write() => socket,
            _ => return Err(NetworkError::Lost("it is not open".into())),
        };
        socket.get_mut().push();
        if socket.get_ref().backlog() + message.len().max(1) > self.limits.backlog {
            return Err(NetworkError::Congested { limit: self.limits.backlog });
        }
        self.sending.extend_from_slice(message);
        let sent = socket.send(Message::Binary(self.sending.split().freeze()));
        sent.map_err(|error| NetworkError::Lost(error.to_string()))?;
        socket.get_ref().write_error().map_or(Ok(()), |e| Err(NetworkError::Lost(e.to_string())))
    }

    fn receive(&mut self) -> Option<SocketEvent<'_>> {
        match &mut self.stage {
            Stage::Open => return self.read(),
            Stage::Accepted => {}
            Stage::Dialling(errand) => match errand.finish()? {
                Ok(socket) => self.socket = Some(socket),
                Err(error) => return Some(self.end(SocketEvent::Failed(error))),
            },
            Stage::Abandoned => {
                let error = NetworkError::Lost("it was closed before it had opened".into());
                return Some(self.end(SocketEvent::Failed(error)));
            }
            Stage::Over => {
                let wire = self.socket.as_mut()?.get_mut();
                if wire.backlog() > 0 {
                    wire.hang_up();
                }
                return None;
            }
        }
        self.stage = Stage::Open;
        Some(SocketEvent::Opened)
    }

    fn backlog(&self) -> usize {
        self.socket.as_ref().map_or(0, |socket| socket.get_ref().backlog())
    }

    fn close(&mut self, close: Close) {
        match (&self.stage, &mut self.socket) {
            (Stage::Dialling(_), _) => self.stage = Stage::Abandoned,
            (Stage::Accepted | Stage::Open, Some(socket)) => {
                let Close { code, reason } = Close::new(close.code, &close.reason);
                let frame = CloseFrame { code: code.into(), reason: reason.into() };
                let _seen_by_the_next_read = socket.close((code != NO_CODE).then_some(frame));
            }
            _ => {}
        }
    }
}
