//! Installing the ground and its tiles.

use warpweft_ecs::prelude::*;
use warpweft_runtime::{Jobs, Module, Setup, When};

use super::{Area, Ground, Quadtree, Terrain, Tiles};
use crate::streaming::{CacheLimits, Focus};

/// Gives a world its [`Terrain`], and keeps its [`Tiles`] around the [`Focus`] in `When::Draw`. With the
/// `draw` feature it brings in the renderer, and draws them.
#[derive(Clone, Debug, Default)]
pub struct TerrainModule {
    ground: Option<Ground>,
    quadtree: Quadtree,
    limits: CacheLimits,
    is_undrawn: bool,
}

impl TerrainModule {
    /// With this ground. The default keeps the world's, or else makes it level.
    pub fn new(ground: Ground) -> Self {
        Self { ground: Some(ground), ..Self::default() }
    }

    /// Sets the tiles' sizes and levels.
    #[must_use]
    pub fn with_quadtree(self, quadtree: Quadtree) -> Self {
        Self { quadtree, ..self }
    }

    /// Sets how many tiles are held, and made at one time.
    #[must_use]
    pub fn with_limits(self, limits: CacheLimits) -> Self {
        Self { limits, ..self }
    }

    /// Sets whether it is drawn. Turn that off for a game that draws the tiles and sets the focus itself.
    #[must_use]
    pub fn with_drawing(self, drawing: bool) -> Self {
        Self { is_undrawn: !drawing, ..self }
    }
}

impl Module for TerrainModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        self.ground.iter().try_for_each(Ground::check)?;
        let tiles = Tiles::new(self.quadtree, self.limits)?;
        let world = setup.world();
        world.insert_resource(tiles);
        let terrain = world.init_resource::<Terrain>();
        if let Some(ground) = &self.ground {
            terrain.set_base(ground.clone());
        }
        // Whatever follows the ground must hear of it, even if it is the default.
        terrain.invalidate(Area::EVERYWHERE);
        Focus::install(setup, !self.is_undrawn)?;
        setup.add_system(When::Draw, stream.named("terrain"));
        #[cfg(feature = "draw")]
        if !self.is_undrawn {
            super::draw::install(setup)?;
        }
        Ok(())
    }
}

fn stream(
    (focus, terrain, jobs): (Res<Focus>, Res<Terrain>, Outside<Jobs>),
    mut tiles: ResMut<Tiles>,
) -> SystemResult {
    let Some(eye) = focus.0 else { return Ok(()) };
    tiles.update(&terrain, eye, &jobs);
    match tiles.failures() {
        [] => Ok(()),
        [only] => Err(only.clone().into()),
        [first, rest @ ..] => Err(format!("{first}; {} more tiles failed", rest.len()).into()),
    }
}
