//! Change ticks: one a row, under one for each block of 64 rows.
//!
//! Rows keep all 64 bits of the clock. Half of that would need a sweep at every wrap, and a second
//! store for readers that lag by more than one.

use alloc::vec::Vec;
use core::cell::Cell;
use core::ops::Range;
use core::ptr;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::registry::ComponentId;
use crate::change::Tick;

/// Rows are filtered this many at a time, one bit each.
pub(crate) const BLOCK: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum TrackKind {
    Added,
    Changed,
}

/// When each row of one column was added, or last changed.
pub(crate) struct Track {
    pub(super) component: ComponentId,
    pub(super) kind: TrackKind,
    /// They cover the table's capacity.
    rows: Vec<BlockTicks>,
    /// At least the latest tick of each block's rows. Atomic, because two threads can hold rows
    /// of one block.
    blocks: Vec<AtomicUsize>,
}

/// The ticks of one block's rows, in as few cache lines as can hold them.
#[derive(Clone)]
#[repr(C, align(64))]
struct BlockTicks([Cell<Tick>; BLOCK]);

/// A tick as a block stores it. On a 32-bit target it saturates, and blocks written after that are
/// always scanned.
#[inline(always)]
fn coarse(tick: Tick) -> usize {
    usize::try_from(tick).unwrap_or(usize::MAX)
}

impl Track {
    pub(super) fn new(component: ComponentId, kind: TrackKind) -> Self {
        Self { component, kind, rows: Vec::new(), blocks: Vec::new() }
    }

    /// Whether both follow the same thing, each in its own table.
    #[inline]
    pub(super) fn follows(&self, other: &Track) -> bool {
        self.component == other.component && self.kind == other.kind
    }

    pub(super) fn set_capacity(&mut self, rows: usize) {
        let blocks = rows.div_ceil(BLOCK);
        self.rows.reserve_exact(blocks.saturating_sub(self.rows.len()));
        self.rows.resize(blocks, BlockTicks([const { Cell::new(0) }; BLOCK]));
        self.rows.shrink_to_fit();
        self.blocks.resize_with(blocks, AtomicUsize::default);
        self.blocks.shrink_to_fit();
    }

    #[inline(always)]
    fn rows(&self) -> &[Cell<Tick>] {
        // SAFETY: a block is its cells and no padding.
        unsafe { core::slice::from_raw_parts(self.rows.as_ptr().cast(), self.rows.len() * BLOCK) }
    }

    #[inline]
    pub(crate) fn get(&self, row: usize) -> Tick {
        self.rows()[row].get()
    }

    #[inline]
    pub(crate) fn set(&mut self, row: usize, tick: Tick) {
        self.rows()[row].set(tick);
        let block = self.blocks[row / BLOCK].get_mut();
        *block = coarse(tick).max(*block);
    }

    /// The ticks of the first `count` rows.
    pub(super) fn ticks(&self, count: usize) -> &[Tick] {
        // SAFETY: a cell is laid out as its value, and only a running query writes through one.
        unsafe { core::slice::from_raw_parts(self.rows()[..count].as_ptr().cast(), count) }
    }

    /// Sets the first rows' ticks, none of which may be after `now`. Their blocks take `now`, which
    /// costs each reader one scan and spares every restore a search.
    pub(super) fn set_ticks(&mut self, ticks: &[Tick], now: Tick) {
        let blocks = &mut self.blocks[..ticks.len().div_ceil(BLOCK)];
        blocks.iter_mut().for_each(|block| *block.get_mut() = coarse(now));
        self.rows().iter().zip(ticks).for_each(|(row, &tick)| row.set(tick));
    }

    pub(super) fn fill(&mut self, rows: Range<usize>, now: Tick) {
        assert!(rows.end <= self.rows().len());
        // SAFETY: the rows exist, and are borrowed exclusively.
        unsafe { self.stamps().mark(rows, now) }
    }

    pub(crate) fn stamps(&self) -> Stamps {
        Stamps { rows: self.rows.as_ptr().cast_mut().cast(), blocks: self.blocks.as_ptr() }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.rows) + size_of_val(&*self.blocks)
    }
}

/// Pointers into a [`Track`], valid until the storage's epoch changes.
#[derive(Clone, Copy)]
pub(crate) struct Stamps {
    rows: *mut Tick,
    blocks: *const AtomicUsize,
}

impl Stamps {
    pub(crate) const UNTRACKED: Self = Self { rows: ptr::null_mut(), blocks: ptr::null() };

    #[inline(always)]
    pub(crate) fn is_tracked(self) -> bool {
        !self.rows.is_null()
    }

    /// # Safety
    /// The track must exist, and the caller must have the only access to `row` for `'w`.
    #[inline(always)]
    pub(crate) unsafe fn stamp<'w>(self, row: usize, now: Tick) -> Stamp<'w> {
        // SAFETY: the caller's promise.
        unsafe {
            Stamp { row: &mut *self.rows.add(row), block: &*self.blocks.add(row / BLOCK), now }
        }
    }

