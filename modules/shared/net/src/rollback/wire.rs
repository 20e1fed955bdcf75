//! The datagrams between peers: a tag, and then the match's id and a message as postcard.

use std::mem::take;
use std::net::SocketAddr;

use serde::{Deserialize, Serialize};
use warpweft_backend_api::Datagrams;

use super::diff::{Answer, Question};

/// Its last byte is the version.
const TAG: [u8; 4] = *b"WWP\x01";
/// The most inputs that ggrs sends at once fit in this, even if they do not compress.
const MOST_BYTES: usize = 16 << 10;

#[derive(Serialize, Deserialize)]
pub(super) enum Message<'a> {
    Pulse(#[serde(borrow)] Pulse<'a>),
    Inputs(#[serde(borrow)] Batch<'a>),
    Question(Question),
    Answer(Answer),
}

/// All that a peer has to say but its inputs. The latest makes up for any that were lost.
#[derive(Serialize, Deserialize)]
pub(super) struct Pulse<'a> {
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
    /// Its own, of confirmed steps from `first_checksum` on, in eight bytes each.
    pub(super) checksums: &'a [u8],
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
#[derive(Serialize, Deserialize)]
pub(super) struct Batch<'a> {
    pub(super) first: u32,
    /// How many of the receiver's the sender has.
    pub(super) received: u32,
    pub(super) coded: &'a [u8],
}

/// Replaces the bytes with a value's, and keeps their memory.
pub(super) fn encode(bytes: &mut Vec<u8>, value: &impl Serialize) {
    bytes.clear();
    *bytes = postcard::to_extend(value, take(bytes)).unwrap_or_default();
}

pub(super) struct Channel {
    datagrams: Box<dyn Datagrams>,
    match_id: u64,
    /// Kept for its memory.
    sent: Vec<u8>,
}

impl Channel {
    pub(super) fn new(datagrams: Box<dyn Datagrams>, match_id: u64) -> Self {
        Self { datagrams, match_id, sent: Vec::new() }
    }

    pub(super) fn send(&mut self, to: SocketAddr, message: &Message<'_>) {
        encode(&mut self.sent, &(TAG, self.match_id, message));
        self.datagrams.send(to, &self.sent);
    }

    /// The next datagram's sender, and its message if it is one of this match.
    pub(super) fn receive<'a>(
        &mut self,
        buffer: &'a mut Vec<u8>,
    ) -> Option<(SocketAddr, Option<Message<'a>>)> {
        let (from, datagram) = self.datagrams.receive()?;
        buffer.clear();
        if datagram.len() <= MOST_BYTES {
            buffer.extend_from_slice(datagram);
        }
        let message = match postcard::take_from_bytes::<([u8; 4], u64, Message<'a>)>(buffer) {
            Ok(((TAG, id, message), [])) if id == self.match_id => Some(message),
            _ => None,
        };
        Some((from, message))
    }
}
