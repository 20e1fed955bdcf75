//! What stands between two peers.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use warpweft_backend_api::Datagrams;

use super::{Damage, Way};

/// The tag, and the match's id. The next byte is the datagram's kind.
const HEADER: &[u8] = b"WWP\x01\x00";
const KINDS: u8 = 4;
/// How many datagrams a cut loses, each way.
const CUT: usize = 24;

pub(super) fn address(place: usize) -> SocketAddr {
    SocketAddr::from(([127, 0, 0, 1], 1 + place as u16))
}

/// The way to one peer.
#[derive(Default)]
struct Route {
    waiting: VecDeque<Vec<u8>>,
    damage: Vec<Damage>,
    losses: usize,
    damaged: [bool; KINDS as usize],
}

/// By the place that each route leads to.
#[derive(Clone, Default)]
pub(super) struct Post(Arc<Mutex<[Route; 2]>>);

impl Post {
    pub(super) fn socket(&self, place: usize) -> impl Datagrams + use<> {
        Socket { post: self.clone(), place, received: Vec::new() }
    }

    pub(super) fn damage(&self, way: Way, damage: &Damage) {
        self.0.lock().unwrap()[way as usize].damage.push(damage.clone());
    }

    /// The header is put right, since damage reaches what refuses a wrong one.
    pub(super) fn inject(&self, way: Way, body: &[u8]) {
        self.0.lock().unwrap()[way as usize].waiting.push_back([HEADER, body].concat());
    }

    pub(super) fn cut(&self) {
        self.0.lock().unwrap().iter_mut().for_each(|route| route.losses += CUT);
    }

    pub(super) fn damaged(&self) -> [bool; KINDS as usize] {
        let [up, down] = &*self.0.lock().unwrap();
        std::array::from_fn(|kind| up.damaged[kind] || down.damaged[kind])
    }
}

struct Socket {
    post: Post,
    place: usize,
    received: Vec<u8>,
}

impl Datagrams for Socket {
    fn address(&self) -> SocketAddr {
        address(self.place)
    }

    fn send(&mut self, _: SocketAddr, datagram: &[u8]) {
        let route = &mut self.post.0.lock().unwrap()[1 - self.place];
        if route.losses > 0 {
            route.losses -= 1;
            return;
        }
        let (kind, mut datagram) = (datagram[HEADER.len()], datagram.to_vec());
        for damage in route.damage.extract_if(.., |damage| damage.kind % KINDS == kind) {
            damage.apply(&mut datagram);
            route.damaged[usize::from(kind)] = true;
        }
        route.waiting.push_back(datagram);
    }

    fn receive(&mut self) -> Option<(SocketAddr, &[u8])> {
        self.received = self.post.0.lock().unwrap()[self.place].waiting.pop_front()?;
        Some((address(1 - self.place), &self.received))
    }
}
