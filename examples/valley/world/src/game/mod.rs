//! The systems of play. None knows another: they meet through [`crate::events`].

pub(crate) mod achievements;
pub(crate) mod archive;
pub(crate) mod bag;
pub(crate) mod combat;
mod footing;
pub(crate) mod landmarks;
mod looks;
pub(crate) mod pickups;
pub(crate) mod quests;
pub(crate) mod reach;
pub(crate) mod residents;
pub(crate) mod save;
mod steering;

use warpweft::prelude::*;

use crate::screens;

/// Everything that there is to do in the valley, with its screens.
pub(crate) struct Game {
    pub(crate) saves: save::Saves,
}

impl Module for Game {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup
            .add(footing::install)?
            .add(reach::install)?
            .add(bag::install)?
            .add(pickups::install)?
            .add(residents::install)?
            .add(combat::Combat { stats: include_str!("../../data/stats.json") })?
            .add(landmarks::install)?
            .add(quests::install)?
            .add(archive::install)?
            .add(achievements::install)?
            .add(self.saves.clone())?
            .add(screens::play)?;
        Ok(())
    }
}
