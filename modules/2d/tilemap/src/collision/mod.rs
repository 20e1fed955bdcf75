//! What in a map stops a body, as plain data that navigation, physics and servers share.

mod build;
mod grid;
mod outlines;
mod raster;
mod refresh;
mod rules;

pub use grid::{CollisionCell, CollisionGrid, CollisionShape};
pub use rules::{CollisionRules, Fill};
