//! The table of heroes and enemies.

use serde::Deserialize;
use warpweft::prelude::*;

use crate::events::Species;

/// What `data/stats.json` holds.
#[derive(Resource, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stats {
    pub(crate) heroes: [HeroStats; 2],
    /// In the order of the species.
    slimes: [SlimeStats; 3],
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HeroStats {
    pub(crate) name: String,
    pub(crate) note: String,
    pub(crate) health: u32,
    pub(crate) attack: u32,
    /// In metres, to any side.
    pub(crate) reach: f64,
    /// Seconds from one swing to the next.
    pub(crate) recovery: f32,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SlimeStats {
    pub(crate) name: String,
    pub(crate) note: String,
    pub(crate) health: u32,
    pub(crate) attack: u32,
    /// Metres across.
    pub(crate) size: f32,
    /// In sRGB.
    pub(crate) color: [u8; 3],
}

impl Stats {
    pub(crate) fn of(&self, species: Species) -> &SlimeStats {
        &self.slimes[species as usize]
    }
}
