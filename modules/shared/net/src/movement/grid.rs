//! The tiles that stop a mover.

use crate::wire::require;
use crate::{Wire, WireError};

/// Which tiles are blocked. Everything outside it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WallGrid {
    size: [u16; 2],
    /// A bit for each tile, row by row, from each byte's highest.
    bits: Vec<u8>,
}

impl WallGrid {
    /// A grid of `[columns, rows]`, with each tile as `is_blocked(column, row)` says.
    pub fn new(size: [u16; 2], mut is_blocked: impl FnMut(u16, u16) -> bool) -> Self {
        let [columns, rows] = size;
        let mut bits = vec![0; byte_count(size)];
        let tiles = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
        for (index, (column, row)) in tiles.enumerate() {
            bits[index / 8] |= u8::from(is_blocked(column, row)) << (7 - index % 8);
        }
        Self { size, bits }
    }

    /// Its columns and rows.
    pub fn size(&self) -> [u16; 2] {
        self.size
    }

    /// Whether a tile stops movers.
    pub fn is_blocked(&self, column: i32, row: i32) -> bool {
        let [columns, rows] = self.size.map(i32::from);
        if !(0..columns).contains(&column) || !(0..rows).contains(&row) {
            return true;
        }
        let index = row as usize * columns as usize + column as usize;
        self.bits[index / 8] >> (7 - index % 8) & 1 == 1
    }
}

impl Wire for WallGrid {
    fn write(&self, out: &mut Vec<u8>) {
        self.size.write(out);
        self.bits.write(out);
    }

    fn read(bytes: &mut &[u8]) -> Result<Self, WireError> {
        let grid = Self { size: Wire::read(bytes)?, bits: Wire::read(bytes)? };
        require(grid.bits.len() == byte_count(grid.size), "a grid's tiles do not match its size")?;
        Ok(grid)
    }
}

fn byte_count([columns, rows]: [u16; 2]) -> usize {
    (usize::from(columns) * usize::from(rows)).div_ceil(8)
}
