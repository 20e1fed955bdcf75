//! An endless grid, stored in chunks.

use std::collections::BTreeMap;
use std::fmt;

use glam::{IVec2, ivec2};

/// The cells along a chunk's side.
pub(crate) const CHUNK_SIDE: i32 = 32;
pub(crate) const CHUNK_CELLS: usize = (CHUNK_SIDE * CHUNK_SIDE) as usize;

/// A cell's chunk, and its index there.
#[inline]
pub(crate) fn locate(cell: IVec2) -> (IVec2, usize) {
    let within = cell & (CHUNK_SIDE - 1);
    (cell >> CHUNK_SIDE.ilog2(), (within.y * CHUNK_SIDE + within.x) as usize)
}

/// A value for each cell of an endless grid. Only the chunks of 32 by 32 in which something differs
/// from the default take memory.
#[derive(Clone, Default)]
pub struct Cells<T> {
    /// By row and then column.
    chunks: BTreeMap<(i32, i32), Box<[T; CHUNK_CELLS]>>,
}

impl<T: Copy + Default + PartialEq> Cells<T> {
    /// A cell's value. It takes time in proportion to the logarithm of the number of chunks.
    pub fn get(&self, cell: IVec2) -> T {
        let (chunk, index) = locate(cell);
        self.chunk(chunk).map_or_else(T::default, |values| values[index])
    }

    /// Sets a cell's value.
    pub fn set(&mut self, cell: IVec2, value: T) {
        self.set_row(cell, &[value]);
    }

    /// Sets cells from `start` to the right, which is much faster than one by one.
    pub fn set_row(&mut self, start: IVec2, mut values: &[T]) {
        let mut cell = start;
        while !values.is_empty() {
            let (IVec2 { x, y }, index) = locate(cell);
            let room = CHUNK_SIDE as usize - index % CHUNK_SIDE as usize;
            let (part, rest) = values.split_at(room.min(values.len()));
            let chunk = match part.iter().all(|&value| value == T::default()) {
                true => self.chunks.get_mut(&(y, x)),
                false => Some(self.chunks.entry((y, x)).or_insert_with(Self::blank)),
            };
            if let Some(chunk) = chunk {
                chunk[index..][..part.len()].copy_from_slice(part);
            }
            let Some(next) = cell.x.checked_add(room as i32) else { return };
            (cell.x, values) = (next, rest);
        }
    }

    /// Each cell whose value is not the default, chunk by chunk.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, T)> {
        self.chunks.iter().flat_map(|(&(y, x), values)| {
            let cell = move |at| ivec2(x, y) * CHUNK_SIDE + ivec2(at % CHUNK_SIDE, at / CHUNK_SIDE);
            let set = (0..).zip(values.iter()).filter(|&(_, &value)| value != T::default());
            set.map(move |(at, &value)| (cell(at), value))
        })
    }

    /// The least and the greatest column and row among those cells. It visits them all.
    pub fn bounds(&self) -> Option<[IVec2; 2]> {
        let each = self.iter().map(|(cell, _)| [cell; 2]);
        each.reduce(|[min, max], [cell, _]| [min.min(cell), max.max(cell)])
    }

    #[inline]
    pub(crate) fn chunk(&self, chunk: IVec2) -> Option<&[T; CHUNK_CELLS]> {
        self.chunks.get(&(chunk.y, chunk.x)).map(|values| &**values)
    }

    /// The row and the column of the first chunk that is not before `from`.
    #[cfg(feature = "draw")]
    pub(crate) fn seek(&self, from: (i32, i32)) -> Option<(i32, i32)> {
        self.chunks.range(from..).next().map(|(&key, _)| key)
    }

    /// About how many bytes it keeps on the heap.
    pub(crate) fn weight(&self) -> usize {
        self.chunks.len() * size_of::<[T; CHUNK_CELLS]>()
    }

    fn blank() -> Box<[T; CHUNK_CELLS]> {
        Box::new([T::default(); CHUNK_CELLS])
    }
}

impl<T: Copy + Default + PartialEq> PartialEq for Cells<T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<T> fmt::Debug for Cells<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cells").field("chunks", &self.chunks.len()).finish_non_exhaustive()
    }
}
