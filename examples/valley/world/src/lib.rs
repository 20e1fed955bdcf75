//! All that belongs to the valley: its land, its data, its systems and its screens. The `valley` package
//! only mounts it.

#![forbid(unsafe_code)]

mod areas;
mod controls;
mod data;
mod day;
mod events;
mod figures;
mod flight;
mod flora;
mod game;
mod hero;
mod lamps;
mod land;
mod lens;
mod mount;
mod pointer;
mod screens;
mod sight;

pub use areas::{AREAS, Area, AreaEntered, Travels};
use controls::Action;
pub use data::Data;
pub use events::{Item, JumpAsked, Person, Quest, Species};
pub use figures::Figure;
pub use game::achievements::Achievements;
pub use game::archive::Archive;
pub use game::bag::Bag;
pub use game::combat::{Party, Slime};
pub use game::landmarks::{Beacon, LANDMARKS, Landmark, Landmarks};
pub use game::pickups::Pickup;
pub use game::quests::Quests;
pub use game::residents::Resident;
pub use game::save::Saves;
pub use hero::Hero;
pub use land::WATER_LEVEL;
pub use mount::Valley;
pub use screens::Screen;