    /// # Safety
    /// The track must exist, and the caller must have the only access to `rows`.
    #[inline]
    pub(crate) unsafe fn mark(self, rows: Range<usize>, now: Tick) {
        // SAFETY: the caller's promise.
        unsafe {
            core::slice::from_raw_parts_mut(self.rows.add(rows.start), rows.len()).fill(now);
            for block in rows.start / BLOCK..rows.end.div_ceil(BLOCK) {
                (*self.blocks.add(block)).store(coarse(now), Relaxed);
            }
        }
    }

    /// # Safety
    /// The track must exist, and nothing may be writing `row`.
    #[inline(always)]
    pub(crate) unsafe fn is_after(self, row: usize, since: Tick) -> bool {
        // SAFETY: the caller's promise.
        unsafe { *self.rows.add(row) > since }
    }

    /// A bit for each of `blocks`, at most 64, that was written after `since`. It has no branch to
    /// mispredict, however the changes are scattered.
    ///
    /// # Safety
    /// The track must exist, and have those blocks.
    #[inline(always)]
    pub(crate) unsafe fn survey(self, blocks: Range<usize>, since: Tick) -> u64 {
        // SAFETY: the caller's promise.
        let blocks =
            unsafe { core::slice::from_raw_parts(self.blocks.add(blocks.start), blocks.len()) };
        let unchanged = |bits: u64, block: &AtomicUsize| {
            bits + bits + u64::from(block.load(Relaxed) < coarse(since + 1))
        };
        !blocks.iter().rfold(0, unchanged)
    }

    /// A bit for each row of the block at `first` whose tick is after `since`.
    ///
    /// # Safety
    /// The track must exist, `first` must start a block of it, and nothing may be writing there.
    #[inline(always)]
    pub(crate) unsafe fn scan(self, first: usize, since: Tick) -> u64 {
        // SAFETY: the caller's promise, and tracks hold whole blocks.
        unsafe {
            let latest = (*self.blocks.add(first / BLOCK)).load(Relaxed);
            if latest < coarse(since + 1) {
                return 0;
            }
            let ticks = &*self.rows.add(first).cast();
            match i32::try_from(latest) {
                Ok(_) => later_than::<true>(ticks, since),
                Err(_) => later_than::<false>(ticks, since),
            }
        }
    }
}

/// The right to mark one row as changed.
pub(crate) struct Stamp<'w> {
    row: &'w mut Tick,
    block: &'w AtomicUsize,
    now: Tick,
}

impl Stamp<'_> {
    #[inline(always)]
    pub(crate) fn apply(&mut self) {
        *self.row = self.now;
        self.block.store(coarse(self.now), Relaxed);
    }
}

/// SSE2 cannot compare 64-bit lanes, so this subtracts and gathers the signs: the clock never
/// comes near 2^63. If every tick is `SHORT`, below 2^31, the low halves alone take less work.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline]
fn later_than<const SHORT: bool>(ticks: &BlockTicks, since: Tick) -> u64 {
    use core::arch::x86_64::*;
    // SAFETY: SSE2 is enabled, and each of the 32 aligned loads reads two of the 64 ticks.
    unsafe {
        let pairs = ticks.0.as_ptr().cast::<__m128i>();
        let two = |at: usize| _mm_load_si128(pairs.add(at));
        // A saturating pack keeps each lane's sign.
        let four = |at: usize| {
            if SHORT {
                let lows = _mm_shuffle_ps::<0b10_00_10_00>(
                    _mm_castsi128_ps(two(at)),
                    _mm_castsi128_ps(two(at + 1)),
                );
                _mm_sub_epi32(_mm_castps_si128(lows), _mm_set1_epi32(since as i32 + 1))
            } else {
                let next = _mm_set1_epi64x(since as i64 + 1);
                _mm_packs_epi32(_mm_sub_epi64(two(at), next), _mm_sub_epi64(two(at + 1), next))
            }
        };
        let eight = |at: usize| _mm_packs_epi32(four(at), four(at + 2));
        let sixteen =
            |at: usize| _mm_movemask_epi8(_mm_packs_epi16(eight(at), eight(at + 4))) as u64;
        !(sixteen(0) | sixteen(8) << 16 | sixteen(16) << 32 | sixteen(24) << 48)
    }
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
use later_than_portable as later_than;

#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
#[inline]
fn later_than_portable<const SHORT: bool>(ticks: &BlockTicks, since: Tick) -> u64 {
    ticks
        .0
        .iter()
        .enumerate()
        .fold(0, |bits, (row, tick)| bits | u64::from(tick.get() > since) << row)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_vector_scan_agrees_with_the_portable_one() {
        let edges = [0, 1, 2, 0x7fff, 0x8000, 1 << 31, (1 << 32) - 1, 1 << 32, 1 << 47, 1 << 62];
        for stride in 1..20 {
            let up_to = |most: Tick| {
                let tick = |row: usize| edges[(row * stride + row / 7) % edges.len()].min(most);
                BlockTicks(core::array::from_fn(|row| Cell::new(tick(row))))
            };
            for since in edges {
                let ticks = up_to(Tick::MAX);
                assert_eq!(
                    later_than::<false>(&ticks, since),
                    later_than_portable::<false>(&ticks, since)
                );
                let (ticks, since) = (up_to(i32::MAX as u64), since.min(i32::MAX as u64 - 1));
                assert_eq!(
                    later_than::<true>(&ticks, since),
                    later_than_portable::<true>(&ticks, since)
                );
            }
        }
    }
}
