//! Tiled and LDtk maps: reading, collision, autotiling and drawing.

#![forbid(unsafe_code)]

mod error;
mod model;
mod paint;
mod tilemap;

pub use error::MapError;
pub use model::{
    Area, BlendMode, Cells, Editor, Fit, FoundTile, ImageLayer, LayerKind, Layout, Level, Map,
    MapLayer, MapObject, Neighbour, ObjectLayer, ObjectRef, ObjectShape, ObjectText, ObjectTile,
    Orientation, Picture, Project, Properties, RenderOrder, Side, Stagger, Stamp, Tile, TileFrame,
    TileInfo, TileLayer, Tileset, Value, ValueInfo, WangColor, WangKind, WangSet,
};
pub use paint::Brush;
pub use tilemap::Tilemap;
