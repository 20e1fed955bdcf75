//! A WebSocket that is late, and may break.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use warpweft_backend_api::{Close, NetworkError, Socket, SocketEvent, SocketLimits};

use super::line::Line;
use super::{Luck, lock};

/// The socket underneath, which the link can take away to cut it.
pub(super) type Wire = Mutex<Option<Box<dyn Socket>>>;

pub(super) struct LinkSocket {
    wire: Arc<Wire>,
    luck: Luck,
    limits: SocketLimits,
    /// How many times the handshake crosses the link before this end hears of it.
    handshake_trips: u32,
    /// The time up to which the dice have been thrown for a break.
    survived: Duration,
    /// Messages, and perhaps a closing one.
    outgoing: Line<Option<Close>>,
    /// A message's bytes are in its parcel, and not in its event.
    incoming: Line<SocketEvent<'static>>,
    opened: bool,
    closing: bool,
    over: bool,
}

impl LinkSocket {
    pub(super) fn new(
        wire: Arc<Wire>,
        luck: Luck,
        limits: SocketLimits,
        handshake_trips: u32,
    ) -> Self {
        Self {
            wire,
            survived: luck.now(),
            luck,
            limits,
            handshake_trips,
            outgoing: Line::new(),
            incoming: Line::new(),
            opened: false,
            closing: false,
            over: false,
        }
    }

    /// Breaks if its time has come, and otherwise passes on what is due to be sent.
    fn flush(&mut self) {
        let now = self.luck.now();
        let mut wire = lock(&self.wire);
        if now > self.survived && self.luck.breaks_within(now - self.survived) {
            *wire = None;
        }
        self.survived = now;
        let Some(inner) = wire.as_mut() else { return };
        while let Some(parcel) = self.outgoing.peek(now) {
            match &parcel.label {
                Some(close) => inner.close(close.clone()),
                // Any other error is the end, which comes as an event too.
                None => {
                    if let Err(NetworkError::Congested { .. }) = inner.send(&parcel.bytes) {
                        break;
                    }
                }
            }
            self.outgoing.take(now);
        }
    }

    /// Starts what has arrived on its way across. `false` if the socket is broken.
    fn gather(&mut self) -> bool {
        let now = self.luck.now();
        let mut wire = lock(&self.wire);
        let Some(inner) = wire.as_mut() else { return false };
        while !self.incoming.is_full()
            && let Some(event) = inner.receive()
        {
            let trips = if event == SocketEvent::Opened { self.handshake_trips } else { 1 };
            let due = self.luck.arrival(trips);
            let (event, bytes): (_, &[u8]) = match event {
                SocketEvent::Message(bytes) => (SocketEvent::Message(&[]), bytes),
                SocketEvent::Opened => (SocketEvent::Opened, &[]),
                SocketEvent::Text => (SocketEvent::Text, &[]),
                SocketEvent::Closed(close) => (SocketEvent::Closed(close), &[]),
                SocketEvent::Failed(error) => (SocketEvent::Failed(error), &[]),
                _ => (SocketEvent::Control, &[]),
            };
            self.incoming.push(due, event, bytes);
            // A perfect link reads no further ahead than its user, so a slow reader stays one.
            if due <= now {
                break;
            }
        }
        true
    }
}

impl Socket for LinkSocket {
    fn send(&mut self, message: &[u8]) -> Result<(), NetworkError> {
        self.flush();
        if !self.opened || self.closing || self.over || lock(&self.wire).is_none() {
            return Err(NetworkError::Lost("it is not open".into()));
        }
        let backlog = self.backlog() + message.len().max(1);
        if backlog > self.limits.backlog || self.outgoing.is_crowded() {
            return Err(NetworkError::Congested { limit: self.limits.backlog });
        }
        self.outgoing.push(self.luck.arrival(1), None, message);
        self.flush();
        Ok(())
    }

    fn receive(&mut self) -> Option<SocketEvent<'_>> {
        if self.over {
            return None;
        }
        self.flush();
        if !self.gather() {
            self.over = true;
            return Some(SocketEvent::Failed(NetworkError::Lost("the link was cut".into())));
        }
        let (event, bytes) = self.incoming.take(self.luck.now())?;
        match event {
            SocketEvent::Message(_) => return Some(SocketEvent::Message(bytes)),
            SocketEvent::Opened => self.opened = true,
            SocketEvent::Closed(_) | SocketEvent::Failed(_) => self.over = true,
            _ => {}
        }
        Some(event)
    }

    fn backlog(&self) -> usize {
        lock(&self.wire).as_ref().map_or(0, |inner| inner.backlog() + self.outgoing.bytes())
    }

    fn close(&mut self, close: Close) {
        if !std::mem::replace(&mut self.closing, true) {
            self.outgoing.push(self.luck.arrival(1), Some(close), &[]);
            self.flush();
        }
    }
}
