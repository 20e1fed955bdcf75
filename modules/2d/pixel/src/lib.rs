//! A pixel-art toolkit: painting, ramps, outlines, darkness, evaporation and sway.

#![forbid(unsafe_code)]

#[macro_use]
mod options;

mod error;
mod paint;

pub use error::PixelError;
pub use paint::{
    Bayer, Brush, GroundShadow, Material, Materials, Outline, Ramp, Shading, frame_from_corner,
};

/// The programs in the manual, as tests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../../docs/pixel.md")]
    mod painting {}
}
