//! Installing maps, and saving their components.

use std::sync::Arc;

use warpweft_assets::{Assets, AssetsModule};
use warpweft_ecs::{Codecs, Commands, SnapshotError, SystemResult};
use warpweft_runtime::{Module, Setup, When};
use warpweft_transform::TransformModule;

use crate::spawn::{Spawners, spawn_objects};
use crate::{CollisionGrid, FromMap, Map, Project, Spawn, Tilemap, Tileset};

/// Loads [`Map`]s, [`Project`]s and [`Tileset`]s, spawns each [`Tilemap`]'s objects in
/// `When::FixedStart`, and with the `draw` feature draws it in `When::Draw`.
///
/// It brings in assets, transforms and the stage, unless they were added before it.
#[derive(Clone, Debug, Default)]
pub struct TilemapModule {
    spawners: Spawners,
    #[cfg(feature = "draw")]
    is_unseen: bool,
}

impl TilemapModule {
    /// Makes an entity of each object of a class, and has `spawner` add its components. The map no
    /// longer draws those objects itself.
    #[must_use]
    pub fn with_spawner(
        mut self,
        class: impl Into<String>,
        spawner: impl Fn(&Spawn<'_>, &mut Commands<'_>) -> SystemResult + Send + Sync + 'static,
    ) -> Self {
        self.spawners.by_class.insert(class.into(), Arc::new(spawner));
        self
    }

    /// As [`with_spawner`](Self::with_spawner), for every object whose class has none.
    #[must_use]
    pub fn with_fallback_spawner(
        mut self,
        spawner: impl Fn(&Spawn<'_>, &mut Commands<'_>) -> SystemResult + Send + Sync + 'static,
    ) -> Self {
        self.spawners.fallback = Some(Arc::new(spawner));
        self
    }

    /// Sets whether maps are drawn. A server that shares a build with its client has no use for a stage.
    #[cfg(feature = "draw")]
    #[must_use]
    pub fn with_drawing(self, drawing: bool) -> Self {
        Self { is_unseen: !drawing, ..self }
    }
}

impl Module for TilemapModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.require::<TransformModule>()?.require::<AssetsModule>()?;
        let assets = setup.services().get_mut::<Assets>()?;
        assets.add_loader(&[], Map::read);
        assets.add_loader(&[], Project::read);
        assets.add_loader(&[], Tileset::read);
        setup.world().insert_resource(self.spawners.clone());
        setup.add_system(When::FixedStart, spawn_objects);
        #[cfg(feature = "draw")]
        if !self.is_unseen {
            crate::view::install(setup)?;
        }
        Ok(())
    }
}

/// Lets snapshots hold this crate's components and their transforms. A [`Tilemap`] saves as its map's
/// path and its paint.
///
/// # Errors
/// If one of the types has a codec under another name.
pub fn add_codecs(codecs: &mut Codecs) -> Result<(), SnapshotError> {
    warpweft_transform::add_codecs(codecs)?;
    codecs.component::<Tilemap>("warpweft.tilemap", 1)?;
    codecs.component::<FromMap>("warpweft.from_map", 1)?;
    codecs.component::<CollisionGrid>("warpweft.collision_grid", 1)?;
    codecs.resource::<CollisionGrid>("warpweft.collision_grid", 1)?;
    #[cfg(feature = "draw")]
    {
        codecs.component::<crate::MapView>("warpweft.map_view", 1)?;
        codecs.component::<crate::ObjectView>("warpweft.object_view", 1)?;
    }
    Ok(())
}
