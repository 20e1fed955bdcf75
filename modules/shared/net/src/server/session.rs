//! One client's connection to a host, and the limits that it is held to.

use std::time::Duration;

use warpweft_backend_api::{Close, Socket, SocketEvent};

use super::lobby::{Lobby, Place};
use crate::protocol::{MAX_MESSAGE, Micros, Pong, UNEXPECTED, VERSION, code, kind};
use crate::{Cadence, Hello, Referee, Wire, WireError};

const MAX_STRIKES: u32 = 20;
/// A hundred messages a second, and as many at once as a stall of three seconds can gather.
const CADENCE: Cadence = Cadence::new(Duration::from_millis(10), Duration::from_secs(3));
const TIME_FOR_HELLO: Duration = Duration::from_secs(5);
/// How long a client may send nothing, or take no snapshot.
const PATIENCE: Duration = Duration::from_secs(10);
/// With more bytes than this waiting, a snapshot would be stale when it arrived.
const CONGESTED: usize = 4096;
/// A socket that is dropped with unread data is reset, and its closing message may be lost.
const LINGER: Duration = Duration::from_secs(1);
const READS_WHILE_CLOSING: usize = 64;

pub(super) struct Session {
    socket: Box<dyn Socket>,
    stage: Stage,
    cadence: Cadence,
    strikes: u32,
    last_heard: Duration,
    last_clear: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Greeting { until: Duration },
    Seated(Place),
    Closing { until: Duration },
    Ended,
}

/// What a good event calls for.
enum Request {
    Nothing,
    Pong(Micros),
    Seat(Hello, u128),
    Close(Close),
    End { is_for_good: bool },
}

impl Session {
    pub(super) fn new(socket: Box<dyn Socket>, now: Duration) -> Self {
        let stage = Stage::Greeting { until: now + TIME_FOR_HELLO };
        Self { socket, stage, cadence: CADENCE, strikes: 0, last_heard: now, last_clear: now }
    }

    pub(super) fn place(&self) -> Option<Place> {
        if let Stage::Seated(place) = self.stage { Some(place) } else { None }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.stage == Stage::Ended
    }

    pub(super) fn strikes(&self) -> u32 {
        self.strikes
    }

    /// Says goodbye, and leaves the room as it is.
    pub(super) fn close(&mut self, close: Close, now: Duration) {
        if let Stage::Greeting { .. } | Stage::Seated(_) = self.stage {
            self.socket.close(close);
            self.stage = Stage::Closing { until: now + LINGER };
        }
    }

    /// Takes in what has arrived. The cadence and the strikes bound how much that can be. It stops
    /// at a good hello, and returns the place that this has taken.
    pub(super) fn read<G: Referee>(
        &mut self,
        lobby: &mut Lobby<G>,
        now: Duration,
        scratch: &mut Vec<u8>,
    ) -> Option<Place> {
        while let Stage::Greeting { .. } | Stage::Seated(_) = self.stage {
            let place = self.place();
            let request = match self.socket.receive() {
                None => {
                    self.check_time(lobby, now);
                    return None;
                }
                Some(SocketEvent::Closed(close)) => {
                    Ok(Request::End { is_for_good: close.code == code::LEFT })
                }
                Some(SocketEvent::Failed(_)) => Ok(Request::End { is_for_good: false }),
                Some(_) if !self.cadence.allow(now) => Err(WireError::Invalid("too many messages")),
                Some(SocketEvent::Message(message)) => {
                    self.last_heard = now;
                    understand(message, place, lobby)
                }
                Some(SocketEvent::Text) => Err(WireError::Invalid("a message must be binary")),
                Some(_) => Ok(Request::Nothing),
            };
            match request {
                Ok(request) => self.grant(request, lobby, now, scratch),
                Err(fault) => self.strike(fault, lobby, now),
            }
            if place.is_none() && self.place().is_some() {
                return self.place();
            }
        }
        self.linger(now);
        None
    }

