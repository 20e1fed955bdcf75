//! Staying connected: the hello, pings, and trying again.

use std::sync::Arc;
use std::time::Duration;

use warpweft_backend_api::{Close, Network, NetworkError, Socket, SocketEvent, SocketLimits};

use crate::client::{ClientError, ServerClock};
use crate::protocol::{MAX_MESSAGE, Micros, Pong, Seating, UNEXPECTED, VERSION, code, kind};
use crate::{Hello, Wire};

const FIRST_WAIT: Duration = Duration::from_millis(250);
const LONGEST_WAIT: Duration = Duration::from_secs(10);
const TIME_FOR_WELCOME: Duration = Duration::from_secs(10);
const TIME_FOR_PROBE: Duration = Duration::from_secs(2);
const LONGEST_SILENCE: Duration = Duration::from_secs(5);
const PING_EVERY: Duration = Duration::from_secs(1);
const READS_AN_UPDATE: usize = 256;

/// How a [`Client`](crate::client::Client) stands with its host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClientStatus {
    /// It is trying to get in.
    Connecting,
    /// It is in a room.
    Playing,
    /// It has had an [error](crate::client::Client::error), and will try again.
    Waiting {
        /// When, on the clock of its updates.
        until: Duration,
    },
    /// It was refused, or has left, and will not try again.
    Stopped,
}

