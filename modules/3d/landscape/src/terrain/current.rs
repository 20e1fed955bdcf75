//! A world's ground, and what has changed in it.

use std::collections::VecDeque;

use warpweft_ecs::prelude::*;

use super::{Area, Feature, Footpath, Ground};

/// How many invalidated areas are remembered.
const HISTORY: usize = 64;

/// The world's ground: the game's own, with the features of the regions that are loaded.
///
/// It does not roll back, since when a region arrives differs from run to run. Keep a [`Ground`] that
/// should in a resource of your own, and hand it to [`set_base`](Self::set_base).
#[derive(Resource, Debug, Default)]
#[resource(left_out)]
pub struct Terrain {
    base: Ground,
    features: Vec<Feature>,
    paths: Vec<Footpath>,
    ground: Ground,
    recent: VecDeque<Area>,
    changes: u64,
}

/// How much of a [`Terrain`]'s history its holder has seen. The default has seen none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TerrainCursor(u64);

impl Terrain {
    /// With no regions yet. To a cursor, it has changed everywhere.
    pub fn new(ground: Ground) -> Self {
        let mut terrain = Self { base: ground.clone(), ground, ..Self::default() };
        terrain.invalidate(Area::EVERYWHERE);
        terrain
    }

    /// The ground as it is now.
    pub fn ground(&self) -> &Ground {
        &self.ground
    }

    /// The game's own ground, without the regions.
    pub fn base(&self) -> &Ground {
        &self.base
    }

    /// Replaces the game's own ground, and invalidates where the two differ. For a clone of the one that it
    /// has this costs nothing, so an editor can call it in every frame.
    pub fn set_base(&mut self, ground: Ground) {
        let changes = std::mem::replace(&mut self.base, ground).differences(&self.base);
        if changes != [Area::NOWHERE; 2] {
            self.join();
        }
        changes.into_iter().filter(|&it| it != Area::NOWHERE).for_each(|it| self.invalidate(it));
    }

    /// Replaces what the regions add.
    pub(crate) fn set_added(
        &mut self,
        features: Vec<Feature>,
        paths: Vec<Footpath>,
        changed: Area,
    ) {
        (self.features, self.paths) = (features, paths);
        self.join();
        self.invalidate(changed);
    }

    fn join(&mut self) {
        let ground = self.base.clone().with_features(self.features.iter().cloned());
        self.ground = ground.with_paths(self.paths.iter().cloned());
    }

    /// Has whatever was made from this area made again: tiles, grass and what stands there. That is for
    /// a ground whose function has come to give other heights.
    pub fn invalidate(&mut self, area: Area) {
        if self.recent.len() == HISTORY {
            self.recent.pop_front();
        }
        self.recent.push_back(area);
        self.changes += 1;
    }

    /// The areas that were invalidated since the `cursor`, which is brought up to date. One that is more
    /// than 64 behind is given [`Area::EVERYWHERE`].
    pub fn changes_since(
        &self,
        cursor: &mut TerrainCursor,
    ) -> impl Iterator<Item = Area> + use<'_> {
        let TerrainCursor(seen) = std::mem::replace(cursor, TerrainCursor(self.changes));
        let missed = self.changes.checked_sub(seen).filter(|&it| it <= self.recent.len() as u64);
        let known = self.recent.range(self.recent.len() - missed.unwrap_or(0) as usize..);
        known.copied().chain(missed.is_none().then_some(Area::EVERYWHERE))
    }
}
