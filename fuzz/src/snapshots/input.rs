//! What the reader is given, and what is then done with it. Any bytes decode to an input.

use arbitrary::{Arbitrary, Result, Unstructured};

use super::bytes::Wound;
use super::tree::Graft;

/// Data for the reader, and a world for the snapshot.
#[derive(Clone, Debug)]
pub struct Input {
    pub(super) data: Data,
    /// Whether the snapshot is merged, or else loaded.
    pub(super) merges: bool,
    /// Whether the world has entities of its own.
    pub(super) occupied: bool,
    pub(super) skipping: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Data {
    Raw(Vec<u8>),
    /// Behind a header that is right for it.
    Body(Vec<u8>),
    /// A compact snapshot, damaged anywhere.
    Framed(Sample, Vec<Wound>),
    /// One whose body is damaged, and whose header is then put right.
    Resealed(Sample, Vec<Wound>),
    /// JSON, damaged as text.
    Text(Sample, Vec<Wound>),
    /// JSON that is still well formed.
    Tree(Sample, Vec<Graft>),
}

/// A valid snapshot of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Arbitrary)]
pub(super) struct Sample {
    pub(super) form: Form,
    /// Whether the game has run.
    pub(super) aged: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Arbitrary)]
pub(super) enum Form {
    World,
    Entities,
    Checkpoint,
    ScopedCheckpoint,
}

impl Sample {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let forms = [Form::World, Form::Entities, Form::Checkpoint, Form::ScopedCheckpoint];
        forms.into_iter().flat_map(|form| [false, true].map(|aged| Self { form, aged }))
    }
}

impl Arbitrary<'_> for Input {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        let (merges, occupied, skipping) = (u.ratio(1, 3u8)?, u.arbitrary()?, u.arbitrary()?);
        let data = match u.int_in_range(0..=15u8)? {
            0 => Data::Raw(u.bytes(u.len())?.to_vec()),
            1 => Data::Body(u.bytes(u.len())?.to_vec()),
            2 => Data::Framed(u.arbitrary()?, few(u)?),
            3 => Data::Text(u.arbitrary()?, few(u)?),
            4..10 => Data::Resealed(u.arbitrary()?, few(u)?),
            _ => Data::Tree(u.arbitrary()?, few(u)?),
        };
        Ok(Self { data, merges, occupied, skipping })
    }
}

/// Mostly one or two, since the first fault that the reader finds hides the rest.
fn few<'a, T: Arbitrary<'a>>(u: &mut Unstructured<'a>) -> Result<Vec<T>> {
    (0..*u.choose(&[1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 12, 0])?)
        .map(|_| u.arbitrary())
        .collect()
}

/// A number at which a count, an index, a generation or a tick may go wrong.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge(pub(super) u64);

impl Arbitrary<'_> for Edge {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        let power = *u.choose(&[0, 1, 3, 7, 8, 12, 16, 24, 31, 32, 33, 48, 60, 63, 64])?;
        let near = 1u64.unbounded_shl(power).wrapping_add_signed(u.int_in_range(-2..=1)?);
        // As a handle, this is of the last generation.
        Ok(Self(if u.ratio(1, 8u8)? { 0xffff << 32 | near & 0xffff_ffff } else { near }))
    }
}
