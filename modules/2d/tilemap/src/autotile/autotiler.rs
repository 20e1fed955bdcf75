//! Tiling a layer from its values, whole or as it is painted.

use std::collections::BTreeMap;
use std::ops::Deref;

use glam::{IVec2, ivec2};

use super::TerrainTiles;
use crate::paint::Patches;
use crate::tilemap::Backing;
use crate::{Layout, Map, MapError, Tile, TileBrush, TileLayer, Tilemap};

/// In the order of a mask's bits.
const AROUND: [IVec2; 8] = [
    ivec2(0, -1),
    ivec2(1, -1),
    ivec2(1, 0),
    ivec2(1, 1),
    ivec2(0, 1),
    ivec2(-1, 1),
    ivec2(-1, 0),
    ivec2(-1, -1),
];

/// What lies beyond a layer's columns and rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edges {
    /// More of each terrain, so none has a border there.
    #[default]
    Join,
    /// The layer's own cells. They are empty unless the map is infinite, so each terrain ends there.
    Open,
    /// The layer's other side.
    Wrap,
}

/// Picks a layer's tiles from its values, each of which may stand for a [`TerrainTiles`]. Cells of other
/// values keep their tiles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Autotiler {
    terrains: BTreeMap<i32, TerrainTiles>,
    edges: Edges,
    seed: u64,
}

/// The cells whose tiles or values a stroke changed: nine at most.
#[derive(Clone, Copy, Debug, Default)]
pub struct Retiled {
    cells: [IVec2; 9],
    count: usize,
}

impl Deref for Retiled {
    type Target = [IVec2];

    fn deref(&self) -> &[IVec2] {
        &self.cells[..self.count]
    }
}

impl Autotiler {
    /// Makes a value stand for a terrain. 0 is no value, and stands for none.
    #[must_use]
    pub fn with_terrain(mut self, value: i32, terrain: TerrainTiles) -> Self {
        self.terrains.extend((value != 0).then_some((value, terrain)));
        self
    }

    /// Sets what lies beyond the layer; [`Edges::Join`] by default.
    #[must_use]
    pub fn with_edges(self, edges: Edges) -> Self {
        Self { edges, ..self }
    }

    /// Sets what picks among variants, together with a cell's position; 0 by default.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Tiles each cell that has a terrain.
    pub fn fill(&self, layer: &mut TileLayer) {
        let tile = |(cell, _)| Some((cell, self.tile(layer, cell)?));
        let tiles = Vec::from_iter(layer.values().iter().filter_map(tile));
        layer.set_tiles(tiles);
    }

    /// Sets a cell's value, and tiles it and its neighbours again. A cell that loses its terrain
    /// loses its tile.
    pub fn paint(&self, layer: &mut TileLayer, cell: IVec2, value: i32) -> Retiled {
        let Ok(retiled) = self.stroke(layer, cell, value);
        retiled
    }

    /// As [`paint`](Self::paint), over a layer of a map that is in a world. That rolls back, and shows.
    ///
    /// # Errors
    /// As for [`Tilemap::paint`], but that too much paint can leave a stroke half made.
    pub fn paint_over(
        &self,
        tilemap: &mut Tilemap,
        map: &Map,
        layer: usize,
        cell: IVec2,
        value: i32,
    ) -> Result<Retiled, MapError> {
        let backing = Backing::to_paint(map, layer, cell)?;
        self.stroke(&mut Painted { backing, patches: &mut tilemap.patches }, cell, value)
    }

    fn stroke<S: Surface>(&self, on: &mut S, cell: IVec2, value: i32) -> Result<Retiled, S::Error> {
        let center = self.wrapped(on, cell);
        let was = on.value(center);
        let bare = self.terrains.contains_key(&was).then_some(Tile::EMPTY);
        on.put(center, TileBrush::Value(value))?;

        let mut retiled = Retiled::default();
        for offset in AROUND.into_iter().chain([IVec2::ZERO]) {
            let cell = self.wrapped(on, center.wrapping_add(offset));
            let tile = self.tile(on, cell).or(bare.filter(|_| cell == center));
            let tile = tile.filter(|&tile| tile != on.tile(cell));
            if let Some(tile) = tile {
                on.put(cell, TileBrush::Tile(tile))?;
            }
            // A layer that wraps may be so narrow that a cell is its own neighbour.
            if (tile.is_some() || cell == center && value != was) && !retiled.contains(&cell) {
                retiled.cells[retiled.count] = cell;
                retiled.count += 1;
            }
        }
        Ok(retiled)
    }

    fn tile(&self, on: &impl Surface, cell: IVec2) -> Option<Tile> {
        let value = on.value(cell);
        let terrain = self.terrains.get(&value)?;
        let joins = |offset| match self.wrapped(on, cell.wrapping_add(offset)) {
            near if self.edges == Edges::Join && !on.layout().contains(near) => true,
            near => on.value(near) == value || terrain.joins.contains(&on.value(near)),
        };
        let joined = AROUND.into_iter().rev().fold(0, |mask, it| mask << 1 | u8::from(joins(it)));
        Some(terrain.tile(joined, self.roll(cell)))
    }

    fn wrapped(&self, on: &impl Surface, cell: IVec2) -> IVec2 {
        match self.edges {
            Edges::Wrap => cell.rem_euclid(on.layout().size.as_ivec2().max(IVec2::ONE)),
            Edges::Join | Edges::Open => cell,
        }
    }

    /// From 0 to 1. Changing it would change how saved maps look.
    fn roll(&self, cell: IVec2) -> f32 {
        let stir = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let place = u64::from(cell.x.cast_unsigned()) << 32 | u64::from(cell.y.cast_unsigned());
        (stir(stir(stir(place) ^ stir(!self.seed))) >> 40) as f32 / (1 << 24) as f32
    }
}

/// Cells with a value and a tile each.
trait Surface {
    type Error;

    fn layout(&self) -> &Layout;
    fn value(&self, cell: IVec2) -> i32;
    fn tile(&self, cell: IVec2) -> Tile;
    fn put(&mut self, cell: IVec2, brush: TileBrush) -> Result<(), Self::Error>;
}

impl Surface for TileLayer {
    type Error = std::convert::Infallible;

    fn layout(&self) -> &Layout {
        self.layout()
    }

    fn value(&self, cell: IVec2) -> i32 {
        self.values().get(cell)
    }

    fn tile(&self, cell: IVec2) -> Tile {
        self.tiles().get(cell)
    }

    fn put(&mut self, cell: IVec2, brush: TileBrush) -> Result<(), Self::Error> {
        match brush {
            TileBrush::Tile(tile) => self.set_tile(cell, tile),
            TileBrush::Value(value) => self.set_value(cell, value),
            TileBrush::Restore => {}
        }
        Ok(())
    }
}

struct Painted<'a> {
    backing: Backing<'a>,
    patches: &'a mut Patches,
}

impl Surface for Painted<'_> {
    type Error = MapError;

    fn layout(&self) -> &Layout {
        self.backing.own.layout()
    }

    fn value(&self, cell: IVec2) -> i32 {
        self.backing.value(self.patches, cell)
    }

    fn tile(&self, cell: IVec2) -> Tile {
        self.backing.tile(self.patches, cell)
    }

    fn put(&mut self, cell: IVec2, brush: TileBrush) -> Result<(), MapError> {
        self.backing.paint(self.patches, cell, brush)
    }
}
