//! What the example games share: their flags, a frame loop that plays the demo script and measures
//! it, and the report.
//!
//! A game implements [`Game`], flattens [`Flags`] into its own arguments, installs a
//! [`CountingAllocator`] and returns [`run`] from `main`.

#![deny(unsafe_code)]

#[expect(unsafe_code, reason = "`GlobalAlloc` is an unsafe trait")]
mod allocator;
mod flags;
mod game;
mod measure;
mod player;
mod report;
mod run;
mod skipper;
mod sky;

pub use allocator::CountingAllocator;
pub use flags::Flags;
pub use game::{FRAME_SECONDS, Game};
pub use run::{run, save_png};
pub use sky::Sky;
