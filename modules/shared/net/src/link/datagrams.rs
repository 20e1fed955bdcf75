//! Datagrams that are late, lost and out of order.

use std::net::SocketAddr;

use warpweft_backend_api::Datagrams;

use super::Luck;
use super::line::Line;

/// How many datagrams one call takes from the network underneath.
const MOST_TAKEN: usize = 4096;

pub(super) struct LinkDatagrams {
    inner: Box<dyn Datagrams>,
    luck: Luck,
    outgoing: Line<SocketAddr>,
    incoming: Line<SocketAddr>,
}

impl LinkDatagrams {
    pub(super) fn new(inner: Box<dyn Datagrams>, luck: Luck) -> Self {
        Self { inner, luck, outgoing: Line::new(), incoming: Line::new() }
    }

    fn flush(&mut self) {
        while let Some((to, datagram)) = self.outgoing.take(self.luck.now()) {
            self.inner.send(to, datagram);
        }
    }
}

impl Datagrams for LinkDatagrams {
    fn address(&self) -> SocketAddr {
        self.inner.address()
    }

    fn send(&mut self, to: SocketAddr, datagram: &[u8]) {
        if !self.luck.loses_datagram() && !self.outgoing.is_full() {
            self.outgoing.insert(self.luck.arrival(1), to, datagram);
        }
        self.flush();
    }

    fn receive(&mut self) -> Option<(SocketAddr, &[u8])> {
        self.flush();
        for _ in 0..MOST_TAKEN {
            let Some((from, datagram)) = self.inner.receive() else { break };
            if !self.luck.loses_datagram() && !self.incoming.is_full() {
                self.incoming.insert(self.luck.arrival(1), from, datagram);
            }
        }
        self.incoming.take(self.luck.now())
    }
}
