//! What ggrs takes for a socket.

use std::mem::take;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use super::wire::{Batch, encode};

/// The fields of a [`ggrs::Message`], which are private, in the shape that it serialises to.
#[derive(Serialize, Deserialize)]
struct Message<'a> {
    magic: u16,
    #[serde(borrow)]
    body: Body<'a>,
}

#[derive(Serialize, Deserialize)]
enum Body<'a> {
    SyncRequest(u32),
    SyncReply(u32),
    Input { players: Vec<Connected>, is_leaving: bool, first: i32, ack: i32, coded: &'a [u8] },
    InputAck(i32),
}

/// What ggrs's peers tell each other of a player. Here it is always the same, and takes no memory.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "(bool, i32)", into = "(bool, i32)")]
struct Connected;

impl From<(bool, i32)> for Connected {
    fn from(_: (bool, i32)) -> Self {
        Self
    }
}

impl From<Connected> for (bool, i32) {
    fn from(_: Connected) -> Self {
        (false, ggrs::NULL_FRAME)
    }
}

/// What there is to tell one peer. Each item replaces the one before, and includes it.
#[derive(Clone, Default)]
pub(super) struct Outgoing {
    /// How many of its inputs have arrived.
    pub(super) received: u32,
    first: u32,
    coded: Vec<u8>,
    is_new: bool,
}

impl Outgoing {
    /// The latest inputs: once when they are new, and then whenever they are wanted `again`.
    pub(super) fn inputs(&mut self, again: bool) -> Option<Batch<'_>> {
        let are_due = (take(&mut self.is_new) || again) && !self.coded.is_empty();
        are_due.then_some(Batch { first: self.first, received: self.received, coded: &self.coded })
    }
}

pub(super) struct Mail {
    incoming: Vec<(usize, ggrs::Message)>,
    /// By place.
    pub(super) outgoing: Vec<Outgoing>,
    /// Kept for its memory.
    bytes: Vec<u8>,
}

impl Mail {
    pub(super) fn deliver_inputs(&mut self, from: usize, inputs: &Batch<'_>) {
        let players = vec![Connected; self.outgoing.len()];
        let (first, ack, coded) = (inputs.first as i32, inputs.received as i32 - 1, inputs.coded);
        self.deliver(from, Body::Input { players, is_leaving: false, first, ack, coded });
    }

    /// Notes how many of our inputs a peer has.
    pub(super) fn deliver_receipt(&mut self, from: usize, received: u32) {
        self.deliver(from, Body::InputAck(received.cast_signed().saturating_sub(1)));
    }

    fn deliver(&mut self, from: usize, body: Body<'_>) {
        encode(&mut self.bytes, &Message { magic: 1, body });
        self.incoming.extend(postcard::from_bytes(&self.bytes).map(|message| (from, message)));
    }

    fn collect(&mut self, message: &ggrs::Message, to: usize) {
        encode(&mut self.bytes, message);
        let outgoing = &mut self.outgoing[to];
        match postcard::from_bytes(&self.bytes).map(|message: Message<'_>| message.body) {
            Ok(Body::SyncRequest(number)) => self.deliver(to, Body::SyncReply(number)),
            Ok(Body::Input { first, coded, .. }) => {
                (outgoing.first, outgoing.is_new) = (first as u32, true);
                coded.clone_into(&mut outgoing.coded);
            }
            Ok(Body::InputAck(ack)) => outgoing.received = (ack + 1) as u32,
            Ok(Body::SyncReply(_)) | Err(_) => {}
        }
    }
}

#[derive(Clone)]
pub(super) struct Mailbox(Arc<Mutex<Mail>>);

impl Mailbox {
    pub(super) fn new(players: usize) -> Self {
        let outgoing = vec![Outgoing::default(); players];
        Self(Arc::new(Mutex::new(Mail { incoming: Vec::new(), outgoing, bytes: Vec::new() })))
    }

    pub(super) fn open(&self) -> MutexGuard<'_, Mail> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ggrs::NonBlockingSocket<usize> for Mailbox {
    fn send_to(&mut self, message: &ggrs::Message, &to: &usize) {
        self.open().collect(message, to);
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, ggrs::Message)> {
        take(&mut self.open().incoming)
    }
}
