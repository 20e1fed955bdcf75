//! A whole map.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use warpweft_assets::{AssetStatus, Assets};
use warpweft_runtime::math::Rect;

use super::{LayerKind, Layout, MapLayer, MapObject, Picture, Properties, Tile, TileInfo, Tileset};

/// The editor whose file a map came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Editor {
    /// Tiled.
    Tiled,
    /// LDtk.
    Ldtk,
}

/// A Tiled map, an LDtk level, or a map that code has made. It is an asset.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Map {
    /// What made it, unless code did.
    pub editor: Option<Editor>,
    /// Its class.
    pub class: String,
    /// Its grid. For LDtk that is the project's default one, and each layer has its own.
    pub layout: Layout,
    /// Whether it has cells outside the layout's columns and rows.
    pub infinite: bool,
    /// The colour behind it.
    pub background: Option<[u8; 4]>,
    /// Layers with parallax are in their places when this point is in the middle of the view.
    pub parallax_origin: Vec2,
    /// From the bottom up, with each group before its members.
    pub layers: Vec<MapLayer>,
    /// Its properties, or its level's fields.
    pub properties: Properties,
    /// An LDtk level's size in pixels, which need not be whole cells.
    pub(crate) extent: Option<UVec2>,
    /// By their first global ids. The levels of a project share the list.
    pub(crate) tilesets: Arc<Vec<(u32, Arc<Tileset>)>>,
}

/// A tile in its tileset.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FoundTile<'a> {
    /// The tileset.
    pub tileset: &'a Tileset,
    /// The tile's id there.
    pub id: u32,
    /// What is known about it, if anything.
    pub info: Option<&'a TileInfo>,
}

impl Map {
    /// A map with no tilesets and no layers.
    pub fn new(layout: Layout) -> Self {
        Self {
            editor: None,
            class: String::new(),
            layout,
            infinite: false,
            background: None,
            parallax_origin: Vec2::ZERO,
            layers: Vec::new(),
            properties: Properties::default(),
            extent: None,
            tilesets: Arc::default(),
        }
    }

    /// Adds a tileset, and gives its tile of id 0. [`Tile::plus`] gives the others.
    pub fn add_tileset(&mut self, tileset: impl Into<Arc<Tileset>>) -> Tile {
        let next = self.tilesets().last().map_or(Tile::new(1), |(first, it)| first.plus(it.span()));
        Arc::make_mut(&mut self.tilesets).push((next.gid(), tileset.into()));
        next
    }

    /// Adds a layer over the others, and gives its index.
    pub fn add_layer(&mut self, layer: MapLayer) -> usize {
        self.layers.push(layer);
        self.layers.len() - 1
    }

    /// Each tileset, after its tile of id 0.
    pub fn tilesets(&self) -> impl DoubleEndedIterator<Item = (Tile, &Tileset)> {
        self.tilesets.iter().map(|(first, tileset)| (Tile::new(*first), &**tileset))
    }

    /// The tileset that a tile is from, and what that knows about it.
    pub fn tile(&self, tile: Tile) -> Option<FoundTile<'_>> {
        let (first, tileset) = &self.tilesets[self.tileset_index(tile)?];
        let id = tile.gid() - first;
        Some(FoundTile { tileset, id, info: tileset.tiles.get(&id) })
    }

    /// The index of the lowest layer of this name.
    pub fn layer_index(&self, name: &str) -> Option<usize> {
        self.layers.iter().position(|layer| layer.name == name)
    }

    /// The lowest layer of this name.
    pub fn layer(&self, name: &str) -> Option<&MapLayer> {
        self.layers.iter().find(|layer| layer.name == name)
    }

    /// The objects of all layers, from the bottom up.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> {
        self.layers.iter().flat_map(MapLayer::objects)
    }

    /// The object that has this id. It looks through them all.
    pub fn object(&self, id: &str) -> Option<&MapObject> {
        self.objects().find(|object| object.id == id)
    }

    /// What the grid covers, in pixels. For an infinite map that is the blocks of 16 by 16 cells that
    /// have tiles, as in Tiled, and finding them visits every cell.
    pub fn area(&self) -> Rect {
        if let Some(extent) = self.extent {
            return Rect::at(Vec2::ZERO, extent.as_vec2());
        }
        if !self.infinite {
            return self.layout.area();
        }
        let each = self.layers.iter().filter_map(|layer| layer.as_tiles()?.tiles().bounds());
        let blocks = each.map(|[min, max]| [min & !15, max | 15]);
        let all = blocks.reduce(|[a, b], [min, max]| [a.min(min), b.max(max)]);
        self.layout.area_of(all.unwrap_or_default())
    }

    /// The whole pixels that the editor's image export covers. For Tiled that is the
    /// [area](Self::area), widened by the offsets of the layers.
    pub fn export_area(&self) -> Rect {
        let grid = self.layout.exported(self.area());
        let widens = |layer: &&MapLayer| self.extent.is_none() && layer.kind != LayerKind::Group;
        let moved = self.layers.iter().filter(widens).map(|layer| layer.offset);
        let each = moved.map(|offset| Rect::at(grid.min + offset, grid.size()));
        let Rect { min, max } = each.fold(grid, Rect::union);
        Rect { min: min.floor(), max: max.ceil() }
    }

    /// Each image that its tilesets and its image layers name.
    pub fn pictures(&self) -> impl Iterator<Item = &Picture> {
        let of_tiles = self.tilesets().flat_map(|(_, tileset)| {
            tileset.sheet.iter().chain(tileset.tiles.values().flat_map(|info| &info.picture))
        });
        of_tiles.chain(self.layers.iter().filter_map(|layer| match &layer.kind {
            LayerKind::Image(image) => image.picture.as_ref(),
            _ => None,
        }))
    }

    /// Whether each of its images has loaded or has failed, so that it is drawn whole. Asking starts
    /// the loads that have not begun.
    pub fn is_ready(&self, assets: &Assets) -> bool {
        let files = self.pictures().filter(|picture| picture.embedded.is_none());
        files.filter(|picture| assets.status(&picture.image) == AssetStatus::Loading).count() == 0
    }

    pub(crate) fn tileset_index(&self, tile: Tile) -> Option<usize> {
        self.tilesets.partition_point(|(first, _)| *first <= tile.gid()).checked_sub(1)
    }
}
