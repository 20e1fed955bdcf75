//! UDP.

use std::io;
use std::net::{SocketAddr, UdpSocket};

use warpweft_backend_api::Datagrams;

/// How many errors one call reads past. Windows reports each datagram that found nobody as one.
const MOST_ERRORS: usize = 16;

pub(crate) struct NativeDatagrams {
    socket: UdpSocket,
    address: SocketAddr,
    received: Vec<u8>,
}

impl NativeDatagrams {
    pub(crate) fn open(address: SocketAddr) -> io::Result<Self> {
        let socket = UdpSocket::bind(address)?;
        socket.set_nonblocking(true)?;
        Ok(Self { address: socket.local_addr()?, socket, received: vec![0; 1 << 16] })
    }
}

impl Datagrams for NativeDatagrams {
    fn address(&self) -> SocketAddr {
        self.address
    }

    fn send(&mut self, to: SocketAddr, datagram: &[u8]) {
        let _lost = self.socket.send_to(datagram, to);
    }

    fn receive(&mut self) -> Option<(SocketAddr, &[u8])> {
        for _ in 0..MOST_ERRORS {
            match self.socket.recv_from(&mut self.received) {
                Ok((length, from)) => return Some((from, &self.received[..length])),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => break,
                Err(_) => {}
            }
        }
        None
    }
}
