//! One client's connection to a host, and the limits that it is held to.

use std::time::Duration;

use warpweft_backend_api::{Close, NetworkError, Socket, SocketEvent};

use super::conduct::{Conduct, MAX_STRIKES, PATIENCE};
use super::lobby::{Lobby, Place};
use crate::protocol::{MAX_MESSAGE, Micros, Pong, UNEXPECTED, VERSION, code, kind};
use crate::server::Referee;
use crate::{Hello, Wire, WireError};

const TIME_FOR_HELLO: Duration = Duration::from_secs(5);
/// With more bytes than this waiting, a snapshot would be stale when it arrived.
const CONGESTED: usize = 4096;
/// A socket that is dropped with unread data is reset, and its closing message may be lost.
const LINGER: Duration = Duration::from_secs(1);
/// A burst is spread over several ticks, so that it holds up none of them.
const READS_A_TICK: usize = 32;
const TOO_LONG: WireError = WireError::Invalid("a message is over 4096 bytes");

pub(super) struct Session {
    socket: Box<dyn Socket>,
    stage: Stage,
    /// The one in its hello.
    token: u128,
    /// Until it has a seat.
    conduct: Conduct,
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
        Self { socket, stage, token: 0, conduct: Conduct::CLEAN, last_heard: now, last_clear: now }
    }

    pub(super) fn place(&self) -> Option<Place> {
        if let Stage::Seated(place) = self.stage { Some(place) } else { None }
    }

    fn is_seated_by(&self, token: u128) -> bool {
        token != 0 && self.token == token && self.place().is_some()
    }

    pub(super) fn has_ended(&self) -> bool {
        self.stage == Stage::Ended
    }

    /// Says goodbye, and leaves the room as it is.
    pub(super) fn close(&mut self, close: Close, now: Duration) {
        if let Stage::Greeting { .. } | Stage::Seated(_) = self.stage {
            self.socket.close(close);
            self.stage = Stage::Closing { until: now + LINGER };
        }
    }

    /// Takes in what has arrived. It stops at a good hello, and returns the place that this has taken.
    /// `newer` are the connections that were made after this one.
    pub(super) fn read<G: Referee>(
        &mut self,
        lobby: &mut Lobby<G>,
        newer: &[Self],
        now: Duration,
        scratch: &mut Vec<u8>,
    ) -> Option<Place> {
        for _ in 0..READS_A_TICK {
            if let Stage::Closing { .. } | Stage::Ended = self.stage {
                break;
            }
            let place = self.place();
            let Conduct { cadence, .. } = lobby.conduct(place).unwrap_or(&mut self.conduct);
            let request = match self.socket.receive() {
                None => {
                    self.check_time(lobby, now);
                    return None;
                }
                Some(SocketEvent::Closed(close)) => {
                    Ok(Request::End { is_for_good: close.code == code::LEFT })
                }
                Some(SocketEvent::Failed(error)) => {
                    if let NetworkError::TooLarge { .. } = error {
                        self.strike(TOO_LONG, lobby, now);
                    }
                    Ok(Request::End { is_for_good: false })
                }
                Some(_) if !cadence.allow(now) => Err(WireError::Invalid("too many messages")),
                Some(SocketEvent::Message(message)) => {
                    self.last_heard = now;
                    understand(message, place, lobby)
                }
                Some(SocketEvent::Text) => Err(WireError::Invalid("a message must be binary")),
                Some(_) => Ok(Request::Nothing),
            };
            match request {
                // A client gave up on this connection while its hello was on the way.
                Ok(Request::Seat(_, token)) if newer.iter().any(|it| it.is_seated_by(token)) => {
                    self.close(replaced(), now);
                }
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
        let mut unsent = None;
        let kicked = lobby.in_room(room, |room| {
            // After a message that did not fit, the rest would leave a gap.
            room.deliver(id, is_congested, |message| {
                // A broken socket is for `read` to find, as its last words may be a goodbye.
                if unsent.is_none()
                    && let Err(NetworkError::Congested { .. }) = self.socket.send(message)
                {
                    unsent = Some(message.len());
                }
            });
            room.kicked(id).map(|reason| Close::new(code::KICKED, reason))
        });
        if let Ok(Some(close)) | Err(close) = kicked {
            self.close(close, now);
        } else if let Some(length) = unsent.filter(|&length| length > lobby.options.max_backlog) {
            lobby.report(format_args!(
                "a message has {length} bytes: raise HostOptions::max_backlog"
            ));
            self.unseat(lobby, true);
            self.close(Close::new(code::ROOM_FAILED, "the room has too much to send"), now);
        } else if unsent.is_some() || now > self.last_clear + PATIENCE {
            self.unseat(lobby, false);
            self.close(Close::new(code::TOO_SLOW, "the connection is too slow"), now);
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
                Ok(place) => {
                    (self.stage, self.token) = (Stage::Seated(place), token);
                    if let Some(Conduct { strikes, .. }) = lobby.conduct(Some(place)) {
                        *strikes = strikes.saturating_add(self.conduct.strikes);
                    }
                }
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
        lobby.strikes += 1;
        let Conduct { strikes, .. } = lobby.conduct(self.place()).unwrap_or(&mut self.conduct);
        *strikes = strikes.saturating_add(1);
        if *strikes >= MAX_STRIKES {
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
        let mut events = (0..READS_A_TICK).map_while(|_| self.socket.receive().map(is_last));
        if now > until || events.any(|is_last| is_last) {
            self.stage = Stage::Ended;
        }
    }
}

pub(super) fn replaced() -> Close {
    Close::new(code::REPLACED, "the player has resumed elsewhere")
}

fn understand<G: Referee>(
    message: &[u8],
    place: Option<Place>,
    lobby: &mut Lobby<G>,
) -> Result<Request, WireError> {
    if message.len() > MAX_MESSAGE {
        return Err(TOO_LONG);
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
