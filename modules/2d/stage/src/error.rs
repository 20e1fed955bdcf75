//! What can go wrong.

/// Why the stage refused something, or could not draw it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StageError {
    /// A rectangle has no area, or is larger than an atlas's page.
    #[error(
        "{} by {} does not fit a page of {} by {} with its padding; give sides from 1 up to the page's",
        size[0], size[1], page[0], page[1]
    )]
    DoesNotFit {
        /// What was asked for.
        size: [u32; 2],
        /// The size of a page.
        page: [u32; 2],
    },
    /// Every page of an atlas is taken.
    #[error("all {limit} pages of the atlas are full; remove something, or allow more pages")]
    AtlasFull {
        /// How many it may have.
        limit: usize,
    },
    /// Points that make no polygon.
    #[error("these points make no polygon: {0}")]
    BadPolygon(&'static str),
    /// Bytes that are no font.
    #[error("it is not a TrueType or OpenType font, or is damaged; use a .ttf, .otf or .ttc file")]
    BadFont,
    /// A bitmap font that cannot be baked.
    #[error("the bitmap font cannot be baked: {0}")]
    CannotBake(String),
    /// The GPU refused something. What needed it is not drawn.
    #[error("{what} cannot be drawn: {cause}")]
    Refused {
        /// The image or the shader.
        what: String,
        /// The reason, with its remedy.
        cause: String,
    },
}
