//! Connections and patience, for the checks of a network.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use crate::conformance::{Outcome, Stop, ensure};
use crate::{
    Close, HttpRequest, HttpResponse, Network, NetworkError, Socket, SocketEvent, SocketLimits,
    SocketListener,
};

pub(super) const ANY_PORT: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 0);
const MOST_PAUSES: u32 = 30_000;

pub(super) struct Rig<'a> {
    pub(super) network: &'a dyn Network,
    pub(super) pause: &'a mut dyn FnMut(),
}

type Pair = [Box<dyn Socket>; 2];
/// The last messages of a socket, and how it ended.
type Ending = (Vec<Vec<u8>>, Result<Close, NetworkError>);

impl Rig<'_> {
    pub(super) fn until<T>(
        &mut self,
        what: &str,
        mut poll: impl FnMut() -> Option<T>,
    ) -> Outcome<T> {
        for _ in 0..MOST_PAUSES {
            if let Some(found) = poll() {
                return Ok(found);
            }
            (self.pause)();
        }
        Err(Stop::Failed(format!("{what} never came")))
    }

    pub(super) fn listen(&self, limits: SocketLimits) -> Outcome<Box<dyn SocketListener>> {
        supported(self.network.listen(ANY_PORT, limits))
    }

    pub(super) fn connect(&self, to: SocketAddr, limits: SocketLimits) -> Outcome<Box<dyn Socket>> {
        Ok(self.network.connect(&format!("ws://{to}/any/path?at=all"), limits)?)
    }

    /// A client and its server, both open.
    pub(super) fn join(
        &mut self,
        listener: &mut dyn SocketListener,
        limits: SocketLimits,
    ) -> Outcome<Pair> {
        let client = self.connect(listener.address(), limits)?;
        let mut pair = [client, self.until("the connection", || listener.accept())?];
        for socket in &mut pair {
            self.until("the opening", || is_next(socket, &SocketEvent::Opened))??;
        }
        Ok(pair)
    }

    pub(super) fn pair(&mut self, limits: SocketLimits) -> Outcome<Pair> {
        let mut listener = self.listen(limits)?;
        self.join(&mut *listener, limits)
    }

    /// Waits for an event at `to`, and meanwhile keeps `from` sending.
    pub(super) fn expect(&mut self, [from, to]: &mut Pair, event: SocketEvent<'_>) -> Outcome {
        self.until("an event", || match from.receive() {
            Some(stray) => Some(Err(Stop::Failed(format!("the sender was told {stray:?}")))),
            None => is_next(to, &event),
        })?
    }

    /// Reads both ends until they are over, which may be in either order.
    pub(super) fn endings(&mut self, pair: &mut Pair) -> Outcome<[Ending; 2]> {
        let (mut messages, mut ends) = ([vec![], vec![]], [None, None]);
        let [first, second] = self.until("the end", || {
            for (side, socket) in pair.iter_mut().enumerate() {
                match socket.receive() {
                    Some(SocketEvent::Message(bytes)) => messages[side].push(bytes.to_vec()),
                    Some(SocketEvent::Closed(close)) => ends[side] = Some(Ok(close)),
                    Some(SocketEvent::Failed(error)) => ends[side] = Some(Err(error)),
                    _ => {}
                }
            }
            Some([ends[0].clone()?, ends[1].clone()?])
        })?;
        let [to_first, to_second] = messages;
        Ok([(to_first, first), (to_second, second)])
    }

    pub(super) fn failure(&mut self, socket: &mut Box<dyn Socket>) -> Outcome<NetworkError> {
        self.until("the failure", || match socket.receive()? {
            SocketEvent::Failed(error) => Some(Ok(error)),
            event => Some(Err(Stop::Failed(format!("it told {event:?}, and did not fail")))),
        })?
    }

    pub(super) fn ask(
        &mut self,
        listener: &mut dyn SocketListener,
        request: HttpRequest,
    ) -> Outcome<Result<HttpResponse, NetworkError>> {
        let mut pending = self.network.request(request);
        let mut accepted = false;
        let answer = self.until("the answer", || {
            accepted |= listener.accept().is_some();
            pending.poll()
        })?;
        ensure!(!accepted, "a plain request was taken for a WebSocket");
        ensure!(pending.poll().is_none(), "the answer came twice");
        Ok(answer)
    }
}

pub(super) fn supported<T>(result: Result<T, NetworkError>) -> Outcome<T> {
    match result {
        Err(NetworkError::Unsupported(_)) => Err(Stop::Skipped),
        result => Ok(result?),
    }
}

fn is_next(socket: &mut Box<dyn Socket>, expected: &SocketEvent<'_>) -> Option<Outcome> {
    let event = socket.receive()?;
    let differs = || Stop::Failed(format!("it told {:.200}", format!("{event:?}")));
    Some((event == *expected).then_some(()).ok_or_else(differs))
}

pub(super) fn is_over(socket: &mut Box<dyn Socket>) -> Outcome {
    ensure!(socket.receive().is_none(), "an event followed the end");
    let sent = socket.send(b"late");
    ensure!(matches!(sent, Err(NetworkError::Lost(_))), "sending after the end gave {sent:?}");
    Ok(())
}
