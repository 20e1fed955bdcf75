//! Which tiles show the ground from a place.

use std::f64::consts::SQRT_2;

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use warpweft_options::options;

use crate::check::{Checked, WORLD, within};
use crate::streaming::{CacheKey, CacheLists};
use crate::terrain::{Area, Ground};

/// A tile is nearby when it would be wanted with ranges this many times as long.
const NEARBY: f64 = 1.15;
/// The longest range, in tiles.
const MOST_RANGE: f64 = 16.0;

/// The name of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TileKey {
    /// The finest is 0.
    pub level: u8,
    /// Its least x, in tiles of its level.
    pub x: i32,
    /// Its least z, in tiles of its level.
    pub z: i32,
}

impl CacheKey for TileKey {
    fn level(&self) -> u8 {
        self.level
    }
}

/// An eye, as the quadtree measures from it.
///
/// Every tile's box is taken to lie at the same depth below the eye. With each tile's own heights, a
/// cliff could put tiles that are two levels apart side by side, and open a crack.
#[options]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewpoint {
    /// Its x and z.
    pub at: DVec2,
    /// How far it is from the ground.
    pub clearance: f64,
}

impl Viewpoint {
    /// Measures the clearance to the ground below an eye, and to cliffs beside it.
    pub fn new(eye: DVec3, ground: &Ground) -> Self {
        let gap = |offset: DVec2| {
            let above = eye.y - f64::from(ground.height(eye.xz() + offset));
            offset.extend(above.max(0.0)).length()
        };
        let sides = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
        let around = [8.0, 32.0, 128.0].into_iter().flat_map(|far| sides.map(|side| side * far));
        Self { at: eye.xz(), clearance: around.map(gap).fold(gap(DVec2::ZERO), f64::min) }
    }

    /// The distance to the nearest point of an area.
    fn distance(&self, area: &Area) -> f64 {
        DVec2::new(area.distance(self.at), self.clearance).length()
    }
}

/// The sizes of an unbounded quadtree. Each level's tiles and range are twice those of the last.
#[options]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quadtree {
    /// From 1 to 16. Six reach 2 km.
    #[default(6)]
    pub levels: u8,
    /// The side of the finest tiles, in metres.
    #[default(16.0)]
    pub tile_size: f64,
    /// How far out the finest tiles are used. It must exceed twice their diagonal.
    #[default(64.0)]
    pub range: f64,
}

impl Quadtree {
    /// The square that a tile covers.
    pub fn area(&self, key: TileKey) -> Area {
        let size = self.tile_size * scale(key.level);
        let min = DVec2::new(key.x.into(), key.z.into()) * size;
        Area { min, max: min + size }
    }

    /// How far the ground is shown.
    pub fn reach(&self) -> f64 {
        self.range * scale(self.levels.saturating_sub(1))
    }

    /// The distances between which a level's vertices morph into the next level.
    ///
    /// It ends at the level's range, where the coarser tiles start. It starts beyond the far corner of
    /// any tile that has split, so that the finer tiles meet vertices that have not moved.
    pub fn morph_span(&self, level: u8) -> [f64; 2] {
        [self.range / 2.0 + self.tile_size * SQRT_2, self.range].map(|end| end * scale(level))
    }

    /// How far a level's vertex has gone from its own height to the coarser level's, from 0 to 1.
    pub fn morph(&self, level: u8, vertex: DVec2, eye: &Viewpoint) -> f64 {
        let [start, end] = self.morph_span(level);
        ((eye.distance(&Area::of([vertex])) - start) / (end - start)).clamp(0.0, 1.0)
    }

    /// Whether a tile should give way to its four children.
    pub(super) fn splits(&self, key: TileKey, eye: &Viewpoint) -> bool {
        self.nearness(key, eye) < 1.0
    }