/// A message that is for the rest of the client.
pub(super) enum Incoming<'a> {
    Welcome(Seating, &'a [u8]),
    Snapshot(&'a [u8]),
    Game(&'a [u8]),
}

pub(super) struct Connection {
    pub(super) hello: Hello,
    pub(super) status: ClientStatus,
    pub(super) error: Option<ClientError>,
    pub(super) clock: ServerClock,
    pub(super) now: Duration,
    network: Arc<dyn Network>,
    url: String,
    socket: Option<Box<dyn Socket>>,
    token: u128,
    wait: Duration,
    /// When to give up, unless something is heard.
    deadline: Duration,
    next_ping: Duration,
    probe: Probe,
    /// A failure to send, for the next update.
    failure: Option<NetworkError>,
    /// Kept for its memory.
    out: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq)]
enum Probe {
    None,
    Wanted,
    /// What came before the pong proves nothing: it may have waited while the app was away.
    SentAt(Duration),
}

impl Connection {
    pub(super) fn new(network: Arc<dyn Network>, url: &str, hello: Hello) -> Self {
        Self {
            hello,
            status: ClientStatus::Connecting,
            error: None,
            clock: ServerClock::default(),
            now: Duration::ZERO,
            network,
            url: url.into(),
            socket: None,
            token: 0,
            wait: FIRST_WAIT,
            deadline: Duration::ZERO,
            next_ping: Duration::ZERO,
            probe: Probe::None,
            failure: None,
            out: Vec::new(),
        }
    }

    /// Passes on what has come, and returns the error that ended the connection, if any did.
    pub(super) fn update(
        &mut self,
        now: Duration,
        take: impl FnMut(Incoming<'_>) -> Result<(), ClientError>,
    ) -> Option<ClientError> {
        self.now = now;
        let outcome = match self.status {
            ClientStatus::Stopped => {
                self.see_off();
                Ok(())
            }
            ClientStatus::Waiting { until } if now < until && self.probe == Probe::None => Ok(()),
            _ if self.socket.is_none() => self.open(),
            _ => self.read(take).and_then(|()| self.keep_alive()),
        };
        let error = outcome.err()?;
        if error.is_final() {
            self.leave();
        } else {
            self.status = ClientStatus::Waiting { until: now + self.wait };
        }
        (self.socket, self.probe, self.failure) = (None, Probe::None, None);
        self.wait = (self.wait * 2).min(LONGEST_WAIT);
        self.error = Some(error.clone());
        Some(error)
    }

    pub(super) fn probe(&mut self) {
        self.probe = Probe::Wanted;
    }

    pub(super) fn leave(&mut self) {
        if let Some(socket) = &mut self.socket {
            socket.close(Close::new(code::LEFT, ""));
        }
        (self.status, self.error) = (ClientStatus::Stopped, Some(ClientError::Left));
    }

    /// A failure of the network is not returned: the next update tells of it.
    pub(super) fn send(
        &mut self,
        kind: u8,
        write: impl FnOnce(&mut Vec<u8>),
    ) -> Result<(), NetworkError> {
        self.out.clear();
        self.out.push(kind);
        write(&mut self.out);
        if self.out.len() > MAX_MESSAGE {
            return Err(NetworkError::TooLarge { limit: MAX_MESSAGE });
        }
        if let Some(socket) = self.socket.as_mut().filter(|_| self.failure.is_none()) {
            self.failure = socket.send(&self.out).err();
        }
        Ok(())
    }

    fn open(&mut self) -> Result<(), ClientError> {
        self.hello.check()?;
        self.socket = Some(self.network.connect(&self.url, SocketLimits::default())?);
        (self.status, self.probe) = (ClientStatus::Connecting, Probe::None);
        self.deadline = self.now + TIME_FOR_WELCOME;
        Ok(())
    }

    fn read(
        &mut self,
        mut take: impl FnMut(Incoming<'_>) -> Result<(), ClientError>,
    ) -> Result<(), ClientError> {
        for _ in 0..READS_AN_UPDATE {
            let mut bytes = match self.socket.as_mut().and_then(|socket| socket.receive()) {
                None => break,
                Some(SocketEvent::Message(bytes)) => bytes,
                Some(SocketEvent::Closed(close)) => return Err(ClientError::Closed(close)),
                Some(SocketEvent::Failed(error)) => return Err(error.into()),
                Some(SocketEvent::Opened) => {
                    self.greet()?;
                    continue;
                }
                Some(_) => continue,
            };
            match (u8::read(&mut bytes)?, self.status) {
                (kind::WELCOME, ClientStatus::Connecting) => {
                    let seating = Seating::read(&mut bytes)?;
                    if !seating.resumed {
                        self.clock = ServerClock::default();
                    }
                    self.token = seating.token;
                    take(Incoming::Welcome(seating, bytes))?;
                    (self.status, self.error, self.next_ping) =
                        (ClientStatus::Playing, None, self.now);
                }
                (kind::SNAPSHOT, ClientStatus::Playing) => {
                    take(Incoming::Snapshot(bytes))?;
                    // Not at the welcome, or a room that fails as it opens would be hammered.
                    self.wait = FIRST_WAIT;
                }
                (kind::FROM_GAME, ClientStatus::Playing) => take(Incoming::Game(bytes))?,
                (kind::PONG, ClientStatus::Playing) => {
                    let Pong { echo: Micros(sent), time: Micros(time) } = Pong::from_bytes(bytes)?;
                    if matches!(self.probe, Probe::SentAt(at) if sent.as_micros() >= at.as_micros())
                    {
                        // Our clock may have stood still while the device slept.
                        (self.probe, self.clock) = (Probe::None, ServerClock::default());
                    }
                    self.clock.record(sent, time, self.now);
                }
                _ => return Err(UNEXPECTED.into()),
            }
            self.deadline = self.now + LONGEST_SILENCE;
        }
        Ok(())
    }

    fn greet(&mut self) -> Result<(), NetworkError> {
        let (token, hello) = (self.token, self.hello.to_bytes());
        self.send(kind::HELLO, |out| {
            VERSION.write(out);
            token.write(out);
            out.extend(hello);
        })
    }

    fn keep_alive(&mut self) -> Result<(), ClientError> {
        let now = self.now;
        if let Some(failure) = self.failure.take() {
            return Err(failure.into());
        }
        if now > self.deadline
            || matches!(self.probe, Probe::SentAt(at) if now > at + TIME_FOR_PROBE)
        {
            return Err(NetworkError::TimedOut.into());
        }
        if self.status == ClientStatus::Playing
            && (now >= self.next_ping || self.probe == Probe::Wanted)
        {
            self.next_ping = now + PING_EVERY;
            if self.probe == Probe::Wanted {
                self.probe = Probe::SentAt(now);
            }
            self.send(kind::PING, |out| Micros(now).write(out))?;
        }
        Ok(())
    }

    /// Keeps a closing socket moving, so that the host hears of it.
    fn see_off(&mut self) {
        self.socket.take_if(|socket| {
            matches!(socket.receive(), Some(SocketEvent::Closed(_) | SocketEvent::Failed(_)))
        });
    }
}

/// A player that is gone should not hold its place for half a minute.
impl Drop for Connection {
    fn drop(&mut self) {
        if self.status != ClientStatus::Stopped {
            self.leave();
        }
    }
}
