//! Multiplayer: server-led rooms with prediction, and peer-to-peer rollback.

#![forbid(unsafe_code)]

mod link;
mod rest;
#[cfg(all(feature = "ggrs", not(target_arch = "wasm32")))]
pub mod rollback;

pub use link::*;
pub use rest::*;
