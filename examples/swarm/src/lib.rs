//! Boids in three flocks, hunted by predators: a tour of `warpweft-ecs`.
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
mod hunting;
mod motion;
mod pointer;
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
pub use pointer::Pointer;
pub use script::scripted_pointer;
pub use stamina::Tired;
