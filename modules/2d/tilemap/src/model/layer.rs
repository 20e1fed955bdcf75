//! What all layers have, and the kinds that are not grids.

use glam::{BVec2, Vec2};
use warpweft_runtime::math::Rect;

use super::{MapObject, Picture, Properties, TileLayer};

/// One layer of a map. Its visibility, opacity, tint, offset and parallax take in those of the groups
/// that it is in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapLayer {
    /// Tiled's number as text, or LDtk's `iid`. Saved paint finds the layer by it, or by its name if
    /// this is empty.
    pub id: String,
    /// Its name, which need not be unique.
    pub name: String,
    /// Its class.
    pub class: String,
    /// The index of its group among the map's layers.
    pub parent: Option<usize>,
    /// Whether the editor shows it.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// Multiplies its colours.
    pub tint: [u8; 4],
    /// How it mixes with what is under it.
    pub blend: BlendMode,
    /// Where its pixels start, in the map's.
    pub offset: Vec2,
    /// How fast it scrolls: 0 is fixed to the screen, and 1 to the world.
    pub parallax: Vec2,
    /// How far away parallax makes it look, as a scale about the map's parallax origin.
    pub parallax_scale: f32,
    /// Its properties.
    pub properties: Properties,
    /// What it holds.
    pub kind: LayerKind,
}

/// What a layer holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum LayerKind {
    /// Tiles, stamps or IntGrid values.
    Tiles(TileLayer),
    /// Objects or entities.
    Objects(ObjectLayer),
    /// One image.
    Image(ImageLayer),
    /// Nothing itself. The layers that follow it name it as their parent.
    Group,
}

/// How a layer mixes with what is under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BlendMode {
    /// It covers it.
    #[default]
    Normal,
    /// It adds light.
    Add,
    /// It darkens.
    Multiply,
    /// It lightens.
    Screen,
}

/// Things that are placed freely.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ObjectLayer {
    /// In the file's order.
    pub objects: Vec<MapObject>,
    /// Whether those that are lower are drawn later. Otherwise they are drawn in order.
    pub sorts_by_y: bool,
}

/// An image, whose top left corner is where the layer starts.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImageLayer {
    /// The image, if one has been chosen.
    pub picture: Option<Picture>,
    /// How much it is enlarged.
    pub scale: Vec2,
    /// Along which axes it repeats without end.
    pub repeat: BVec2,
    /// What it is cut to, in the layer's pixels.
    pub clip: Option<Rect>,
}

impl Default for ImageLayer {
    fn default() -> Self {
        Self { picture: None, scale: Vec2::ONE, repeat: BVec2::FALSE, clip: None }
    }
}

impl MapLayer {
    /// A plain, visible layer of a [`TileLayer`], a `Vec` of [`MapObject`]s or a [`Picture`].
    pub fn new(name: impl Into<String>, kind: impl Into<LayerKind>) -> Self {
        Self {
            id: String::new(),
            name: name.into(),
            class: String::new(),
            parent: None,
            visible: true,
            opacity: 1.0,
            tint: [255; 4],
            blend: BlendMode::Normal,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            parallax_scale: 1.0,
            properties: Properties::default(),
            kind: kind.into(),
        }
    }

    /// Its grid, if it is one.
    pub fn as_tiles(&self) -> Option<&TileLayer> {
        if let LayerKind::Tiles(tiles) = &self.kind { Some(tiles) } else { None }
    }

    /// Its grid, for changing.
    pub fn as_tiles_mut(&mut self) -> Option<&mut TileLayer> {
        if let LayerKind::Tiles(tiles) = &mut self.kind { Some(tiles) } else { None }
    }

    /// Its objects. A layer of another kind has none.
    pub fn objects(&self) -> &[MapObject] {
        if let LayerKind::Objects(layer) = &self.kind { &layer.objects } else { &[] }
    }

    /// What tells it from the map's other layers, wherever it lies among them.
    pub(crate) fn key(&self) -> &str {
        if self.id.is_empty() { &self.name } else { &self.id }
    }
}

impl From<TileLayer> for LayerKind {
    fn from(tiles: TileLayer) -> Self {
        Self::Tiles(tiles)
    }
}

impl From<Vec<MapObject>> for LayerKind {
    fn from(objects: Vec<MapObject>) -> Self {
        Self::Objects(ObjectLayer { objects, sorts_by_y: false })
    }
}

impl From<Picture> for LayerKind {
    fn from(picture: Picture) -> Self {
        Self::Image(ImageLayer { picture: Some(picture), ..ImageLayer::default() })
    }
}
