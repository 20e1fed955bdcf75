//! Unbounded ground: its height and paint, and the tiles that show it.
//!
//! A [`Ground`] is a pure function of a place, and the [`Terrain`] resource holds a world's. [`Tiles`] keeps
//! a [`Quadtree`] of it around the eye, and [`TerrainModule`] installs and draws them.

pub(crate) mod area;
mod current;
#[cfg(feature = "draw")]
mod draw;
pub(crate) mod ground;
mod module;
mod ray;
mod tiles;

pub use area::Area;
pub use current::{Terrain, TerrainCursor};
#[cfg(feature = "draw")]
pub use draw::TerrainLook;
pub use ground::{Feature, Footpath, Ground, GroundNoise, Heightmap, Mask, Paint, Sample};
pub use module::TerrainModule;
pub use ray::GroundHit;
pub use tiles::{Quadtree, Tile, TileError, TileInstance, TileKey, Tiles, Viewpoint};
