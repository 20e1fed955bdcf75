//! What a map is, whichever editor made it.

mod cells;
mod layer;
mod layout;
mod map;
mod object;
mod placement;
mod project;
mod properties;
mod tile;
mod tile_layer;
mod tileset;

pub use cells::Cells;
pub(crate) use cells::{CHUNK_CELLS, CHUNK_SIDE, locate};
pub use layer::{BlendMode, ImageLayer, LayerKind, MapLayer, ObjectLayer};
pub use layout::{Layout, Orientation, RenderOrder, Stagger};
pub use map::{Editor, FoundTile, Map};
pub use object::{Fit, MapObject, ObjectShape, ObjectText, ObjectTile};
pub use project::{Level, Neighbor, Project, Side};
pub use properties::{ObjectRef, Properties, Value};
pub use tile::Tile;
pub use tile_layer::{Stamp, TileLayer, ValueInfo};
pub use tileset::{Picture, TileFrame, TileInfo, Tileset, WangColor, WangKind, WangSet};
