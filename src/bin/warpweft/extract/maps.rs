//! The text in the fields of maps.

use std::fs;
use std::iter::once;
use std::path::Path;

use warpweft::tilemap::{FileKind, Map, Properties, Tileset, Value};

use super::has_extension;
use crate::Outcome;
use crate::document::Contents;

/// Whether a file that is found in a folder should be read. Templates and a project's separate
/// levels are read through what names them.
pub(super) fn is_map(file: &Path) -> bool {
    use FileKind::{LdtkProject, TiledMap, TiledTileset};
    let kind = || FileKind::of(&fs::read(file).ok()?).ok();
    has_extension(file, &["tmx", "tmj", "tsj", "ldtk"])
        || has_extension(file, &["json", "xml", "tsx"])
            && matches!(kind(), Some(TiledMap | TiledTileset | LdtkProject))
}

/// Each text in one of `fields`, after its field's name, in the order of the file.
pub(super) fn texts<'a>(
    contents: &'a Contents,
    fields: &[String],
) -> Outcome<Vec<(&'a str, &'a str)>> {
    let all: Vec<_> = match contents {
        Contents::Map(map) => of_map(map).collect(),
        Contents::Levels(project) => project.levels.iter().flat_map(|it| of_map(&it.map)).collect(),
        Contents::Tileset(tileset) => of_tileset(tileset).collect(),
        _ => return Err("it is neither a Rust file nor a map".into()),
    };
    let mut texts = Vec::new();
    for (name, value) in all.into_iter().flat_map(Properties::iter) {
        gather(name, value, &mut texts);
    }
    texts.retain(|(name, text)| !text.is_empty() && fields.iter().any(|field| field == name));
    Ok(texts)
}

fn of_map(map: &Map) -> impl Iterator<Item = &Properties> {
    once(&map.properties)
        .chain(map.layers.iter().map(|layer| &layer.properties))
        .chain(map.objects().map(|object| &object.properties))
        .chain(map.tilesets().flat_map(|(_, tileset)| of_tileset(tileset)))
}

fn of_tileset(tileset: &Tileset) -> impl Iterator<Item = &Properties> {
    once(&tileset.properties).chain(tileset.tiles.values().map(|tile| &tile.properties))
}

fn gather<'a>(name: &'a str, value: &'a Value, texts: &mut Vec<(&'a str, &'a str)>) {
    match value {
        Value::Text(text) | Value::Enum { value: text, .. } => texts.push((name, text)),
        Value::List(items) => items.iter().for_each(|item| gather(name, item, texts)),
        Value::Class { members, .. } => {
            members.iter().for_each(|(name, member)| gather(name, member, texts));
        }
        _ => {}
    }
}
