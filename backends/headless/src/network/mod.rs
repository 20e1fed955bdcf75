//! A network inside one process.

mod datagrams;
mod http;
mod listener;
mod queue;
mod socket;

use std::collections::BTreeMap;
use std::fmt;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use warpweft_backend_api::{
    Datagrams, HttpRequest, HttpResponse, Network, NetworkError, PendingResponse, Socket,
    SocketLimits, SocketListener,
};

use datagrams::{Inbox, MemoryDatagrams};
use http::{Handler, MemoryResponse};
use listener::{Door, MemoryListener};
use socket::MemorySocket;

/// A network that opens no real socket, delivers at once, and behaves the same in each run. Clones
/// are the same network.
///
/// It is one machine: every host name leads to it, and only ports tell addresses apart. What the
/// other end of a socket has not yet received counts as [`backlog`](Socket::backlog).
#[derive(Clone, Default)]
pub struct MemoryNetwork(Arc<Mutex<Machine>>);

#[derive(Default)]
struct Machine {
    doors: Ports<Door>,
    inboxes: Ports<Inbox>,
    handler: Option<Handler>,
    secrets: u128,
}

impl MemoryNetwork {
    /// A network on which nothing listens.
    pub fn new() -> Self {
        Self::default()
    }

    /// Plays the server of every HTTP request, but for those to the port of a [`SocketListener`].
    /// It is called when a request is first polled.
    pub fn set_http_handler(
        &self,
        handler: impl Fn(&HttpRequest) -> Result<HttpResponse, NetworkError> + Send + Sync + 'static,
    ) {
        // The old handler may own sockets, which take the lock as they go.
        let old = self.machine().handler.replace(Arc::new(handler));
        drop(old);
    }

    fn machine(&self) -> MutexGuard<'_, Machine> {
        lock(&self.0)
    }
}

impl Network for MemoryNetwork {
    fn connect(&self, url: &str, limits: SocketLimits) -> Result<Box<dyn Socket>, NetworkError> {
        let port = port_of(url, "ws")?;
        let (client, server) = MemorySocket::pair(url, limits);
        if let Some(door) = self.machine().doors.open.get_mut(&port) {
            door.knock(server);
        }
        Ok(Box::new(client))
    }

    fn request(&self, request: HttpRequest) -> Box<dyn PendingResponse> {
        Box::new(MemoryResponse { network: self.clone(), request: Some(request) })
    }

    fn listen(
        &self,
        address: SocketAddr,
        limits: SocketLimits,
    ) -> Result<Box<dyn SocketListener>, NetworkError> {
        let address = self.machine().doors.claim(address)?;
        Ok(Box::new(MemoryListener { network: self.clone(), address, limits }))
    }

    fn bind(&self, address: SocketAddr) -> Result<Box<dyn Datagrams>, NetworkError> {
        let address = self.machine().inboxes.claim(address)?;
        Ok(Box::new(MemoryDatagrams { network: self.clone(), address, received: Vec::new() }))
    }
}

impl fmt::Debug for MemoryNetwork {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MemoryNetwork").finish_non_exhaustive()
    }
}

/// What is bound to each port of one protocol.
#[derive(Default)]
struct Ports<T> {
    open: BTreeMap<u16, T>,
    last_picked: u16,
}

impl<T: Default> Ports<T> {
    fn claim(&mut self, mut address: SocketAddr) -> Result<SocketAddr, NetworkError> {
        const FIRST_PICKED: u16 = 49_152;
        let taken = |address| NetworkError::Bind { address, cause: "the port is in use".into() };
        if address.port() == 0 {
            // Going round keeps a port that was just given up from leading to a stranger.
            let later = (self.last_picked..=u16::MAX).skip(1).filter(|&port| port >= FIRST_PICKED);
            let mut ports = later.chain(FIRST_PICKED..=self.last_picked);
            let free = ports.find(|port| !self.open.contains_key(port));
            self.last_picked = free.ok_or_else(|| taken(address))?;
            address.set_port(self.last_picked);
        } else if self.open.contains_key(&address.port()) {
            return Err(taken(address));
        }
        self.open.insert(address.port(), T::default());
        Ok(address)
    }
}

/// The port of an address whose scheme is `plain`, or that with an `s`.
fn port_of(url: &str, plain: &str) -> Result<u16, NetworkError> {
    let invalid = |reason| NetworkError::InvalidAddress { address: url.into(), cause: reason };
    let (default, rest) = match url.strip_prefix(plain).and_then(|rest| rest.split_once("://")) {
        Some(("", rest)) => (80, rest),
        Some(("s", rest)) => (443, rest),
        _ => return Err(invalid(format!("it must start with {plain}:// or {plain}s://"))),
    };
    let authority = rest.split(['/', '?', '#']).next().unwrap_or_default();
    let (host, port) = match authority.rsplit_once(':') {
        Some((host, port)) if !port.ends_with(']') => (host, port.parse().ok()),
        _ => (authority, Some(default)),
    };
    if host.is_empty() || url.contains(char::is_whitespace) {
        return Err(invalid("it must have a host, and no spaces".into()));
    }
    port.ok_or_else(|| invalid("its port must be a number up to 65535".into()))
}

fn nobody_at(url: &str) -> NetworkError {
    NetworkError::Unreachable { address: url.into(), cause: "nothing answers there".into() }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
