//! A map in a world.

use glam::IVec2;
use serde::{Deserialize, Serialize};
use warpweft_assets::Handle;
use warpweft_ecs::Component;
use warpweft_transform::Transform2d;

use crate::paint::{LayerKey, Patches, Plane};
use crate::{Map, MapError, Tile, TileBrush, TileLayer};

/// Puts a [`Map`] in the world, with the map's origin at the entity's.
///
/// The map itself is an asset that never rolls back. What the game [paints](Self::paint) is kept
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
        Backing::of(map, layer).map_or(Tile::EMPTY, |backing| backing.tile(&self.patches, cell))
    }

    /// The IntGrid value in a cell of a layer: what was painted there, or else what `map` has.
    pub fn value(&self, map: &Map, layer: usize, cell: IVec2) -> i32 {
        Backing::of(map, layer).map_or(0, |backing| backing.value(&self.patches, cell))
    }

    /// Paints over a cell of the layer of this [index](Map::layer_index). What `map` has there
    /// already is no difference, and is not kept.
    ///
    /// # Errors
    /// If that is no tile layer, the cell is off a finite map, or there is too much paint. Nothing
    /// changes then.
    pub fn paint(
        &mut self,
        map: &Map,
        layer: usize,
        cell: IVec2,
        brush: TileBrush,
    ) -> Result<(), MapError> {
        Backing::to_paint(map, layer, cell)?.paint(&mut self.patches, cell, brush)
    }

    /// Each cell of a layer that is painted over, and with what.
    pub fn painted(&self, map: &Map, layer: usize) -> impl Iterator<Item = (IVec2, TileBrush)> {
        Backing::of(map, layer).into_iter().flat_map(|backing| self.patches.strokes_on(backing.key))
    }

    /// A copy of `map` with what was painted in it.
    pub fn bake(&self, map: &Map) -> Map {
        let mut baked = map.clone();
        for (index, layer) in baked.layers.iter_mut().enumerate() {
            let Some(grid) = layer.as_tiles_mut() else { continue };
            let mut tiles = Vec::new();
            for (cell, brush) in self.painted(map, index) {
                match brush {
                    TileBrush::Tile(tile) => tiles.push((cell, tile)),
                    TileBrush::Value(value) => grid.set_value(cell, value),
                    TileBrush::Restore => {}
                }
            }
            grid.set_tiles(tiles);
        }
        baked
    }
}

/// A tile layer of a map, as what lies under paint.
#[derive(Clone, Copy)]
pub(crate) struct Backing<'a> {
    pub(crate) own: &'a TileLayer,
    pub(crate) key: LayerKey,
}

impl<'a> Backing<'a> {
    pub(crate) fn of(map: &'a Map, layer: usize) -> Option<Self> {
        let layer = map.layers.get(layer)?;
        Some(Self { own: layer.as_tiles()?, key: LayerKey::of(layer) })
    }

    /// The layer, if this cell of it can be painted.
    pub(crate) fn to_paint(map: &'a Map, layer: usize, cell: IVec2) -> Result<Self, MapError> {
        let grids = || (0..map.layers.len()).filter(|&at| map.layers[at].as_tiles().is_some());
        let backing = Self::of(map, layer)
            .ok_or_else(|| MapError::NotATileLayer { found: layer, known: grids().collect() })?;
        if grids().any(|other| other != layer && map.layers[other].key() == map.layers[layer].key())
        {
            return Err(MapError::NamedTwice(map.layers[layer].name.clone()));
        }
        match map.infinite || backing.own.layout().contains(cell) {
            true => Ok(backing),
            false => Err(MapError::Outside(cell)),
        }
    }

    pub(crate) fn painted_tile(self, patches: &Patches, cell: IVec2) -> Option<Tile> {
        patches.get(self.key, Plane::Tiles, cell).map(Tile::new)
    }

    pub(crate) fn tile(self, patches: &Patches, cell: IVec2) -> Tile {
        self.painted_tile(patches, cell).unwrap_or_else(|| self.own.tiles().get(cell))
    }

    pub(crate) fn value(self, patches: &Patches, cell: IVec2) -> i32 {
        let painted = patches.get(self.key, Plane::Values, cell).map(u32::cast_signed);
        painted.unwrap_or_else(|| self.own.values().get(cell))
    }

    pub(crate) fn paint(
        self,
        patches: &mut Patches,
        cell: IVec2,
        brush: TileBrush,
    ) -> Result<(), MapError> {
        // Stamps lie anywhere and over one another, so no one tile equals them.
        let is_own = |tile: Tile| {
            tile.or_empty() == self.own.tiles().get(cell)
                && self.own.stamps_at(cell).next().is_none()
        };
        match brush {
            TileBrush::Tile(tile) if is_own(tile) => {
                patches.set(self.key, Plane::Tiles, cell, None)
            }
            TileBrush::Value(value) if value == self.own.values().get(cell) => {
                patches.set(self.key, Plane::Values, cell, None)
            }
            _ => patches.paint(self.key, cell, brush),
        }
    }
}

impl Clone for Tilemap {
    fn clone(&self) -> Self {
        let patches = self.patches.clone();
        Self { map: self.map.clone(), has_spawned: self.has_spawned, patches }
    }

    fn clone_from(&mut self, source: &Self) {
        self.map.clone_from(&source.map);
        self.has_spawned = source.has_spawned;
        self.patches.clone_from(&source.patches);
    }
}
