//! Keeping the tiles around an eye, as plain data for any renderer.

mod quadtree;
mod tile;

use std::fmt;

use glam::DVec3;
use warpweft_ecs::prelude::*;
use warpweft_runtime::Jobs;

pub use quadtree::{Quadtree, TileKey, Viewpoint};
pub use tile::Tile;

use super::{Area, Terrain, TerrainCursor};
use crate::check::{FieldError, within};
use crate::streaming::{Cache, CacheLimits, CacheLists, Held, Loader};
use tile::MakeTile;

/// For how many rounds of jobs after the start, or a leap, everything is asked for at once. The
/// regions arrive within these, and have the tiles made again.
const HURRIED_ROUNDS: u8 = 30;

/// A tile to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileInstance {
    /// Which it is.
    pub key: TileKey,
    /// The square that it covers.
    pub area: Area,
    /// Its place in the cache, and so in an atlas.
    pub slot: u16,
    /// Its least and greatest height.
    pub span: [f32; 2],
    /// How far down to hang a wall from its edges. Beside a stale tile, or one that stands in for its
    /// descendants, edges do not meet, and the wall closes the gap.
    pub skirt: f32,
    /// Whether it is stale or standing in.
    pub makeshift: bool,
}

/// A tile that could not be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("cannot make the level {} tile at {}: {cause}", key.level, area.min)]
#[non_exhaustive]
pub struct TileError {
    /// Which it is.
    pub key: TileKey,
    /// The square that it would cover.
    pub area: Area,
    /// What went wrong.
    pub cause: String,
}

/// The tiles around an eye: what is cached, what is on its way, and what to draw. Once its cache is full
/// it does not allocate.
#[derive(Resource)]
#[resource(left_out)]
pub struct Tiles {
    quadtree: Quadtree,
    limits: CacheLimits,
    cache: Cache<TileKey, Tile>,
    loader: Loader<TileKey, MakeTile>,
    lists: CacheLists<TileKey>,
    seen: TerrainCursor,
    viewpoint: Viewpoint,
    hurried_rounds: u8,
    arrivals: Vec<TileKey>,
    instances: Vec<TileInstance>,
    failures: Vec<TileError>,
}

impl Tiles {
    /// With nothing cached.
    ///
    /// # Errors
    /// If a size is out of range, or the capacity is too small for one view.
    pub fn new(quadtree: Quadtree, limits: CacheLimits) -> Result<Self, FieldError> {
        quadtree.check().map_err(|error| error.under("quadtree"))?;
        within("limits.capacity", limits.capacity, quadtree.most_wanted() as u16..=u16::MAX)?;
        within("limits.at_once", limits.at_once, 1..=u16::MAX)?;
        let capacity = limits.capacity.into();
        let list = || Vec::with_capacity(capacity);
        Ok(Self {
            quadtree,
            limits,
            cache: Cache::new(limits),
            loader: Loader::default(),
            lists: CacheLists { wanted: list(), drawn: list(), nearby: list() },
            seen: TerrainCursor::default(),
            viewpoint: Viewpoint::default(),
            hurried_rounds: HURRIED_ROUNDS,
            arrivals: list(),
            instances: Vec::with_capacity(capacity),
            failures: Vec::new(),
        })
    }

    /// Takes in finished tiles, chooses those to draw, and asks for those that are lacking. Call it once
    /// in each frame. With no engine, it is `Services::begin_frame` that has the jobs hand over their tiles.
    pub fn update(&mut self, terrain: &Terrain, eye: DVec3, jobs: &Jobs) {
        let quadtree = self.quadtree;
        for changed in terrain.changes_since(&mut self.seen) {
            self.cache.invalidate(|key| Tile::sampled(quadtree.area(key)).touches(&changed));
        }
        self.receive();
        self.look_from(Viewpoint::new(eye, terrain.ground()));

        let Self { cache, lists, .. } = self;
        quadtree.select(&self.viewpoint, |key| cache.get(key).is_some(), lists);
        // What is listed is never freed, so what is merely nearby must leave room.
        lists.nearby.truncate(usize::from(self.limits.capacity).saturating_sub(lists.wanted.len()));
        cache.update(lists);
        for &key in cache.requests() {
            self.loader.start(jobs, key, MakeTile::new(terrain.ground(), &quadtree, key));
        }
        self.list_instances();
    }

