//! Boids in three flocks, hunted by predators: a tour of the ECS, in a window.
//!
//! Start at `game.rs`, which lists the phases and their systems. Each other file is one topic, with
//! its components, resources, events and systems together.

#![forbid(unsafe_code)]

mod boid;
mod breeding;
mod census;
mod dice;
mod fear;
mod flocking;
mod game;
mod grid;
mod history;
mod hunting;
mod motion;
mod overlay;
mod picture;
mod pointer;
mod rewind;
mod script;
mod setup;
mod stamina;

pub use boid::{Flock, Tint};
pub use breeding::Young;
pub use census::{Census, Tally};
pub use fear::Mood;
pub use game::Swarm;
pub use hunting::Predator;
pub use motion::{Position, SKY, Velocity};
pub use script::scripted_pointer;
pub use stamina::Tired;
