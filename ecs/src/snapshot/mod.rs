//! Worlds as bytes, for saves and the network.
//!
//! [`Codecs`] make a [`Saving`], which borrows a world and is serde data. Reading that data gives a
//! [`Snapshot`], which owns its values and has passed every check that needs no world. Loading it
//! makes the remaining checks, and only then changes anything.

mod capture;
mod codec;
mod codecs;
mod contents;
mod editing;
mod error;
mod format;
mod frame;
mod late_join;
mod links;
mod loading;
mod output;
mod reading;
mod required;
mod saving;

pub use codecs::{Codecs, Migrations};
pub use contents::Snapshot;
pub use error::SnapshotError;
pub use saving::Saving;
