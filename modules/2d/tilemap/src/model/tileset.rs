//! Tiles' pictures, and what is known about each tile.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use warpweft_assets::{Handle, Image};

use super::{MapObject, Properties};

/// An image that a map shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picture {
    /// The image.
    pub image: Handle<Image>,
    /// Its size as the map states it, or zero. Once it has loaded, the view goes by its real size.
    pub size: UVec2,
    /// A colour that stands for transparency.
    pub color_key: Option<[u8; 3]>,
    /// The pixels, where the map's own file holds them. The view adds them under the handle's name.
    pub(crate) embedded: Option<Arc<Image>>,
}

impl Picture {
    /// An image of this size, with no colour key.
    pub fn new(image: Handle<Image>, size: UVec2) -> Self {
        Self { image, size, color_key: None, embedded: None }
    }
}

/// Tiles that are cut from one image, or that have an image each.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tileset {
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// The image that tiles are cut from, row by row. A collection of images has none.
    pub sheet: Option<Picture>,
    /// The size of a tile on the sheet.
    pub tile_size: UVec2,
    /// The pixels around the sheet's tiles.
    pub margin: u32,
    /// The pixels between them.
    pub spacing: u32,
    /// How far its tiles are moved when they are drawn.
    pub offset: Vec2,
    /// Whether its tiles are scaled to the map's cells, and not drawn at their own size.
    pub fills_cell: bool,
    /// Whether a tile that is scaled keeps its proportions.
    pub keeps_aspect: bool,
    /// The pivot of objects that show its tiles. Without one it is the bottom left, or on an
    /// isometric map the middle of the bottom.
    pub object_pivot: Option<Vec2>,
    /// The tiles about which there is something to say, by id. A collection's ids can have gaps.
    pub tiles: BTreeMap<u32, TileInfo>,
    /// Its terrains.
    pub wang_sets: Vec<WangSet>,
    /// Its properties.
    pub properties: Properties,
    /// LDtk's columns and rows, which take in tiles that the sheet's edge cuts short.
    pub(crate) stated_grid: Option<UVec2>,
}

/// What is known about one tile.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileInfo {
    /// Its class.
    pub class: String,
    /// Its own image, in a collection.
    pub picture: Option<Picture>,
    /// The left, top, width and height of its part of that image, unless it has all of it.
    pub region: Option<[u32; 4]>,
    /// Its collision shapes, in pixels from the top left of its picture.
    pub shapes: Vec<MapObject>,
    /// The frames that are shown in its place, in a loop.
    pub animation: Vec<TileFrame>,
    /// Its weight where one of several tiles is picked; 1 by default.
    pub probability: f32,
    /// Its properties. From LDtk, each enumeration tag is true and the custom data is `data`.
    pub properties: Properties,
}

impl Default for TileInfo {
    fn default() -> Self {
        let (class, picture, region, shapes, animation, properties) = Default::default();
        Self { class, picture, region, shapes, animation, probability: 1.0, properties }
    }
}

/// A frame of an animated tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileFrame {
    /// The id of the tile that is shown, in the same tileset.
    pub id: u32,
    /// For how long.
    pub milliseconds: u32,
}

/// Terrains, and the tiles in which they meet.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WangSet {
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Which parts of a tile have terrains.
    pub kind: WangKind,
    /// The terrains, which are numbered from 1.
    pub colors: Vec<WangColor>,
    /// By tile id, the terrain at each side and corner, clockwise from the top side. 0 is none.
    pub tiles: BTreeMap<u32, [u8; 8]>,
    /// Its properties.
    pub properties: Properties,
}

/// Which parts of a tile have terrains.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WangKind {
    /// The corners.
    Corner,
    /// The sides.
    Edge,
    /// Both.
    #[default]
    Mixed,
}

/// A terrain.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WangColor {
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// What marks it in the editor.
    pub color: [u8; 4],
    /// Its weight where one of several is picked.
    pub probability: f32,
    /// Its properties.
    pub properties: Properties,
}

impl Tileset {
    /// Tiles of one size, cut from a sheet with no margin and no spacing.
    pub fn new(name: impl Into<String>, sheet: Picture, tile_size: UVec2) -> Self {
        Self { name: name.into(), sheet: Some(sheet), tile_size, ..Self::default() }
    }

    /// What is known about a tile, for changing.
    pub fn tile_mut(&mut self, id: u32) -> &mut TileInfo {
        self.tiles.entry(id).or_default()
    }

    /// The columns and the rows of its sheet.
    pub fn grid(&self) -> UVec2 {
        self.grid_on(self.sheet.as_ref().map_or(UVec2::ZERO, |sheet| sheet.size))
    }

    /// A tile's image, and its left, top, width and height there.
    pub fn art(&self, id: u32) -> Option<(&Picture, [u32; 4])> {
        let picture = self.picture(id)?;
        Some((picture, self.region_on(id, picture.size)?))
    }

    pub(crate) fn picture(&self, id: u32) -> Option<&Picture> {
        self.sheet.as_ref().or_else(|| self.tiles.get(&id)?.picture.as_ref())
    }

    /// A tile's region, if its image has this size.
    pub(crate) fn region_on(&self, id: u32, image: UVec2) -> Option<[u32; 4]> {
        if self.sheet.is_none() {
            return Some(self.tiles.get(&id)?.region.unwrap_or([0, 0, image.x, image.y]));
        }
        let grid = self.grid_on(image);
        let row = id.checked_div(grid.x).filter(|&row| row < grid.y)?;
        let corner = UVec2::new(id % grid.x, row).saturating_mul(self.pitch());
        let corner = corner.saturating_add(UVec2::splat(self.margin));
        Some([corner.x, corner.y, self.tile_size.x, self.tile_size.y])
    }

    /// The id of the tile whose top left corner is at or before a pixel of the sheet.
    pub(crate) fn id_at(&self, pixel: UVec2) -> u32 {
        let place = pixel.saturating_sub(UVec2::splat(self.margin)) / self.pitch();
        place.y.saturating_mul(self.grid().x).saturating_add(place.x)
    }

    /// How many global ids it takes.
    pub(crate) fn span(&self) -> u32 {
        /// For a sheet whose size is not known until it has loaded.
        const ROOMY: u32 = 1 << 16;
        let on_sheet = match (&self.sheet, self.grid()) {
            (Some(sheet), _) if sheet.size.min_element() == 0 => ROOMY,
            (_, grid) => grid.x.saturating_mul(grid.y),
        };
        on_sheet.max(self.tiles.last_key_value().map_or(1, |(id, _)| id.saturating_add(1)))
    }

    fn grid_on(&self, image: UVec2) -> UVec2 {
        let [margin, spacing] = [self.margin, self.spacing].map(UVec2::splat);
        let whole_tiles = image.saturating_sub(margin).saturating_add(spacing) / self.pitch();
        self.stated_grid.unwrap_or(whole_tiles)
    }

    fn pitch(&self) -> UVec2 {
        self.tile_size.max(UVec2::ONE).saturating_add(UVec2::splat(self.spacing))
    }
}
