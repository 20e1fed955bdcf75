//! From editors' files to the model.

mod budget;
mod document;
mod kind;
mod ldtk;
mod neighbors;
mod numbers;
mod session;
mod tiled;

use std::sync::Arc;

use warpweft_assets::{AssetFile, LoadError};

use crate::{Map, Project, Tileset};
use document::{Record, Source};
pub use kind::FileKind;
use session::Session;

impl Map {
    /// Reads a Tiled map, or one level of an LDtk project or a Tiled world. The path names that after
    /// a `?`, by its name or its id; otherwise it is the earliest. This is a loader, which
    /// [`read_with`](warpweft_assets::read_with) runs with no engine.
    ///
    /// # Errors
    /// If the file, or one that it needs, is damaged, missing or past a limit. Images are not read.
    pub fn read(file: &AssetFile) -> Result<Self, LoadError> {
        let wanted = Wanted::One(file.options());
        let mut project = read(file, |kind, root, session| levels(kind, root, wanted, session))?;
        let level = project.levels.pop().ok_or_else(|| match file.options() {
            "" => LoadError::invalid("it has no levels"),
            name => LoadError::invalid(format_args!("it has no level called `{name}`")),
        })?;
        Ok(level.map)
    }
}

impl Project {
    /// Reads an LDtk project or a Tiled world, with all its levels. A lone map is a project of one.
    ///
    /// # Errors
    /// As for [`Map::read`].
    pub fn read(file: &AssetFile) -> Result<Self, LoadError> {
        read(file, |kind, root, session| levels(kind, root, Wanted::All, session))
    }
}

impl Tileset {
    /// Reads a Tiled tileset from a file of its own.
    ///
    /// # Errors
    /// As for [`Map::read`].
    pub fn read(file: &AssetFile) -> Result<Self, LoadError> {
        let shared = read(file, |kind, root, session| {
            kind.expect(FileKind::TiledTileset, root)?;
            tiled::Reader::new(session).tileset(root)
        });
        shared.map(Arc::unwrap_or_clone)
    }
}

/// Which of a file's levels are to be read.
#[derive(Clone, Copy)]
enum Wanted<'a> {
    All,
    /// By its id or its name, or with neither the earliest.
    One(&'a str),
}

impl Wanted<'_> {
    /// Keeps the levels that are wanted. `names` gives a level's id and its name.
    fn retain<T>(self, levels: &mut Vec<T>, names: impl Fn(&T) -> [&str; 2]) {
        let Self::One(wanted) = self else { return };
        let by = |which: usize| levels.iter().position(|level| names(level)[which] == wanted);
        let found = if wanted.is_empty() { Some(0) } else { by(0).or_else(|| by(1)) };
        *levels =
            Vec::from_iter(found.and_then(|index| std::mem::take(levels).into_iter().nth(index)));
    }
}

fn read<T>(
    file: &AssetFile,
    make: impl FnOnce(FileKind, &Record, &Session) -> Result<T, LoadError>,
) -> Result<T, LoadError> {
    let (source, session) = (Source::new(String::new(), None, file.bytes())?, Session::new(file));
    let root = source.root()?;
    let made = make(FileKind::of_root(&root)?, &root, &session);
    if session.is_waiting() { Err(LoadError::NotYet) } else { made }
}

fn levels(
    kind: FileKind,
    root: &Record,
    wanted: Wanted,
    session: &Session,
) -> Result<Project, LoadError> {
    match kind {
        FileKind::LdtkProject => ldtk::project(root, wanted, session),
        FileKind::LdtkLevel => ldtk::lone_level(root, session),
        FileKind::TiledWorld => tiled::Reader::new(session).world(root, wanted),
        _ => {
            kind.expect(FileKind::TiledMap, root)?;
            tiled::Reader::new(session).lone_map(root)
        }
    }
}

/// A file's name, without its folder and its extension.
fn stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
