//! What can go wrong with a map that has been read.

use glam::IVec2;

/// Why paint or a collision grid was refused. A bad file is a
/// [`LoadError`](warpweft_assets::LoadError).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// A collision rule names a layer that the map lacks.
    #[error("the map has no layer `{found}` to collide with; its layers are {known:?}")]
    UnknownLayer {
        /// The name in the rule.
        found: String,
        /// Those in the map.
        known: Vec<String>,
    },
    /// The map has no layer of this index, or that one is not a grid.
    #[error("the map has no tile layer {found} to paint; its tile layers are {known:?}")]
    NotATileLayer {
        /// The index.
        found: usize,
        /// Those that can be painted.
        known: Vec<usize>,
    },
    /// Paint on the layer of this name could not be told from that on another.
    #[error("tile layer `{0}` shares its id, or its name with no id; give each layer its own")]
    NamedTwice(String),
    /// The cell is off a finite map, or off a collision grid.
    #[error("cell {0} is outside the grid; keep to its columns and rows")]
    Outside(IVec2),
    /// Too much of one map is painted over.
    #[error("a tilemap has paint in at most {limit} chunks; bake it into a new map")]
    TooMuchPaint {
        /// The most chunks of 32 by 32 cells, counting each layer's tiles and values apart.
        limit: usize,
    },
    /// A collision grid is past a stated limit.
    #[error("a collision grid has at most {limit} {what}; split the map")]
    TooLarge {
        /// What was counted.
        what: &'static str,
        /// How many it may have.
        limit: u64,
    },
    /// A collision grid's cells have no size, or it is at no place.
    #[error("a collision grid needs a cell size above zero, and a finite offset")]
    BadCells,
}
