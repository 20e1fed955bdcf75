//! Installing the regions.

use glam::Vec3Swizzles;
use warpweft_assets::{AssetFile, Assets, AssetsModule};
use warpweft_ecs::prelude::*;
use warpweft_runtime::{Jobs, Module, Setup, When};

use super::{Catalog, Focus, Region, RegionEvent, Regions};
use crate::terrain::Terrain;

/// Gives a world its [`Regions`], and loads those near the [`Focus`] in `When::Update`. With the `draw`
/// feature it brings in the renderer, and draws their kits.
#[derive(Clone, Debug)]
pub struct RegionsModule {
    catalog: Catalog,
    reach: f64,
    is_undrawn: bool,
}

impl Default for RegionsModule {
    fn default() -> Self {
        Self::new(Catalog::default())
    }
}

impl RegionsModule {
    /// With the regions of a catalogue.
    pub fn new(catalog: Catalog) -> Self {
        Self { catalog, reach: 1500.0, is_undrawn: false }
    }

    /// Sets how near to its outline a region loads. The default is 1,500 m. It is unloaded at a tenth more.
    #[must_use]
    pub fn with_reach(self, meters: f64) -> Self {
        Self { reach: meters, ..self }
    }

    /// Sets whether it is drawn. Turn that off for a game that sets the focus itself.
    #[must_use]
    pub fn with_drawing(self, drawing: bool) -> Self {
        Self { is_undrawn: !drawing, ..self }
    }
}

impl Module for RegionsModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        let regions = Regions::new(self.catalog.clone(), self.reach)?;
        let services = setup.require::<AssetsModule>()?.services();
        let load = |file: &AssetFile| Region::from_json(file.bytes());
        services.get_mut::<Assets>()?.add_loader(&[], load);
        setup.world().insert_resource(regions);
        setup.world().init_resource::<Terrain>();
        Focus::install(setup, !self.is_undrawn)?;
        setup.add_system(When::Update, stream.named("regions"));
        #[cfg(feature = "draw")]
        if !self.is_undrawn {
            super::draw::install(setup)?;
        }
        Ok(())
    }
}

fn stream(
    (focus, mut regions, mut terrain): (Res<Focus>, ResMut<Regions>, ResMut<Terrain>),
    (mut assets, jobs): (OutsideMut<Assets>, Outside<Jobs>),
    mut events: EventWriter<RegionEvent>,
) -> SystemResult {
    let Some(focus) = focus.0.filter(|at| at.is_finite()) else { return Ok(()) };
    Ok(regions.update(focus.xz(), &mut terrain, &mut assets, &jobs, |event| events.send(event))?)
}
