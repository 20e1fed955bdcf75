//! The `maps/` suite: reading a Tiled map, and drawing a frame of one.

mod frame;
mod load;

pub use frame::{FRAME_SIDES, frame};
pub use load::workloads;

use crate::harness::mix;

/// The share of each layer's cells that have tiles, in hundredths: ground, paths, plants and roofs.
const COVER: [u64; 4] = [100, 50, 20, 5];
const TILE_SIDE: u32 = 16;
/// The tileset is a square of this many tiles each way.
const SHEET_SIDE: u32 = 16;

/// A cell's global id with its flags, which is the same in a map of any size. One in 16 is flipped.
fn cell(layer: usize, x: usize, y: usize) -> u32 {
    let bits = mix((layer as u64) << 48 | (y as u64) << 24 | x as u64);
    let gid = 1 + (bits >> 16) as u32 % SHEET_SIDE.pow(2);
    let flip = u32::from(bits >> 60 == 0) << 31;
    if bits % 100 < COVER[layer] { gid | flip } else { 0 }
}
