//! Damage to a snapshot's bytes, and the header that hides it.

use arbitrary::Arbitrary;

use super::input::Edge;

pub(super) const HEADER: usize = 20;

/// Puts a body behind the header that `docs/snapshots.md` describes.
pub(super) fn seal(body: &[u8]) -> Vec<u8> {
    let crc = |bytes: &[u8]| crc32fast::hash(bytes).to_le_bytes();
    let stated = [&b"WWSN"[..], &(body.len() as u64).to_le_bytes(), &crc(body)].concat();
    [&stated[..], &crc(&stated), body].concat()
}

#[derive(Clone, Copy, Debug, Arbitrary)]
pub(crate) struct Wound {
    at: u16,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, Arbitrary)]
enum Kind {
    Set(u8),
    Raise,
    Lower,
    FlipBit(u8),
    Insert(u8),
    Remove(u8),
    /// Inserts a copy of a stretch from elsewhere.
    Repeat(u16, u8),
    /// Replaces a byte with a number in postcard's form.
    Number(Edge),
    Cut,
}

impl Wound {
    pub(crate) fn inflict(self, bytes: &mut Vec<u8>) {
        let len = bytes.len();
        let Some(at) = usize::from(self.at).checked_rem(len) else { return };
        let stretch = |from: usize, count: u8| from..len.min(from + 1 + usize::from(count % 32));
        match self.kind {
            Kind::Set(byte) => bytes[at] = byte,
            Kind::Raise => bytes[at] = bytes[at].wrapping_add(1),
            Kind::Lower => bytes[at] = bytes[at].wrapping_sub(1),
            Kind::FlipBit(bit) => bytes[at] ^= 1 << (bit % 8),
            Kind::Insert(byte) => bytes.insert(at, byte),
            Kind::Remove(count) => drop(bytes.drain(stretch(at, count))),
            Kind::Repeat(from, count) => {
                let copy = bytes[stretch(usize::from(from) % len, count)].to_vec();
                bytes.splice(at..at, copy);
            }
            Kind::Number(Edge(number)) => drop(bytes.splice(at..=at, varint(number))),
            Kind::Cut => bytes.truncate(at),
        }
    }
}

/// Seven bits to a byte, lowest first.
fn varint(number: u64) -> impl Iterator<Item = u8> {
    let rests = std::iter::successors(Some(number), |rest| Some(rest >> 7).filter(|&it| it > 0));
    rests.map(|rest| rest as u8 & 0x7f | u8::from(rest > 0x7f) << 7)
}
