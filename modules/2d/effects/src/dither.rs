//! Ordered dithering.

/// The rank of a pixel in a 4 by 4 Bayer matrix, from 0 to 15. It is lit at any level above that.
pub(crate) fn rank(x: u32, y: u32) -> u32 {
    const BAYER: [[u32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    BAYER[y as usize % 4][x as usize % 4]
}
