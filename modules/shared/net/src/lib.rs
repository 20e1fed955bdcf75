//! Multiplayer, in two kinds.
//!
//! **A server leads.** A client predicts its player by the [`Rules`] that both ends know, and
//! interpolates everything else. Nothing here reads a clock or opens a socket by itself: you pass in
//! the time and a `Network`.
//!
//! **Peers roll back**, with the `ggrs` feature.
//!
//! | Module | Holds |
//! |---|---|
//! | [`client`] | the player's end: a connection, prediction and interpolation |
//! | [`server`] | a host of rooms, each with a game's referee |
//! | [`movement`] | the built-in rules and body |
//! | [`link`] | a network that is as bad as you ask, for tests |
//! | [`rest`] | a client for a JSON service with logins |
//! | `rollback` | scene drivers for peers |

#![forbid(unsafe_code)]

mod cadence;
pub mod client;
pub mod link;
pub mod movement;
mod parcels;
mod protocol;
pub mod rest;
#[cfg(all(feature = "ggrs", not(target_arch = "wasm32")))]
pub mod rollback;
mod rules;
pub mod server;
mod wire;

pub use cadence::Cadence;
pub use protocol::Hello;
pub use rules::{Replica, Rules};
pub use wire::{Wire, WireError};