    /// The distance to a tile over that at which it splits.
    fn nearness(&self, key: TileKey, eye: &Viewpoint) -> f64 {
        match key.level {
            0 => f64::INFINITY,
            level => eye.distance(&self.area(key)) / (self.range * scale(level) / 2.0),
        }
    }

    /// Replaces the lists with those for an eye, whichever way it looks. The drawn tiles are all cached
    /// and never overlap, and they cover all the ground for which a tile is cached.
    ///
    /// The lists stay empty if the sizes are out of range, or the eye is not finite.
    pub fn select(
        &self,
        eye: &Viewpoint,
        is_cached: impl Fn(TileKey) -> bool,
        lists: &mut CacheLists<TileKey>,
    ) {
        [&mut lists.wanted, &mut lists.drawn, &mut lists.nearby].into_iter().for_each(Vec::clear);
        if self.check().is_err() || !eye.at.abs().cmple(DVec2::splat(WORLD)).all() {
            return;
        }
        let (level, reach) = (self.levels - 1, self.reach());
        let around = Area::of([eye.at]).grown(reach * NEARBY);
        let [first, last] = [around.min, around.max]
            .map(|corner| (corner / (self.tile_size * scale(level))).floor().as_ivec2());
        let mut walk = Walk { tree: self, eye, is_cached, lists };
        for z in first.y..=last.y {
            for key in (first.x..=last.x).map(|x| TileKey { level, x, z }) {
                // Height does not count here, so that the ground stays in sight from far above.
                match self.area(key).distance(eye.at) / reach {
                    ..1.0 => _ = walk.cover(key),
                    ..NEARBY => walk.lists.nearby.push(key),
                    _ => {}
                }
            }
        }
    }

    /// No eye wants more tiles than this.
    pub(super) fn most_wanted(&self) -> usize {
        // Wherever an eye is in its tile, the nearest columns are at least 0, 0, 0.5, 1, 1.5... tiles away.
        let gaps = (0..=(2.0 * MOST_RANGE) as u8).map(|nth| f64::from(nth.saturating_sub(1)) / 2.0);
        let within = |tiles: f64| -> usize {
            let row = |z: f64| gaps.clone().filter(|x| x * x + z * z < tiles * tiles).count();
            gaps.clone().map(row).sum()
        };
        let range = self.range / self.tile_size;
        within(range) + 4 * within(range / 2.0) * usize::from(self.levels - 1)
    }

    pub(super) fn check(&self) -> Checked {
        within("levels", self.levels, 1..=16)?;
        within("tile_size", self.tile_size, 1.0..=1024.0)?;
        let twice_the_diagonal = 2.0 * SQRT_2 * self.tile_size;
        let least = (twice_the_diagonal * 100.0).floor() / 100.0 + 0.01;
        within("range", self.range, least..=MOST_RANGE * self.tile_size)
    }
}

struct Walk<'a, F> {
    tree: &'a Quadtree,
    eye: &'a Viewpoint,
    is_cached: F,
    lists: &'a mut CacheLists<TileKey>,
}

impl<F: Fn(TileKey) -> bool> Walk<'_, F> {
    /// Returns whether all of the tile's square is drawn.
    fn cover(&mut self, key: TileKey) -> bool {
        self.lists.wanted.push(key);
        let before = self.lists.drawn.len();
        match self.tree.nearness(key, self.eye) {
            ..1.0 if children(key).map(|child| self.cover(child)) == [true; 4] => return true,
            1.0..NEARBY => self.lists.nearby.extend(children(key)),
            _ => {}
        }
        let is_cached = (self.is_cached)(key);
        if is_cached {
            self.lists.drawn.truncate(before);
            self.lists.drawn.push(key);
        }
        is_cached
    }
}

fn children(TileKey { level, x, z }: TileKey) -> [TileKey; 4] {
    [0, 1, 2, 3].map(|at| TileKey { level: level - 1, x: 2 * x + at % 2, z: 2 * z + at / 2 })
}

fn scale(level: u8) -> f64 {
    f64::from(1_u32 << level.min(31))
}
