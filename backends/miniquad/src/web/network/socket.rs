//! The browser's WebSocket.

use serde::Deserialize;
use warpweft_backend_api::{Close, NetworkError, Socket, SocketEvent, SocketLimits};

use super::invalid_address;
use crate::web::bridge::{self, Mailbox};

pub(super) struct WebSocket {
    mailbox: Mailbox,
    address: String,
    limits: SocketLimits,
    has_opened: bool,
    /// The latest.
    message: Vec<u8>,
}

#[derive(Deserialize)]
enum Letter {
    Opened,
    Message,
    Text,
    Closed(u16, String),
    TooLarge,
    Broken,
}

impl WebSocket {
    pub(super) fn open(url: &str, limits: SocketLimits) -> Result<Self, NetworkError> {
        let mailbox = bridge::call("connect", (url, limits.message))
            .map_err(|reason| invalid_address(url, reason))?;
        Ok(Self { mailbox, address: url.into(), limits, has_opened: false, message: Vec::new() })
    }
}

impl Socket for WebSocket {
    fn send(&mut self, message: &[u8]) -> Result<(), NetworkError> {
        if self.backlog().saturating_add(message.len()) > self.limits.backlog {
            return Err(NetworkError::Congested { limit: self.limits.backlog });
        }
        let is_sent = self.has_opened
            && bridge::exchange("send", (&self.mailbox,), message, &mut Vec::new()) == Ok(true);
        if is_sent { Ok(()) } else { Err(NetworkError::Lost("it is not open".into())) }
    }

    fn receive(&mut self) -> Option<SocketEvent<'_>> {
        Some(match self.mailbox.next(&mut self.message)? {
            Letter::Opened => {
                self.has_opened = true;
                SocketEvent::Opened
            }
            Letter::Message => SocketEvent::Message(&self.message),
            Letter::Text => SocketEvent::Text,
            Letter::Closed(code, reason) => SocketEvent::Closed(Close { code, reason }),
            Letter::TooLarge => {
                SocketEvent::Failed(NetworkError::TooLarge { limit: self.limits.message })
            }
            Letter::Broken if self.has_opened => {
                SocketEvent::Failed(NetworkError::Lost("it ended with no closing message".into()))
            }
            Letter::Broken => SocketEvent::Failed(NetworkError::Unreachable {
                address: self.address.clone(),
                cause: "a browser tells the reason only to its console".into(),
            }),
        })
    }

    fn backlog(&self) -> usize {
        bridge::call("backlog", (&self.mailbox,)).unwrap_or(0)
    }

    fn close(&mut self, close: Close) {
        let Close { code, reason } = Close::new(close.code, &close.reason);
        bridge::tell("close", (&self.mailbox, code, reason));
    }
}
