//! A networked game: rooms with bots, and a rollback duel.

#![forbid(unsafe_code)]

pub mod duel;
pub mod look;
