//! Multiplayer, in two kinds.
//!
//! **A server leads.** A [`Host`] runs [`Room`]s, each with a game's [`Referee`]. A [`Client`] predicts
//! its player by the [`Rules`] that both know, and interpolates everything else. [`Movement`] and
//! [`Body`] are the built-in rules and codec. Nothing here reads a clock or opens a socket by itself:
//! you pass in the time and a `Network`, which a [`Link`] can make as bad as you like.
//!
//! **Peers roll back.** See the `rollback` module, with the `ggrs` feature.

#![forbid(unsafe_code)]

mod body;
mod cadence;
mod client;
mod link;
mod movement;
mod parcels;
mod protocol;
mod rest;
#[cfg(all(feature = "ggrs", not(target_arch = "wasm32")))]
pub mod rollback;
mod rules;
mod server;
mod wire;

pub use body::Body;
pub use cadence::Cadence;
pub use client::{
    Client, ClientError, ClientEvent, Interpolation, NetModule, Prediction, ServerClock, Smoothing,
    Status,
};
pub use link::{Conditions, Link};
pub use movement::{Grid, MoveInput, Movement, Mover};
pub use protocol::Hello;
pub use rest::{Login, Rest, RestCall, RestError};
pub use rules::{Replica, Rules};
pub use server::{Host, HostOptions, HostStats, Player, Referee, Room, RoomOptions, Tick};
pub use wire::{Wire, WireError};
