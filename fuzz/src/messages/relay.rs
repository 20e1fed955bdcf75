//! What stands between a client and its host.

use warpweft_backend_api::{Network, Socket, SocketEvent, SocketLimits, SocketListener};
use warpweft_headless::MemoryNetwork;

use super::{Damage, Way};

pub(super) struct Relay {
    network: MemoryNetwork,
    listener: Box<dyn SocketListener>,
    host: String,
    /// By the way in which each sends.
    sockets: Option<[Box<dyn Socket>; 2]>,
    damage: [Vec<Damage>; 2],
    /// Messages wait here until their socket has opened.
    waiting: [Vec<Vec<u8>>; 2],
}

impl Relay {
    pub(super) fn new(network: &MemoryNetwork, host: &str) -> Self {
        let listener = network.listen(([127, 0, 0, 1], 0).into(), SocketLimits::default()).unwrap();
        let (sockets, damage, waiting) = Default::default();
        Self { network: network.clone(), listener, host: host.into(), sockets, damage, waiting }
    }

    pub(super) fn url(&self) -> String {
        format!("ws://{}", self.listener.address())
    }

    pub(super) fn damage(&mut self, way: Way, damage: &Damage) {
        self.damage[way as usize].push(damage.clone());
    }

    pub(super) fn inject(&mut self, way: Way, message: &[u8]) {
        self.waiting[way as usize].push(message.into());
    }

    pub(super) fn cut(&mut self) {
        (self.sockets, self.waiting) = Default::default();
    }

    pub(super) fn pass(&mut self) {
        if let Some(client) = self.listener.accept() {
            let host = self.network.connect(&self.host, SocketLimits::default()).unwrap();
            self.sockets = Some([host, client]);
        }
        let Some(sockets) = &mut self.sockets else { return };
        for way in 0..2 {
            while let Some(event) = sockets[1 - way].receive() {
                match event {
                    SocketEvent::Message(message) => {
                        let mut message = message.to_vec();
                        self.damage[way].drain(..).for_each(|damage| damage.apply(&mut message));
                        self.waiting[way].push(message);
                    }
                    SocketEvent::Closed(close) => sockets[way].close(close),
                    _ => {}
                }
            }
            self.waiting[way].retain(|message| sockets[way].send(message).is_err());
        }
    }
}
