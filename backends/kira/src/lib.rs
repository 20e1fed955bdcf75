//! A low-latency sound backend for Warpweft, on kira. Gain, pan, pitch and filter can all change on a
//! playing voice, starts are exact to the sample, and there are streams and a limiter.
//!
//! ```
//! use warpweft_backend_api::{Audio, PcmFormat, Play, SoundList};
//! use warpweft_kira::Kira;
//!
//! // A game would take `Kira::open()`.
//! let (mut kira, mut recorder) = Kira::offline(48_000)?;
//! let mut list = SoundList::new(kira.capabilities());
//! let click = list.load(PcmFormat { rate: 48_000, channels: 1 }, [0.5, -0.25])?;
//! list.play(click, Play::default())?;
//! list.submit(&mut kira)?;
//! assert_eq!(recorder.render(3), [[0.5; 2], [-0.25; 2], [0.0; 2]]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! All voices are one kira `Sound`. kira's own allocate as they start, fade in decibels, and begin only
//! on the edge of a block.

#![forbid(unsafe_code)]

mod backend;
mod limiter;
mod mixer;
mod offline;
mod source;
mod voice;

pub use backend::Kira;
/// The version that [`Kira::with_settings`] takes its types from.
pub use kira;
pub use offline::Recorder;
