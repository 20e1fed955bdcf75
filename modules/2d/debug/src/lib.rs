//! An overlay for looking into a running game: its frame times, counts and errors, its colliders,
//! paths and entities, and its last few seconds.
//!
//! Add a [`DebugModule`] and press F3. The [`Debugger`] service takes a game's own lines.
//!
//! | Feature | Adds |
//! |---|---|
//! | `nav` | the paths of agents |
//! | `physics` | the outlines of colliders |

#![forbid(unsafe_code)]

mod debugger;
mod gizmos;
mod hands;
mod history;
mod inspector;
mod module;
mod panels;
mod reading;
mod ui;

pub use debugger::{Debugger, run_overlay};
pub use glam;
pub use module::DebugModule;
