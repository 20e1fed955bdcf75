//! The valley, played through its real input path.

mod command;
mod flight;
mod game;
mod game_rig;
#[cfg(feature = "wgpu")]
#[path = "../../../../tests/backends/same_picture.rs"]
mod same_picture;
mod screens;
mod touch;
