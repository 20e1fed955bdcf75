//! Checkpoints, steps, and what presentation does.

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::ledger::Fuse;

/// How many checkpoints a program can keep.
pub(crate) const SLOTS: usize = 4;

/// The place of a checkpoint. Half hold whole ones, and half scoped ones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot(pub(crate) usize);

impl Slot {
    pub(crate) fn is_scoped(self) -> bool {
        self.0 % 2 == 1
    }
}

impl Arbitrary<'_> for Slot {
    /// The first two are the likeliest, so that most restores find something.
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        u.choose(&[0, 1, 0, 1, 0, 1, 2, 3]).copied().map(Self)
    }
}

/// A save or a restore. One that its `fuse` interrupts is made again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Copying {
    pub(crate) slot: Slot,
    pub(crate) fuse: Option<Fuse>,
}

impl Arbitrary<'_> for Copying {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        Ok(Self {
            slot: u.arbitrary()?,
            fuse: u.ratio(1, 4u8)?.then(|| u.arbitrary()).transpose()?,
        })
    }
}

/// A host's turn: it sends cues, publishes, and may move on a step. Presentation may then read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Beat {
    pub(crate) cues: u8,
    pub(crate) advances: bool,
    /// How many steps back the host confirms.
    pub(crate) confirms: Option<u64>,
    pub(crate) listening: Option<Listening>,
}

impl Beat {
    /// Up to three of only three keys, so that a replay often makes some again.
    pub(crate) fn keys(self) -> impl Iterator<Item = u32> {
        (0..3).map(move |at| u32::from(self.cues) >> (2 * at) & 3).filter(|&key| key != 0)
    }
}

impl Arbitrary<'_> for Beat {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        let all = Some(Listening::UpTo(usize::MAX));
        let (one, confirmed) = (Some(Listening::UpTo(1)), Some(Listening::Confirmed));
        Ok(Self {
            cues: u.arbitrary()?,
            advances: u.ratio(3, 4u8)?,
            confirms: *u.choose(&[None, None, None, None, None, Some(1), Some(3), Some(3)])?,
            listening: *u.choose(&[all, all, all, all, one, confirmed, None, None])?,
        })
    }
}

/// Which cues presentation asks for. It always asks what has been cancelled.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Listening {
    UpTo(usize),
    Confirmed,
}
