//! Choosing each cell's tile by which of its neighbours are of its kind.

mod autotiler;
mod terrain;

pub use autotiler::{Autotiler, Edges, Retiled};
pub use terrain::{Masks, TerrainTiles};
