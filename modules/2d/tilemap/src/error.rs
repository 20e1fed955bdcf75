//! What can go wrong with a map in a world.

/// Why a request about a map was refused. A bad file is a
/// [`LoadError`](warpweft_assets::LoadError).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// Too much of one map is painted over.
    #[error("a tilemap has paint in at most {limit} chunks; bake it into a new map")]
    TooMuchPaint {
        /// The most chunks of 32 by 32 cells, counting each layer's tiles and values apart.
        limit: usize,
    },
}
