//! A map in a world, and the cells that the game has painted over it.

use std::fmt;

use glam::{IVec2, ivec2};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use warpweft_assets::Handle;
use warpweft_ecs::{Checksum, Component, Inspect};
use warpweft_transform::Transform2d;

use crate::model::{CHUNK_CELLS, CHUNK_SIDE, locate};
use crate::{Brush, Map, MapError, Tile, TileLayer};

/// Puts a [`Map`] in the world, with the map's origin at the entity's.
///
/// The map itself is an asset that never rolls back. What the game [paints](crate::Paint) is kept
/// here, so checkpoints and snapshots hold the differences alone.
#[derive(Component, Debug, PartialEq, Serialize, Deserialize)]
#[component(requires(Transform2d))]
pub struct Tilemap {
    map: Handle<Map>,
    pub(crate) has_spawned: bool,
    pub(crate) patches: Patches,
}

impl Tilemap {
    /// The map as it is in its file. Its objects are spawned once it has loaded.
    pub fn new(map: Handle<Map>) -> Self {
        Self { map, has_spawned: false, patches: Patches::default() }
    }

    /// The map.
    pub fn map(&self) -> &Handle<Map> {
        &self.map
    }

    /// Whether the map has loaded and its objects have been spawned.
    pub fn has_spawned(&self) -> bool {
        self.has_spawned
    }

    /// The tile in a cell of a layer: what was painted there, or else what `map` has.
    pub fn tile(&self, map: &Map, layer: usize, cell: IVec2) -> Tile {
        let painted = self.patches.get(layer, Plane::Tiles, cell).map(Tile::new);
        painted.or_else(|| Some(grid(map, layer)?.tiles().get(cell))).unwrap_or_default()
    }

    /// The IntGrid value in a cell of a layer: what was painted there, or else what `map` has.
    pub fn value(&self, map: &Map, layer: usize, cell: IVec2) -> i32 {
        let painted = self.patches.get(layer, Plane::Values, cell).map(u32::cast_signed);
        painted.or_else(|| Some(grid(map, layer)?.values().get(cell))).unwrap_or_default()
    }

    /// Each layer and cell that is painted over, and with what.
    pub fn painted(&self) -> impl Iterator<Item = (usize, IVec2, Brush)> {
        self.patches.strokes()
    }

    /// A copy of `map` with what was painted in it.
    pub fn bake(&self, map: &Map) -> Map {
        let mut baked = map.clone();
        for (layer, cell, brush) in self.painted() {
            match (baked.layers.get_mut(layer).and_then(|layer| layer.as_tiles_mut()), brush) {
                (Some(grid), Brush::Tile(tile)) => grid.set_tile(cell, tile),
                (Some(grid), Brush::Value(value)) => grid.set_value(cell, value),
                _ => {}
            }
        }
        baked
    }
}

fn grid(map: &Map, layer: usize) -> Option<&TileLayer> {
    map.layers.get(layer)?.as_tiles()
}

impl Clone for Tilemap {
    fn clone(&self) -> Self {
        let patches = Patches(self.patches.0.clone());
        Self { map: self.map.clone(), has_spawned: self.has_spawned, patches }
    }

    fn clone_from(&mut self, source: &Self) {
        self.map.clone_from(&source.map);
        self.has_spawned = source.has_spawned;
        self.patches.0.clone_from(&source.patches.0);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Inspect)]
pub(crate) enum Plane {
    Tiles,
    Values,
}

/// A layer, one of its planes, and a chunk's row and column.
type Place = (usize, Plane, i32, i32);

/// What is painted in one chunk.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Patch {
    place: Place,
    /// Of the painted cells, in any order. It tells the view what to rebuild even after a rollback,
    /// which a counter could not.
    pub(crate) sum: u64,
    /// A bit for each painted cell, and a word for each row.
    mask: [u32; CHUNK_SIDE as usize],
    bits: [u32; CHUNK_CELLS],
}

impl Patch {
    #[inline]
    pub(crate) fn get(&self, index: usize) -> Option<u32> {
        (self.mask[index / 32] >> (index % 32) & 1 == 1).then(|| self.bits[index])
    }

    pub(crate) fn chunk(&self) -> IVec2 {
        ivec2(self.place.3, self.place.2)
    }

