//! What the example games share: their flags, a frame loop that plays the demo script and measures
//! it, and the report.
//!
//! A game implements [`Game`], flattens [`Flags`] into the arguments that it [`parse`]s,
//! installs a [`CountingAllocator`] and returns [`run`] from `main`.

#![deny(unsafe_code)]

#[expect(unsafe_code, reason = "`GlobalAlloc` is an unsafe trait")]
mod allocator;
mod arguments;
mod drawing;
mod flags;
mod game;
mod measure;
mod player;
mod rehearsal;
mod report;
mod run;
mod skipper;
mod sky;
mod watch;

pub use allocator::CountingAllocator;
pub use arguments::parse;
pub use drawing::Drawing;
pub use flags::Flags;
pub use game::{FRAME_SECONDS, Game};
pub use run::{run, save_png};
pub use sky::Sky;

/// There a game always has its window, has no threads, and has the console in place of its output.
const IS_IN_BROWSER: bool = cfg!(target_arch = "wasm32");
