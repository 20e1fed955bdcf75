//! Requests to change a map's cells.

use serde::{Deserialize, Serialize};
use warpweft_ecs::Inspect;

use crate::Tile;

/// What is put in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Inspect)]
#[non_exhaustive]
pub enum Brush {
    /// A tile, in place of the cell's tile and stamps. [`Tile::EMPTY`] erases them.
    Tile(Tile),
    /// An IntGrid value.
    Value(i32),
    /// What the map itself has there.
    Restore,
}
