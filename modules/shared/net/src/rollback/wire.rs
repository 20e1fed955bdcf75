//! The datagrams between peers: a tag, and then the match's id and a message as postcard.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};
use warpweft_backend_api::Datagrams;

use super::diff::{Answer, Question};

/// Its last byte is the version.
const TAG: &[u8] = b"WWP\x01";
/// The most inputs that ggrs sends at once fit in this, even if they do not compress.
const MOST_BYTES: usize = 16 << 10;

#[derive(Serialize, Deserialize)]
pub(super) enum Message {
    Pulse(Pulse),
    Inputs(Inputs),
    Question(Question),
    Answer(Answer),
}

/// All that a peer has to say but its inputs. The latest makes up for any that were lost.
#[derive(Serialize, Deserialize)]
pub(super) struct Pulse {
    pub(super) terms: Terms,
    /// Milliseconds on the sender's clock.
    pub(super) time: u64,
    /// The time of the latest pulse that the sender got, plus how long ago that was.
    pub(super) echo: Option<u64>,
    pub(super) step: u32,
    /// How far the sender is past the receiver's latest `step`.
    pub(super) lead: i16,
    /// How many of the receiver's inputs it has.
    pub(super) inputs_received: u32,
    /// How many of the receiver's checksums it has.
    pub(super) checksums_received: u32,
    /// Its own, of confirmed steps from `first_checksum` on.
    pub(super) checksums: Vec<u64>,
    pub(super) first_checksum: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Terms {
    pub(super) players: u8,
    pub(super) from: u8,
    pub(super) to: u8,
    pub(super) input_delay: u32,
    pub(super) prediction_window: u32,
    pub(super) length: u32,
}

/// Every input that has not been acknowledged.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Inputs {
    pub(super) first: u32,
    /// How many of the receiver's the sender has.
    pub(super) received: u32,
    pub(super) coded: Vec<u8>,
}

pub(super) struct Wire {
    datagrams: Box<dyn Datagrams>,
    match_id: u64,
}

impl Wire {
    pub(super) fn new(datagrams: Box<dyn Datagrams>, match_id: u64) -> Self {
        Self { datagrams, match_id }
    }

    pub(super) fn send(&mut self, to: SocketAddr, message: &Message) {
        if let Ok(datagram) = postcard::to_extend(&(self.match_id, message), TAG.to_vec()) {
            self.datagrams.send(to, &datagram);
        }
    }

    /// The next datagram's sender, and its message if it is one of this match.
    pub(super) fn receive(&mut self) -> Option<(SocketAddr, Option<Message>)> {
        let (from, datagram) = self.datagrams.receive()?;
        let body = datagram.strip_prefix(TAG).filter(|_| datagram.len() <= MOST_BYTES);
        let message = match body.map(postcard::take_from_bytes::<(u64, Message)>) {
            Some(Ok(((id, message), []))) if id == self.match_id => Some(message),
            _ => None,
        };
        Some((from, message))
    }
}
