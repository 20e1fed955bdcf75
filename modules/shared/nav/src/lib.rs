//! Paths, distances and sight on any grid that implements [`NavGrid`], as a closure does.
//!
//! | To find | Use |
//! |---|---|
//! | the cheapest path to a [`Goal`] | [`PathFinder`] |
//! | the cost from one source or many to every tile | [`Distances`] |
//! | a place to stand | [`nearest_open`] |
//! | what can be seen | [`line_of_sight`], [`FieldOfView`] |
//!
//! The default feature `agents` adds a module that moves entities along paths. Without it the crate
//! needs neither the ECS nor the runtime. The feature `serde` lets rules and glam's types be saved.

#![forbid(unsafe_code)]

#[cfg(feature = "agents")]
mod agents;
mod distances;
mod frontier;
mod goal;
mod grid;
mod jumps;
mod line;
mod nearest;
mod pages;
mod rules;
mod search;
mod sight;
mod steps;
mod straighten;

#[cfg(feature = "agents")]
pub use agents::{Agent, AgentStopped, NavModule, add_codecs};
pub use distances::{Distances, FillSource};
pub use glam;
pub use goal::Goal;
pub use grid::{Footing, NavGrid};
pub use nearest::nearest_open;
pub use rules::{Moves, PathRules};
pub use search::{PathFinder, PathOutcome};
pub use sight::{FieldOfView, line_of_sight};