    fn receive(&mut self) {
        self.arrivals.clear();
        self.failures.clear();
        for (key, result) in self.loader.finished() {
            let cause = match result {
                Ok(Ok(tile)) => {
                    self.cache.succeed(key, tile);
                    self.arrivals.push(key);
                    continue;
                }
                Ok(Err(cause)) => cause,
                Err(error) => error.to_string(),
            };
            if self.cache.fail(key) {
                self.failures.push(TileError { key, area: self.quadtree.area(key), cause });
            }
        }
    }

    fn look_from(&mut self, viewpoint: Viewpoint) {
        if viewpoint.at.distance(self.viewpoint.at) > 4.0 * self.quadtree.range {
            self.hurried_rounds = HURRIED_ROUNDS;
        }
        self.viewpoint = viewpoint;
        let is_hurried = self.hurried_rounds > 0;
        self.hurried_rounds -= u8::from(is_hurried && self.cache.pending() == 0);
        self.cache.set_at_once(if is_hurried { self.limits.capacity } else { self.limits.at_once });
    }

    fn list_instances(&mut self) {
        let Self { quadtree, viewpoint, instances, .. } = self;
        instances.clear();
        instances.extend(self.lists.drawn.iter().filter_map(|&key| {
            let (Held { value, slot, stale, .. }, area) =
                (self.cache.get(key)?, quadtree.area(key));
            // Edges that meet still leave pinholes, where a vertex lies on its neighbour's edge.
            let skirt = (area.max.x - area.min.x) as f32 / Tile::CELLS as f32 / 4.0;
            let makeshift = stale || quadtree.splits(key, viewpoint);
            Some(TileInstance { key, area, slot, span: value.span(), skirt, makeshift })
        }));
        for index in 0..instances.len() {
            let TileInstance { area, span: [low, high], makeshift: true, .. } = instances[index]
            else {
                continue;
            };
            let mut skirt = instances[index].skirt;
            for other in instances.iter_mut().filter(|other| other.area.touches(&area)) {
                other.skirt = other.skirt.max(other.span[1] - low);
                skirt = skirt.max(high - other.span[0]);
            }
            instances[index].skirt = skirt;
        }
        let nearness = |tile: &TileInstance| tile.area.distance(viewpoint.at).to_bits();
        instances.sort_unstable_by_key(|tile| (nearness(tile), tile.key));
    }

    /// The tiles that arrived in the last update. Copy each to its slot before drawing.
    pub fn uploads(&self) -> impl Iterator<Item = Held<'_, TileKey, Tile>> {
        self.arrivals.iter().filter_map(|&key| self.cache.get(key))
    }

    /// The tiles that the last update freed, each with the slot that it had.
    pub fn evictions(&self) -> &[(TileKey, u16)] {
        self.cache.evictions()
    }

    /// The tiles to draw, on every side of the eye, nearest first.
    pub fn instances(&self) -> &[TileInstance] {
        &self.instances
    }

    /// The tiles that the last update gave up on.
    pub fn failures(&self) -> &[TileError] {
        &self.failures
    }

    /// Whether there is ground to draw, and all of it is as fine and as new as it should be.
    pub fn is_complete(&self) -> bool {
        let is_fresh = |&key| self.cache.get(key).is_some_and(|tile| !tile.stale);
        !self.lists.wanted.is_empty() && self.lists.wanted.iter().all(is_fresh)
    }

    /// Every tile that is held, as for filling a new atlas.
    pub fn cache(&self) -> &Cache<TileKey, Tile> {
        &self.cache
    }

    /// The eye of the last update, which every pass must morph by.
    pub fn viewpoint(&self) -> Viewpoint {
        self.viewpoint
    }

    /// Its sizes.
    pub fn quadtree(&self) -> Quadtree {
        self.quadtree
    }

    /// Its limits.
    pub fn limits(&self) -> CacheLimits {
        self.limits
    }
}

impl fmt::Debug for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tiles")
            .field("quadtree", &self.quadtree)
            .field("instances", &self.instances.len())
            .finish_non_exhaustive()
    }
}
