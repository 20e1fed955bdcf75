//! A village by the sea, whose bell is in a cave full of jellies.
//!
//! Start at `game.rs`, which lists the modules and the order of the systems. Each other file is one
//! topic, with its components, resources, events and systems together.

#![forbid(unsafe_code)]

mod controls;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod fight;
mod files;
mod foes;
mod game;
mod hero;
mod hud;
mod land;
mod place;
mod props;
mod screens;
mod script;
mod sky;
mod sound;
mod story;
mod tally;
mod villagers;
mod walker;

pub use controls::Action;
pub use fight::Health;
pub use foes::Foe;
pub use game::Village;
pub use hero::Hero;
pub use land::{Land, Loose};
pub use place::Place;
pub use screens::Screen;
pub use story::interest::{AtHand, Interest};
pub use story::items::{Bag, Item};
pub use story::progress::{Progress, Quest};
pub use story::talk::Person;
pub use tally::Tally;
pub use villagers::Villager;
pub use walker::Walker;
