//! Reading a file of any format.

use std::path::{Path, PathBuf};

use serde_json::Value;
use warpweft::anim::{Aseprite, SpriteAtlas};
use warpweft::assets::{AssetFile, LoadError, read_from_folder};
use warpweft::audio::Pcm;
use warpweft::character::Model;
use warpweft::tilemap::{FileKind, Map, Project, Tileset};

use crate::{Outcome, disk};

const UNKNOWN: &str =
    "it is not a sound, a PMX or glTF model, or a file from Tiled, LDtk, Aseprite or TexturePacker";

pub(crate) struct Document {
    /// The root of the disk, so that the files that it names may be anywhere.
    pub(crate) root: PathBuf,
    /// From that root.
    pub(crate) path: String,
    pub(crate) contents: Contents,
}

pub(crate) enum Contents {
    Map(Map),
    Levels(Project),
    Tileset(Tileset),
    Sprite(Aseprite),
    Atlas(SpriteAtlas),
    Sound(Pcm),
    Model(Box<Model>),
}

impl Document {
    pub(crate) fn open(file: &Path) -> Outcome<Self> {
        let file = file.canonicalize()?;
        let root = file.ancestors().last().unwrap_or(&file).to_owned();
        let path = file.strip_prefix(&root)?.to_str().filter(|path| !path.contains('?'));
        let path = path.ok_or("its path holds a `?`, or is not Unicode; rename it")?.to_owned();
        let contents = read_from_folder(read, &root, &path)
            .map_err(|error| disk::explain(&root, error.cause))?;
        Ok(Self { root, path, contents })
    }
}

fn read(file: &AssetFile) -> Result<Contents, LoadError> {
    if file.bytes().is_empty() {
        return Err(LoadError::invalid("it is empty"));
    }
    if Aseprite::recognizes(file.bytes()) {
        return Aseprite::read(file).map(Contents::Sprite);
    }
    if Pcm::recognizes(file.bytes()) {
        return Pcm::decode(file.bytes()).map(Contents::Sound);
    }
    let model = || Model::read(file).map(|model| Contents::Model(model.into()));
    if Model::recognizes(file.bytes()) {
        return model();
    }
    match FileKind::of(file.bytes()) {
        Ok(FileKind::TiledMap) => Map::read(file).map(Contents::Map),
        Ok(FileKind::TiledTileset) => Tileset::read(file).map(Contents::Tileset),
        Ok(_) => Project::read(file).map(Contents::Levels),
        Err(cause) => match file.json::<Value>() {
            // A glTF file has `textures` too.
            Ok(root) if root.pointer("/asset/version").is_some() => model(),
            Ok(root) if root.get("frames").or(root.get("textures")).is_some() => {
                SpriteAtlas::read(file).map(Contents::Atlas)
            }
            Err(comment) if file.bytes().starts_with(b"//") => Err(comment),
            // Aseprite's exports are not quite JSON if their user data has line breaks.
            Err(_) if file.bytes().iter().take(8).any(|byte| b"{<".contains(byte)) => {
                SpriteAtlas::read(file).map(Contents::Atlas).map_err(|_| cause)
            }
            _ => Err(LoadError::invalid(UNKNOWN)),
        },
    }
}