    /// Sends what its room has for it, without ever waiting.
    pub(super) fn write<G: Referee>(&mut self, lobby: &mut Lobby<G>, now: Duration) {
        let Some(Place { room, id }) = self.place() else { return };
        let is_congested = self.socket.backlog() > CONGESTED;
        if !is_congested {
            self.last_clear = now;
        }
        let mut is_too_slow = now > self.last_clear + PATIENCE;
        let kicked = lobby.in_room(room, |room| {
            // After a message that did not fit, the rest would leave a gap.
            room.deliver(id, is_congested, |message| {
                is_too_slow = is_too_slow || self.socket.send(message).is_err();
            });
            room.kicked(id).map(|reason| Close::new(code::KICKED, reason))
        });
        match kicked {
            Ok(Some(close)) | Err(close) => self.close(close, now),
            Ok(None) if is_too_slow => {
                self.unseat(lobby, false);
                self.close(Close::new(code::TOO_SLOW, "the connection is too slow"), now);
            }
            Ok(None) => {}
        }
    }

    fn grant<G: Referee>(
        &mut self,
        request: Request,
        lobby: &mut Lobby<G>,
        now: Duration,
        out: &mut Vec<u8>,
    ) {
        match request {
            Request::Nothing => {}
            Request::Pong(echo) => {
                out.clear();
                out.push(kind::PONG);
                Pong { echo, time: Micros(now) }.write(out);
                // A client that has no room for this is dealt with in `write`.
                _ = self.socket.send(out);
            }
            Request::Seat(hello, token) => match lobby.seat(hello, token) {
                Ok(place) => self.stage = Stage::Seated(place),
                Err(close) => self.close(close, now),
            },
            Request::Close(close) => self.close(close, now),
            Request::End { is_for_good } => {
                self.unseat(lobby, is_for_good);
                self.stage = Stage::Ended;
            }
        }
    }

    fn strike<G: Referee>(&mut self, fault: WireError, lobby: &mut Lobby<G>, now: Duration) {
        self.strikes += 1;
        if self.strikes >= MAX_STRIKES {
            self.unseat(lobby, true);
            let reason = format!("{MAX_STRIKES} bad messages; the last: {fault}");
            self.close(Close::new(code::STRIKES, &reason), now);
        }
    }

    fn check_time<G: Referee>(&mut self, lobby: &mut Lobby<G>, now: Duration) {
        let (until, reason) = match self.stage {
            Stage::Greeting { until } => (until, "no hello came in time"),
            _ => (self.last_heard + PATIENCE, "the client has gone silent"),
        };
        if now > until {
            self.unseat(lobby, false);
            self.close(Close::new(code::SILENT, reason), now);
        }
    }

    fn unseat<G: Referee>(&self, lobby: &mut Lobby<G>, is_for_good: bool) {
        if let Some(Place { room, id }) = self.place() {
            _ = lobby.in_room(room, |room| match is_for_good {
                true => room.leave(id),
                false => room.disconnect(id),
            });
        }
    }

    fn linger(&mut self, now: Duration) {
        let Stage::Closing { until } = self.stage else { return };
        let is_last = |event: SocketEvent<'_>| {
            matches!(event, SocketEvent::Closed(_) | SocketEvent::Failed(_))
        };
        let mut events = (0..READS_WHILE_CLOSING).map_while(|_| self.socket.receive().map(is_last));
        if now > until || events.any(|is_last| is_last) {
            self.stage = Stage::Ended;
        }
    }
}

fn understand<G: Referee>(
    message: &[u8],
    place: Option<Place>,
    lobby: &mut Lobby<G>,
) -> Result<Request, WireError> {
    if message.len() > MAX_MESSAGE {
        return Err(WireError::Invalid("a message is over 4096 bytes"));
    }
    let mut rest = message;
    match (u8::read(&mut rest)?, place) {
        (kind::HELLO, None) => understand_hello(rest),
        (_, None) => Err(UNEXPECTED),
        (kind::PING, Some(_)) => Micros::from_bytes(rest).map(Request::Pong),
        (_, Some(Place { room, id })) => {
            match lobby.in_room(room, |room| room.receive(id, message)) {
                Ok(outcome) => outcome.map(|()| Request::Nothing),
                Err(close) => Ok(Request::Close(close)),
            }
        }
    }
}

fn understand_hello(mut bytes: &[u8]) -> Result<Request, WireError> {
    let version = u16::read(&mut bytes)?;
    if version != VERSION {
        let reason =
            format!("the host speaks version {VERSION} of the protocol, and not {version}");
        return Ok(Request::Close(Close::new(code::WRONG_VERSION, &reason)));
    }
    let (token, hello) = (u128::read(&mut bytes)?, Hello::from_bytes(bytes)?);
    hello.check().map(|()| Request::Seat(hello, token))
}
