//! Seeded random numbers and noise that are the same, to the bit, on every platform.
//!
//! [`Random`] is a sequence, and can live in a world. A [`Noise`] is a pure function of a point.

#![forbid(unsafe_code)]

mod noise;
mod random;

pub use glam;
pub use noise::{Cells, Noise, Octaves, Point, PositionHash, Simplex, Site};
pub use random::{Random, Span, add_codecs};
