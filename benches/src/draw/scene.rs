//! What both libraries draw: small tinted sprites of one image, which bounce around the window and
//! never leave it.
//!
//! No edge falls on a pixel's centre, and the image's channels are 0 or 255, so that right pictures
//! are equal to the bit.

use crate::harness::{Random, mix};

pub(super) const WINDOW: [u32; 2] = [1280, 720];
pub(super) const SIDE: u32 = 4;

/// The image's opaque pixels, which no flip or turn maps onto themselves.
const PATTERN: u16 = 0b1110_1000_1100_1001;

pub(super) struct Mover {
    /// Its top left.
    pub(super) position: [f32; 2],
    /// Pixels a frame.
    pub(super) velocity: [f32; 2],
    pub(super) tint: [u8; 4],
}

pub(super) fn image() -> Vec<u8> {
    (0..SIDE * SIDE)
        .flat_map(|pixel| [if PATTERN >> pixel & 1 == 1 { 255 } else { 0 }; 4])
        .collect()
}

pub(super) fn movers(count: usize) -> impl Iterator<Item = Mover> {
    let mut random = Random::new(4);
    (0..count).map(move |_| {
        let mut below = |bound: u32| random.below(bound as usize) as f32;
        Mover {
            position: WINDOW.map(|side| 8.125 + below((side - 24) * 4) / 4.0),
            velocity: [(); 2].map(|()| (below(32) - 16.0) / 4.0 + 0.25),
            tint: [64.0 + below(192), 64.0 + below(192), 64.0 + below(192), 255.0]
                .map(|channel| channel as u8),
        }
    })
}

#[inline]
pub(super) fn advance(position: &mut [f32; 2], velocity: &mut [f32; 2]) {
    for axis in 0..2 {
        position[axis] += velocity[axis];
        let is_near_an_edge = position[axis] < 8.0 || position[axis] > (WINDOW[axis] - 12) as f32;
        velocity[axis] = if is_near_an_edge { -velocity[axis] } else { velocity[axis] };
    }
}

/// What a player tells of its latest frame.
pub(super) struct Report {
    pub(super) places: u64,
    pub(super) picture: u64,
    pub(super) lit_pixels: u64,
}

impl Report {
    /// From the sprites' positions, and the rows of the picture from the top.
    pub(super) fn new<'a>(
        positions: impl Iterator<Item = [f32; 2]>,
        rows: impl Iterator<Item = &'a [u8]>,
    ) -> Self {
        let chain = |sum: u64, number: u32| mix(sum ^ u64::from(number));
        let places = positions.flatten().map(f32::to_bits).fold(0, chain);
        let pixels = rows
            .flat_map(|row| row.as_chunks().0)
            .map(|&[r, g, b, _]| u32::from_le_bytes([r, g, b, 0]));
        let (picture, lit_pixels) =
            pixels.fold((1, 0), |(sum, lit), rgb| (chain(sum, rgb), lit + u64::from(rgb != 0)));
        Self { places, picture, lit_pixels }
    }
}
