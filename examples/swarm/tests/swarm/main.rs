//! The game through its library, and the command as a user runs it.

#![forbid(unsafe_code)]

mod command;
mod overlay;
mod pictures;
#[cfg(feature = "wgpu")]
#[path = "../../../../tests/backends/same_picture.rs"]
mod same_picture;
mod simulation;
