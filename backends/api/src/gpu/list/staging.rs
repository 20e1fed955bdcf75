//! The bytes that wait for a submit.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

pub(super) const ALIGN: usize = align_of::<Block>();

/// Memory that a burst of loading left behind is given back after this many submits that did not need it.
const PATIENCE: u32 = 600;
const ALWAYS_KEPT: usize = 16 << 20;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(16))]
struct Block([u8; 16]);

/// A bump allocator that keeps its old bytes, so that room can be handed out without being filled.
#[derive(Default)]
pub(super) struct Staging {
    blocks: Vec<Block>,
    used: usize,
    slack_submits: u32,
}

impl Staging {
    /// Room for `length` bytes, holding whatever was there. It is taken only by [`Self::commit`].
    pub(super) fn room(&mut self, length: usize) -> &mut [u8] {
        let blocks = (self.used + length).div_ceil(ALIGN);
        if blocks > self.blocks.len() {
            self.blocks.resize(blocks, Block::zeroed());
        }
        &mut bytemuck::cast_slice_mut(&mut self.blocks)[self.used..][..length]
    }

    pub(super) fn commit(&mut self, length: usize) -> Range<usize> {
        let start = self.used;
        self.used += length.next_multiple_of(ALIGN);
        start..start + length
    }

    pub(super) fn push(&mut self, bytes: &[u8]) -> Range<usize> {
        self.room(bytes.len()).copy_from_slice(bytes);
        self.commit(bytes.len())
    }

    pub(super) fn get(&self, range: &Range<usize>) -> &[u8] {
        &bytemuck::cast_slice(&self.blocks)[range.clone()]
    }

    pub(super) fn clear(&mut self) {
        let wanted = (self.used * 4).max(ALWAYS_KEPT) / ALIGN;
        self.slack_submits = if self.blocks.len() > wanted { self.slack_submits + 1 } else { 0 };
        if self.slack_submits > PATIENCE {
            self.blocks.truncate(wanted);
            self.blocks.shrink_to_fit();
        }
        self.used = 0;
    }
}