    fn set(&mut self, index: usize, bits: Option<u32>) {
        let hash = |bits: u32| {
            let mut sum = Checksum::default();
            (index, bits).checksum(&mut sum);
            sum.finish()
        };
        self.sum ^= self.get(index).map_or(0, hash) ^ bits.map_or(0, hash);
        self.mask[index / 32] &= !(1 << (index % 32));
        self.mask[index / 32] |= u32::from(bits.is_some()) << (index % 32);
        self.bits[index] = bits.unwrap_or(0);
    }
}

/// In the order of their places. None is blank, so equal paint is equal data.
#[derive(Default, PartialEq)]
pub(crate) struct Patches(Vec<Patch>);

impl Patches {
    /// They then take about 130 MiB.
    const MOST: usize = 32_768;

    pub(crate) fn find(&self, layer: usize, plane: Plane, chunk: IVec2) -> Option<&Patch> {
        self.search((layer, plane, chunk.y, chunk.x)).ok().map(|at| &self.0[at])
    }

    /// Those of one layer.
    #[cfg(feature = "draw")]
    pub(crate) fn of_layer(&self, layer: usize) -> &[Patch] {
        let start = self.0.partition_point(|patch| patch.place.0 < layer);
        &self.0[start..self.0.partition_point(|patch| patch.place.0 <= layer)]
    }

    pub(crate) fn paint(
        &mut self,
        layer: usize,
        cell: IVec2,
        brush: Brush,
    ) -> Result<(), MapError> {
        match brush {
            Brush::Tile(tile) => self.set(layer, Plane::Tiles, cell, Some(tile.bits())),
            Brush::Value(value) => {
                self.set(layer, Plane::Values, cell, Some(value.cast_unsigned()))
            }
            Brush::Restore => {
                self.set(layer, Plane::Tiles, cell, None)?;
                self.set(layer, Plane::Values, cell, None)
            }
        }
    }

    fn get(&self, layer: usize, plane: Plane, cell: IVec2) -> Option<u32> {
        let (chunk, index) = locate(cell);
        self.find(layer, plane, chunk)?.get(index)
    }

    fn set(
        &mut self,
        layer: usize,
        plane: Plane,
        cell: IVec2,
        bits: Option<u32>,
    ) -> Result<(), MapError> {
        let (chunk, index) = locate(cell);
        let place = (layer, plane, chunk.y, chunk.x);
        let at = match self.search(place) {
            Ok(at) => at,
            Err(_) if bits.is_none() => return Ok(()),
            Err(_) if self.0.len() == Self::MOST => {
                return Err(MapError::TooMuchPaint { limit: Self::MOST });
            }
            Err(at) => {
                self.0.insert(at, Patch { place, sum: 0, mask: [0; _], bits: [0; _] });
                at
            }
        };
        self.0[at].set(index, bits);
        if bits.is_none() && self.0[at].mask == [0; _] {
            self.0.remove(at);
        }
        Ok(())
    }

    fn search(&self, place: Place) -> Result<usize, usize> {
        self.0.binary_search_by_key(&place, |patch| patch.place)
    }

    fn strokes(&self) -> impl Iterator<Item = (usize, IVec2, Brush)> {
        self.0.iter().flat_map(|patch| {
            (0..CHUNK_CELLS as i32).filter_map(|at| {
                let (bits, (layer, plane, ..)) = (patch.get(at as usize)?, patch.place);
                let cell = patch.chunk() * CHUNK_SIDE + ivec2(at % CHUNK_SIDE, at / CHUNK_SIDE);
                Some(match plane {
                    Plane::Tiles => (layer, cell, Brush::Tile(Tile::new(bits))),
                    Plane::Values => (layer, cell, Brush::Value(bits.cast_signed())),
                })
            })
        })
    }
}

impl Inspect for Patches {
    fn checksum(&self, sum: &mut Checksum) {
        self.0.len().checksum(sum);
        self.0.iter().for_each(|patch| (patch.place, patch.sum).checksum(sum));
    }
}

impl fmt::Debug for Patches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.strokes()).finish()
    }
}

impl Serialize for Patches {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.strokes().collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Patches {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut strokes = Vec::<(usize, IVec2, Brush)>::deserialize(deserializer)?;
        // In any other order, each new patch would move all the rest.
        strokes.sort_by_key(|&(layer, cell, brush)| {
            let (chunk, _) = locate(cell);
            (layer, matches!(brush, Brush::Value(_)), chunk.y, chunk.x)
        });
        let mut patches = Self::default();
        for (layer, cell, brush) in strokes.into_iter().filter(|it| it.2 != Brush::Restore) {
            patches.paint(layer, cell, brush).map_err(D::Error::custom)?;
        }
        Ok(patches)
    }
}
