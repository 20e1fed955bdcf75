//! What has happened, for the report.

use warpweft::prelude::*;

/// Counts since the game began.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Changes of place.
    pub journeys: u64,
    /// Steps in which a crate was moved.
    pub pushes: u64,
    /// Walks that villagers and hens have finished.
    pub strolls: u64,
    /// Blows that have landed on anyone.
    pub blows: u64,
    /// Foes that have evaporated.
    pub slain: u64,
    /// Times that the hero has had to be carried home.
    pub faints: u64,
}

impl Tally {
    pub(crate) fn named(&self) -> [(&'static str, u64); 6] {
        let Self { journeys, pushes, strolls, blows, slain, faints } = *self;
        [
            ("journeys", journeys),
            ("pushes", pushes),
            ("strolls", strolls),
            ("blows", blows),
            ("slain", slain),
            ("faints", faints),
        ]
    }
}
