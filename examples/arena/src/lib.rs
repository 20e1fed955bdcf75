//! A networked game: rooms with bots, and a rollback duel.
//!
//! To learn `warpweft::net` from it, read [`rules`] and [`news`], which both ends share; then
//! [`server`]; then [`bots`], the smallest client; and then [`client`], which puts one in an engine.

#![forbid(unsafe_code)]

pub mod bots;
pub mod client;
#[cfg(not(target_arch = "wasm32"))]
pub mod duel;
pub mod look;
pub mod map;
pub mod news;
pub mod rules;
pub mod server;
pub mod view;
