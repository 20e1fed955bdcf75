//! Peer-to-peer rollback: scene [drivers](warpweft_runtime::Driver) over [ggrs](https://docs.rs/ggrs).
//!
//! A [`PeerDriver`] plays a match with other machines, and a [`SyncTestDriver`] checks on one that a
//! game is fit to. Both keep a [`SessionState`] in the scene's world.

mod diff;
mod error;
mod exchange;
mod input;
mod mailbox;
mod options;
mod peer;
mod peer_driver;
mod runs;
mod state;
mod sync_test;
mod timeline;
mod wire;

pub use error::RollbackError;
pub use input::PlayerInput;
pub use options::{Participant, RollbackOptions};
pub use peer_driver::PeerDriver;
pub use state::{Desync, MatchStatus, SessionState};
pub use sync_test::SyncTestDriver;
