//! What a host chooses, and the order in which the modules are installed.

use std::path::PathBuf;

use warpweft::climate::WeatherKind;
use warpweft::prelude::*;
use warpweft::render3d::Render3dModule;

use crate::{
    Area, Data, Saves, areas, controls, day, figures, flight, flora, game, hero, lamps, land, lens,
    pointer, screens, sight,
};

/// The whole game, as one module.
#[derive(Clone, Debug)]
pub struct Valley {
    /// Decides the woods and the weather. The land is the same for every seed.
    pub seed: u64,
    /// The hour at which the clock holds. With none, a day passes in 24 minutes.
    pub hour: Option<f32>,
    /// The weather that holds. With none it comes and goes.
    pub weather: Option<WeatherKind>,
    /// Where a flying camera starts. With none, the player is the hero.
    pub flies_from: Option<&'static Area>,
    /// A PMX or glTF file that stands in for the first hero.
    pub model: Option<PathBuf>,
    /// Where progress is kept.
    pub saves: Saves,
    /// Where the regions' files are.
    pub data: Data,
    /// Whether the tier steps down when frames are slow, and is low on a phone's screen.
    pub adapts_tier: bool,
    /// Whether the tuning panel is open at the start.
    pub shows_panel: bool,
}

impl Default for Valley {
    fn default() -> Self {
        Self {
            seed: 1,
            hour: None,
            weather: None,
            flies_from: None,
            model: None,
            saves: Saves::Nowhere,
            data: Data::Embedded,
            adapts_tier: true,
            shows_panel: false,
        }
    }
}

impl Module for Valley {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        if self.adapts_tier {
            setup.add(lens::spare_a_phone)?;
        }
        let pinned = Render3dModule::default().with_frame_limit(None);
        setup
            .add(self.data.assets()?)?
            .add(controls::bindings())?
            .add(if self.adapts_tier { Render3dModule::default() } else { pinned })?
            .add(day::Day { seed: self.seed, hour: self.hour, weather: self.weather })?
            .add(land::Land(self.data.catalog()?))?
            .add(flora::Flora { seed: self.seed })?
            .add(pointer::install)?
            .add(lens::install)?
            .add(lamps::install)?
            .add(areas::install)?
            .add(sight::install)?
            .add(screens::Screens {
                shows_panel: self.shows_panel,
                is_flying: self.flies_from.is_some(),
            })?;
        match self.flies_from {
            Some(start) => setup.add(flight::Flying { start })?,
            None => setup
                .add(hero::install)?
                .add(figures::Figures { model: self.model.clone() })?
                .add(game::Game { saves: self.saves.clone() })?,
        };
        Ok(())
    }
}
