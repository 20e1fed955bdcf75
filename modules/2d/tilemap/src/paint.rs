//! The cells that a game has painted over a map.

use std::fmt;

use glam::{IVec2, ivec2};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use warpweft_ecs::{Checksum, Inspect};

use crate::model::{CHUNK_CELLS, CHUNK_SIDE, locate};
use crate::{MapError, MapLayer, Tile};

/// What is put in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Inspect)]
#[non_exhaustive]
pub enum TileBrush {
    /// A tile, in place of the cell's tile and stamps. [`Tile::EMPTY`] erases them.
    Tile(Tile),
    /// An IntGrid value.
    Value(i32),
    /// What the map itself has there.
    Restore,
}

/// What paint knows a layer by, so that it stays there when the map's layers are rearranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Inspect, Serialize, Deserialize)]
pub(crate) struct LayerKey(u64);

impl LayerKey {
    /// FNV-1a of its id, or of its name if it has none. Saves hold it, so it can never change.
    pub(crate) fn of(layer: &MapLayer) -> Self {
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        Self(layer.key().bytes().fold(0xcbf2_9ce4_8422_2325, mix))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Inspect)]
pub(crate) enum Plane {
    Tiles,
    Values,
}

/// A layer, one of its planes, and a chunk's row and column.
type Place = (LayerKey, Plane, i32, i32);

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

    fn strokes(&self) -> impl Iterator<Item = (IVec2, TileBrush)> {
        let (_, plane, y, x) = self.place;
        (0..CHUNK_CELLS as i32).filter_map(move |at| {
            let bits = self.get(at as usize)?;
            let brush = match plane {
                Plane::Tiles => TileBrush::Tile(Tile::new(bits)),
                Plane::Values => TileBrush::Value(bits.cast_signed()),
            };
            Some((ivec2(x, y) * CHUNK_SIDE + ivec2(at % CHUNK_SIDE, at / CHUNK_SIDE), brush))
        })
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

    pub(crate) fn find(&self, layer: LayerKey, plane: Plane, chunk: IVec2) -> Option<&Patch> {
        self.search((layer, plane, chunk.y, chunk.x)).ok().map(|at| &self.0[at])
    }

    /// The row and the column of a layer's first painted chunk that is not before `from`.
    #[cfg(feature = "draw")]
    pub(crate) fn seek(&self, layer: LayerKey, from: (i32, i32)) -> Option<(i32, i32)> {
        let each = [Plane::Tiles, Plane::Values].into_iter().filter_map(|plane| {
            let (Ok(at) | Err(at)) = self.search((layer, plane, from.0, from.1));
            let (own_layer, own_plane, y, x) = self.0.get(at)?.place;
            ((own_layer, own_plane) == (layer, plane)).then_some((y, x))
        });
        each.min()
    }

    pub(crate) fn paint(
        &mut self,
        layer: LayerKey,
        cell: IVec2,
        brush: TileBrush,
    ) -> Result<(), MapError> {
        match brush {
            TileBrush::Tile(tile) => {
                self.set(layer, Plane::Tiles, cell, Some(tile.or_empty().bits()))
            }
            TileBrush::Value(value) => {
                self.set(layer, Plane::Values, cell, Some(value.cast_unsigned()))
            }
            TileBrush::Restore => {
                self.set(layer, Plane::Tiles, cell, None)?;
                self.set(layer, Plane::Values, cell, None)
            }
        }
    }

    pub(crate) fn get(&self, layer: LayerKey, plane: Plane, cell: IVec2) -> Option<u32> {
        let (chunk, index) = locate(cell);
        self.find(layer, plane, chunk)?.get(index)
    }

    pub(crate) fn set(
        &mut self,
        layer: LayerKey,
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

    /// Whether any of a layer's values is painted.
    pub(crate) fn has_values(&self, layer: LayerKey) -> bool {
        let (Ok(at) | Err(at)) = self.search((layer, Plane::Values, i32::MIN, i32::MIN));
        self.0.get(at).is_some_and(|patch| patch.place.0 == layer)
    }

    pub(crate) fn strokes_on(&self, layer: LayerKey) -> impl Iterator<Item = (IVec2, TileBrush)> {
        self.0.iter().filter(move |patch| patch.place.0 == layer).flat_map(Patch::strokes)
    }

    fn strokes(&self) -> impl Iterator<Item = (LayerKey, IVec2, TileBrush)> {
        let each = self.0.iter().map(|patch| (patch.place.0, patch.strokes()));
        each.flat_map(|(layer, all)| all.map(move |(cell, brush)| (layer, cell, brush)))
    }
}

impl Clone for Patches {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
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
        let mut strokes = Vec::<(LayerKey, IVec2, TileBrush)>::deserialize(deserializer)?;
        // In any other order, each new patch would move all the rest.
        strokes.sort_by_key(|&(layer, cell, brush)| {
            let (chunk, _) = locate(cell);
            (layer, matches!(brush, TileBrush::Value(_)), chunk.y, chunk.x)
        });
        let mut patches = Self::default();
        for (layer, cell, brush) in strokes.into_iter().filter(|it| it.2 != TileBrush::Restore) {
            patches.paint(layer, cell, brush).map_err(D::Error::custom)?;
        }
        Ok(patches)
    }
}
