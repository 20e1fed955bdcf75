//! Tiled and LDtk maps: reading, collision, autotiling and drawing.
//!
//! Files from both editors become one [`Map`], and several maps a [`Project`]. A [`Tilemap`] puts a
//! map in a world, where [`TilemapModule`] spawns its objects and draws it.
//!
//! | Feature | Adds |
//! |---|---|
//! | `draw`, a default | the view. Without it the crate needs no stage |

#![forbid(unsafe_code)]

mod autotile;
mod collision;
mod error;
mod model;
mod module;
mod paint;
mod read;
mod spawn;
mod tilemap;
#[cfg(feature = "draw")]
mod view;

pub use autotile::{Autotiler, Edges, Masks, Retiled, TerrainTiles};
pub use collision::{CollisionCell, CollisionGrid, CollisionRules, CollisionShape, Fill};
pub use error::MapError;
pub use glam;
pub use model::{
    BlendMode, Cells, Editor, Fit, FoundTile, ImageLayer, LayerKind, Layout, Level, Map, MapLayer,
    MapObject, Neighbor, ObjectLayer, ObjectRef, ObjectShape, ObjectText, ObjectTile, Orientation,
    Picture, Project, Properties, RenderOrder, Side, Stagger, Stamp, Tile, TileFrame, TileInfo,
    TileLayer, Tileset, Value, ValueInfo, WangColor, WangKind, WangSet,
};
pub use module::{TilemapModule, add_codecs};
pub use paint::TileBrush;
pub use read::FileKind;
pub use spawn::{FromMap, Spawn};
pub use tilemap::Tilemap;
#[cfg(feature = "draw")]
pub use view::{MapStats, MapView, ObjectView, ShownObjects};
pub use warpweft_runtime::math::Rect;
