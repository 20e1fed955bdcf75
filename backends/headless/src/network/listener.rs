//! The server's end of a port.

use std::collections::VecDeque;
use std::net::SocketAddr;

use warpweft_backend_api::{HttpRequest, HttpResponse, Socket, SocketLimits, SocketListener};

use super::MemoryNetwork;
use super::socket::MemorySocket;

const MOST_WAITING: usize = 1024;

/// What clients see of a listener.
#[derive(Default)]
pub(super) struct Door {
    waiting: VecDeque<MemorySocket>,
    unhealthy: bool,
}

impl Door {
    pub(super) fn knock(&mut self, server_end: MemorySocket) {
        if self.waiting.len() < MOST_WAITING {
            self.waiting.push_back(server_end);
        }
    }

    pub(super) fn answer(&self, request: &HttpRequest) -> HttpResponse {
        let before_query = request.url.split('?').next().unwrap_or_default();
        let path = before_query.splitn(4, '/').nth(3);
        let (status, body) = match (request.method.as_str(), path) {
            ("GET" | "HEAD", Some("health")) if self.unhealthy => (503, "unavailable\n"),
            ("GET" | "HEAD", Some("health")) => (200, "ok\n"),
            _ => (426, "This address takes WebSocket connections, and GET /health.\n"),
        };
        HttpResponse::new(status, if request.method == "HEAD" { Vec::new() } else { body.into() })
    }
}

pub(super) struct MemoryListener {
    pub(super) network: MemoryNetwork,
    pub(super) address: SocketAddr,
    pub(super) limits: SocketLimits,
}

impl SocketListener for MemoryListener {
    fn address(&self) -> SocketAddr {
        self.address
    }

    fn accept(&mut self) -> Option<Box<dyn Socket>> {
        let mut machine = self.network.machine();
        let socket = machine.doors.open.get_mut(&self.address.port())?.waiting.pop_front()?;
        Some(Box::new(socket.accept(self.limits)))
    }

    fn set_healthy(&mut self, healthy: bool) {
        if let Some(door) = self.network.machine().doors.open.get_mut(&self.address.port()) {
            door.unhealthy = !healthy;
        }
    }

    fn secret(&mut self) -> u128 {
        // An odd factor gives no number twice, and this one fills every byte.
        const SPREAD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
        let mut machine = self.network.machine();
        machine.secrets += 1;
        machine.secrets.wrapping_mul(SPREAD)
    }
}

impl Drop for MemoryListener {
    fn drop(&mut self) {
        self.network.machine().doors.open.remove(&self.address.port());
    }
}
