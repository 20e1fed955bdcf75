//! UDP, in memory.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};

use warpweft_backend_api::Datagrams;

use super::MemoryNetwork;
use super::queue::Queue;

/// What UDP over IPv4 carries.
const LONGEST: usize = 65_507;
const MOST_WAITING: usize = 1024;
const MOST_WAITING_BYTES: usize = 1 << 20;

pub(super) type Inbox = Queue<SocketAddr>;

pub(super) struct MemoryDatagrams {
    pub(super) network: MemoryNetwork,
    pub(super) address: SocketAddr,
    pub(super) received: Vec<u8>,
}

impl MemoryDatagrams {
    fn sender(&self) -> SocketAddr {
        match self.address {
            address if !address.ip().is_unspecified() => address,
            SocketAddr::V4(address) => (Ipv4Addr::LOCALHOST, address.port()).into(),
            SocketAddr::V6(address) => (Ipv6Addr::LOCALHOST, address.port()).into(),
        }
    }
}

impl Datagrams for MemoryDatagrams {
    fn address(&self) -> SocketAddr {
        self.address
    }

    fn send(&mut self, to: SocketAddr, datagram: &[u8]) {
        if let Some(inbox) = self.network.machine().inboxes.open.get_mut(&to.port())
            && datagram.len() <= LONGEST
            && inbox.len() < MOST_WAITING
            && inbox.has_room(datagram, MOST_WAITING_BYTES)
        {
            inbox.push(self.sender(), datagram);
        }
    }

    fn receive(&mut self) -> Option<(SocketAddr, &[u8])> {
        let mut machine = self.network.machine();
        let from = machine.inboxes.open.get_mut(&self.address.port())?.pop(&mut self.received)?;
        Some((from, &self.received))
    }
}

impl Drop for MemoryDatagrams {
    fn drop(&mut self) {
        self.network.machine().inboxes.open.remove(&self.address.port());
    }
}
