//! Feeds bytes to the snapshot reader, and puts whatever it accepts to work.
//!
//! | Module | Job |
//! |---|---|
//! | `game` | a small game, with a type of each sort that a snapshot can hold |
//! | `input` | raw bytes, or a valid snapshot with damage to do to it |
//! | `bytes`, `tree` | doing that damage, to a snapshot's bytes or to its structure |
//! | `gauge` | measuring the memory that is asked for |
//! | `workout` | what a world that has accepted a snapshot must be able to do |
//! | `check` | reading, loading and judging |

mod bytes;
mod check;
mod game;
#[expect(unsafe_code, reason = "`GlobalAlloc` is an unsafe trait")]
mod gauge;
mod input;
mod tree;
mod workout;

pub(crate) use bytes::Wound;
pub use check::{Checker, Fate};
pub use gauge::Gauge;
pub use input::Input;
