//! Font files.

use std::sync::Arc;

use cosmic_text::fontdb::{Database, FaceInfo, Source, Weight};

use crate::StageError;

/// A TrueType or OpenType font, as an asset. Of a collection it is the first, and of a variable font
/// the regular weight. Clones share its bytes.
#[derive(Clone, Debug)]
pub struct Font(pub(super) FaceInfo);

impl Font {
    /// Reads the bytes of a `.ttf`, `.otf` or `.ttc` file.
    ///
    /// # Errors
    /// [`StageError::BadFont`].
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, StageError> {
        let bytes = Arc::new(bytes);
        // The reader takes room for as many fonts as a collection claims to hold.
        if let [b't', b't', b'c', b'f', _, _, _, _, a, b, ..] = (*bytes).as_ref()
            && [*a, *b] != [0, 0]
        {
            return Err(StageError::BadFont);
        }
        let mut fonts = Database::new();
        fonts.load_font_source(Source::Binary(bytes));
        let face = fonts.faces().next().ok_or(StageError::BadFont)?;
        cosmic_text::Font::new(&fonts, face.id, Weight::NORMAL).ok_or(StageError::BadFont)?;
        Ok(Self(face.clone()))
    }
}

/// DejaVu Sans, which has Latin, Greek, Cyrillic, Hebrew, Arabic and many symbols.
impl Default for Font {
    fn default() -> Self {
        Self::from_bytes(dejavu::sans::regular()).expect("the built-in font is whole")
    }
}
