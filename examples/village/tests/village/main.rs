//! The village, played through its real input path.

mod command;
mod controls;
mod hand;
mod kept;
mod mishaps;
mod pictures;
mod play;
mod rig;
#[cfg(feature = "wgpu")]
#[path = "../../../../tests/backends/same_picture.rs"]
mod same_picture;
mod story;
mod tour;
