//! A network that is as bad as you ask.

mod conditions;
mod datagrams;
mod line;
mod socket;

use std::fmt;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use warpweft_backend_api::{
    Datagrams, HttpRequest, HttpResponse, Network, NetworkError, PendingResponse, Socket,
    SocketLimits, SocketListener,
};
use warpweft_procgen::Random;

pub use conditions::Conditions;
use datagrams::LinkDatagrams;
use socket::{LinkSocket, Wire};

/// Another network, with delay, jitter, loss and broken connections added. Clones are the same link.
///
/// It holds back both what is sent and what is received, so put it at one end of a connection.
/// It reads no clock: tell it the time, and what is due moves on when its socket is next used. The
/// same seed and the same calls give the same run.
#[derive(Clone)]
pub struct Link {
    inner: Arc<dyn Network>,
    state: Arc<Mutex<State>>,
}

struct State {
    conditions: Conditions,
    now: Duration,
    random: Random,
    streams: u64,
    wires: Vec<Weak<Wire>>,
}

impl Link {
    /// A perfect link over `inner`, at time zero.
    pub fn new(inner: Arc<dyn Network>, seed: u64) -> Self {
        let state = State {
            conditions: Conditions::default(),
            now: Duration::ZERO,
            random: Random::new(seed),
            streams: 0,
            wires: Vec::new(),
        };
        Self { inner, state: Arc::new(Mutex::new(state)) }
    }

    /// Changes the conditions, for open sockets too. What is on its way keeps its time of arrival.
    pub fn set_conditions(&self, conditions: Conditions) {
        lock(&self.state).conditions = conditions;
    }

    /// Tells the time, on any clock that does not go back.
    pub fn set_time(&self, now: Duration) {
        lock(&self.state).now = now;
    }

    /// Breaks every WebSocket now, with no closing message. What is on its way is lost.
    pub fn cut(&self) {
        let wires = std::mem::take(&mut lock(&self.state).wires);
        wires.iter().filter_map(Weak::upgrade).for_each(|wire| *lock(&wire) = None);
    }

    /// Each socket has its own dice, so that the traffic of one does not change the luck of another.
    fn luck(&self) -> Luck {
        let mut state = lock(&self.state);
        state.streams += 1;
        Luck { state: self.state.clone(), random: state.random.stream(state.streams) }
    }

    fn wrap(&self, inner: Box<dyn Socket>, limits: SocketLimits, trips: u32) -> Box<dyn Socket> {
        let wire = Arc::new(Mutex::new(Some(inner)));
        let luck = self.luck();
        {
            let wires = &mut lock(&self.state).wires;
            wires.retain(|wire| wire.strong_count() > 0);
            wires.push(Arc::downgrade(&wire));
        }
        Box::new(LinkSocket::new(wire, luck, limits, trips))
    }
}

impl Network for Link {
    fn connect(&self, url: &str, limits: SocketLimits) -> Result<Box<dyn Socket>, NetworkError> {
        Ok(self.wrap(self.inner.connect(url, limits)?, limits, 2))
    }

    fn request(&self, request: HttpRequest) -> Box<dyn PendingResponse> {
        let luck = self.luck();
        let (unanswered, deadline) = (luck.now(), luck.now().saturating_add(request.timeout));
        let inner = self.inner.request(request);
        Box::new(LinkResponse { inner, luck, unanswered, deadline, held: None })
    }

    fn listen(
        &self,
        address: SocketAddr,
        limits: SocketLimits,
    ) -> Result<Box<dyn SocketListener>, NetworkError> {
        let inner = self.inner.listen(address, limits)?;
        Ok(Box::new(LinkListener { inner, link: self.clone(), limits }))
    }

    fn bind(&self, address: SocketAddr) -> Result<Box<dyn Datagrams>, NetworkError> {
        Ok(Box::new(LinkDatagrams::new(self.inner.bind(address)?, self.luck())))
    }
}

impl fmt::Debug for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let State { conditions, now, .. } = *lock(&self.state);
        f.debug_struct("Link")
            .field("conditions", &conditions)
            .field("now", &now)
            .finish_non_exhaustive()
    }
}

/// What befalls the traffic of one socket.
struct Luck {
    state: Arc<Mutex<State>>,
    random: Random,
}

impl Luck {
    fn now(&self) -> Duration {
        lock(&self.state).now
    }

    /// When something that sets out now will have crossed the link this many times.
    fn arrival(&mut self, trips: u32) -> Duration {
        let State { conditions, now, .. } = *lock(&self.state);
        (0..trips).fold(now, |time, _| time.saturating_add(conditions.trip(&mut self.random)))
    }

    fn loses_datagram(&mut self) -> bool {
        self.random.chance(lock(&self.state).conditions.loss)
    }

    fn breaks_within(&mut self, time: Duration) -> bool {
        self.random.happens(lock(&self.state).conditions.drops, time.as_secs_f32())
    }
}

struct LinkListener {
    inner: Box<dyn SocketListener>,
    link: Link,
    limits: SocketLimits,
}

impl SocketListener for LinkListener {
    fn address(&self) -> SocketAddr {
        self.inner.address()
    }

    fn accept(&mut self) -> Option<Box<dyn Socket>> {
        Some(self.link.wrap(self.inner.accept()?, self.limits, 1))
    }

    fn set_healthy(&mut self, healthy: bool) {
        self.inner.set_healthy(healthy);
    }

    fn secret(&mut self) -> u128 {
        self.inner.secret()
    }
}

struct LinkResponse {
    inner: Box<dyn PendingResponse>,
    luck: Luck,
    /// When there was last seen to be no answer. One that is collected late was not late itself.
    unanswered: Duration,
    deadline: Duration,
    held: Option<(Duration, Result<HttpResponse, NetworkError>)>,
}

impl PendingResponse for LinkResponse {
    fn poll(&mut self) -> Option<Result<HttpResponse, NetworkError>> {
        let now = self.luck.now();
        if let Some(answer) = self.inner.poll() {
            let due = self.luck.arrival(2);
            let earliest = self.unanswered.saturating_add(due.saturating_sub(now));
            self.held = Some(match earliest <= self.deadline {
                true => (due, answer),
                false => (self.deadline, Err(NetworkError::TimedOut)),
            });
        }
        self.unanswered = now;
        self.held.take_if(|(due, _)| *due <= now).map(|(_, answer)| answer)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
