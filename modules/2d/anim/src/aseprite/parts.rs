//! Frames, layers, cels and tilesets.

use std::sync::Arc;

use glam::UVec2;

use crate::{BlendMode, Name, PixelRect, UserData};

/// How an [`Aseprite`](crate::Aseprite) file holds its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColorMode {
    /// Red, green, blue and alpha.
    Rgba,
    /// A value and an alpha.
    Grayscale,
    /// An entry of the frame's palette.
    Indexed,
}

impl ColorMode {
    pub(super) fn bytes(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Grayscale => 2,
            Self::Indexed => 1,
        }
    }
}

/// One moment of an [`Aseprite`](crate::Aseprite) file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AsepriteFrame {
    /// How long it lasts.
    pub milliseconds: u32,
    /// At most one for each layer, in the layers' order.
    pub cels: Vec<Cel>,
    /// Red, green, blue and alpha. Frames share one until it changes.
    pub palette: Arc<[[u8; 4]]>,
}

impl AsepriteFrame {
    /// The cel of a layer, if it has one in this frame.
    pub fn cel(&self, layer: usize) -> Option<&Cel> {
        self.cels.binary_search_by_key(&layer, |cel| cel.layer).ok().map(|at| &self.cels[at])
    }
}

/// A layer or a group of an [`Aseprite`](crate::Aseprite) file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AsepriteLayer {
    /// Two layers may share one.
    pub name: Name,
    /// What it holds.
    pub kind: LayerKind,
    /// The group that it is in.
    pub parent: Option<usize>,
    /// Whether its own eye is open.
    pub visible: bool,
    /// Whether it is the opaque bottom layer.
    pub background: bool,
    /// Whether it is only there to be traced.
    pub reference: bool,
    /// How it mixes with what is under it.
    pub blend_mode: BlendMode,
    /// From 0 to 255.
    pub opacity: u8,
    /// Only newer files have them, and only if asked to.
    pub uuid: Option<[u8; 16]>,
    /// What the artist added.
    pub user_data: UserData,
    pub(super) is_in_hidden_group: bool,
    /// How many members of its group are below it.
    pub(super) rank: usize,
}

impl AsepriteLayer {
    /// Whether an export shows it: it and its groups are visible, and it is no reference.
    pub fn is_shown(&self) -> bool {
        self.visible && !self.is_in_hidden_group && !self.reference
    }
}

/// What an [`AsepriteLayer`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayerKind {
    /// Pixels.
    Image,
    /// Other layers.
    Group,
    /// Tiles, from this one of the file's [tilesets](crate::Aseprite::tilesets).
    Tilemap(usize),
    /// Something newer than this reader, which is not drawn.
    Unknown,
}

/// What one layer shows in one frame.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cel {
    /// Which of the file's [layers](crate::Aseprite::layers) it is on.
    pub layer: usize,
    /// The pixels that it covers, which may lie off the canvas.
    pub area: PixelRect,
    /// From 0 to 255. It multiplies the layer's.
    pub opacity: u8,
    /// How many layers later than its own it is drawn.
    pub z_index: i16,
    /// The frame whose cel it repeats.
    pub linked_to: Option<usize>,
    /// What the artist added. Linked cels share it.
    pub user_data: Option<Arc<UserData>>,
    pub(super) block: usize,
    pub(super) tiles: Option<Tiles>,
}

/// How a tilemap cel's block is read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tiles {
    pub(super) tileset: usize,
    pub(super) columns: usize,
    pub(super) bytes_each: usize,
    pub(super) id_mask: u32,
    /// Left to right, top to bottom, and about the diagonal.
    pub(super) flip_masks: [u32; 3],
}

/// The tiles of an [`Aseprite`](crate::Aseprite) file's tilemap layers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AsepriteTileset {
    /// It is often empty.
    pub name: Name,
    /// A tile's width and height.
    pub tile_size: UVec2,
    /// How many tiles it has, with the empty one.
    pub tile_count: u32,
    /// What the artist added to the set.
    pub user_data: UserData,
    /// What the artist added to each tile. Older files have none.
    pub tile_data: Vec<UserData>,
    pub(super) block: usize,
    /// An empty cell is tile 0, whatever its pixels are. Early files set every bit instead.
    pub(super) first_drawn: u32,
}
