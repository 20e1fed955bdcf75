//! Boids in three flocks, hunted by predators: a tour of the ECS, in a window.
//!
//! Start at `simulation.rs`, which lists the phases and their systems. Each other file is one topic,
//! with its components, resources, events and systems together.

#![forbid(unsafe_code)]

mod boid;
mod breeding;
mod census;
mod dice;
mod fear;
mod flocking;
mod grid;
mod hunting;
mod motion;
mod pointer;
mod script;
mod setup;
mod simulation;
mod stamina;

#[cfg(feature = "game")]
mod game;
#[cfg(feature = "game")]
mod history;
#[cfg(feature = "game")]
mod overlay;
#[cfg(feature = "game")]
mod picture;
#[cfg(feature = "game")]
mod rewind;

pub use boid::{Flock, Tint};
pub use breeding::Young;
pub use census::{Census, Tally};
pub use fear::Mood;
#[cfg(feature = "game")]
pub use game::Swarm;
pub use hunting::Predator;
pub use motion::{Position, SKY, Velocity};
pub use script::scripted_pointer;
pub use simulation::Unwatched;
pub use stamina::Tired;
