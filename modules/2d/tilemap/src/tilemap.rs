//! A map in a world.

use glam::IVec2;
use serde::{Deserialize, Serialize};
use warpweft_assets::Handle;
use warpweft_ecs::Component;
use warpweft_transform::Transform2d;

use crate::paint::{Patches, Plane};
use crate::{Brush, Map, MapError, Tile, TileLayer};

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
        let painted = self.patches.get(layer, Plane::Tiles, cell).map(Tile::new);
        painted.or_else(|| Some(grid(map, layer)?.tiles().get(cell))).unwrap_or_default()
    }

    /// The IntGrid value in a cell of a layer: what was painted there, or else what `map` has.
    pub fn value(&self, map: &Map, layer: usize, cell: IVec2) -> i32 {
        let painted = self.patches.get(layer, Plane::Values, cell).map(u32::cast_signed);
        painted.or_else(|| Some(grid(map, layer)?.values().get(cell))).unwrap_or_default()
    }

    /// Paints over a cell of the layer of this [index](Map::layer_index). The map need not have loaded,
    /// and paint on a layer that is not a grid has no effect.
    ///
    /// # Errors
    /// [`MapError::TooMuchPaint`], in which case nothing changes.
    pub fn paint(&mut self, layer: usize, cell: IVec2, brush: Brush) -> Result<(), MapError> {
        self.patches.paint(layer, cell, brush)
    }

    /// Each layer and cell that is painted over, and with what, layer by layer.
    pub fn painted(&self) -> impl Iterator<Item = (usize, IVec2, Brush)> {
        self.patches.strokes()
    }

    /// A copy of `map` with what was painted in it.
    pub fn bake(&self, map: &Map) -> Map {
        let (mut baked, mut strokes) = (map.clone(), self.painted().peekable());
        for (index, layer) in baked.layers.iter_mut().enumerate() {
            let mut tiles = Vec::new();
            while let Some((_, cell, brush)) = strokes.next_if(|&(painted, ..)| painted == index) {
                match (layer.as_tiles_mut(), brush) {
                    (Some(_), Brush::Tile(tile)) => tiles.push((cell, tile)),
                    (Some(grid), Brush::Value(value)) => grid.set_value(cell, value),
                    _ => {}
                }
            }
            if let Some(grid) = layer.as_tiles_mut() {
                grid.set_tiles(tiles);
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
        let patches = self.patches.clone();
        Self { map: self.map.clone(), has_spawned: self.has_spawned, patches }
    }

    fn clone_from(&mut self, source: &Self) {
        self.map.clone_from(&source.map);
        self.has_spawned = source.has_spawned;
        self.patches.clone_from(&source.patches);
    }
}
