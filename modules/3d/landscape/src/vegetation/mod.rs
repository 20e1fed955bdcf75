//! Grass, and scattered trees and rocks. [`GrassModule`] and [`ScatterModule`] are installed separately.

mod grass;
mod habitat;
mod scatter;

pub use grass::{Grass, GrassModule, GroundCapture, Meadow, Trample};
pub use habitat::{Clearing, Habitat};
pub use scatter::{Scatter, ScatterModule, Scattered, Species};
