//! Telling the editors' files apart by what they hold.

use warpweft_assets::LoadError;

use super::{Record, Source};

/// What a file of Tiled's or LDtk's holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// A Tiled map, in XML or JSON.
    TiledMap,
    /// A Tiled tileset.
    TiledTileset,
    /// A Tiled object template.
    TiledTemplate,
    /// A Tiled world.
    TiledWorld,
    /// An LDtk project.
    LdtkProject,
    /// A level that LDtk has saved apart from its project.
    LdtkLevel,
}

impl FileKind {
    /// Goes by the contents, whatever the file is called.
    ///
    /// # Errors
    /// If they are not well-formed XML or JSON, or are from neither editor.
    pub fn of(bytes: &[u8]) -> Result<Self, LoadError> {
        Self::of_root(&Source::new(String::new(), None, bytes)?.root()?)
    }

    pub(super) fn of_root(root: &Record) -> Result<Self, LoadError> {
        let stated = root.get("type").and_then(|kind| kind.text().ok()).unwrap_or_default();
        let has = |name| root.is_json() && root.get(name).is_some();
        Ok(match if root.is_json() { &stated } else { root.tag() } {
            "map" => Self::TiledMap,
            "tileset" => Self::TiledTileset,
            "template" => Self::TiledTemplate,
            "world" if root.is_json() => Self::TiledWorld,
            _ if has("defs") && has("jsonVersion") => Self::LdtkProject,
            _ if has("layerInstances") => Self::LdtkLevel,
            // Tiled has written `type` only since 1.0, and worlds were long written by hand.
            _ if has("layers") && has("tilewidth") => Self::TiledMap,
            _ if has("tilewidth") => Self::TiledTileset,
            _ if has("maps") || has("patterns") => Self::TiledWorld,
            _ => return Err(root.error("this is not a file of Tiled's or of LDtk's")),
        })
    }

    pub(super) fn expect(self, wanted: Self, root: &Record) -> Result<(), LoadError> {
        if self == wanted {
            return Ok(());
        }
        Err(root.error(format_args!("this is {}, and not {}", self.name(), wanted.name())))
    }

    fn name(self) -> &'static str {
        match self {
            Self::TiledMap => "a Tiled map",
            Self::TiledTileset => "a Tiled tileset",
            Self::TiledTemplate => "a Tiled template",
            Self::TiledWorld => "a Tiled world",
            Self::LdtkProject => "an LDtk project",
            Self::LdtkLevel => "an LDtk level",
        }
    }
}
