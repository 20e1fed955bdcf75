//! Worlds: maps that are laid out beside one another.

use std::collections::BTreeSet;

use glam::{IVec2, UVec2};
use warpweft_assets::LoadError;

use super::Reader;
use super::pattern::{MOST_PATTERNS, Pattern};
use crate::read::budget::MOST_LEVELS;
use crate::read::{FileKind, Record, Wanted, neighbors, stem};
use crate::{Editor, Level, Map, Project};

/// A map, as a world names it.
pub(super) struct Entry {
    pub(super) file: String,
    pub(super) position: IVec2,
    /// Zero stands for the map's own.
    pub(super) size: UVec2,
}

impl Reader<'_> {
    pub(in crate::read) fn world(
        &mut self,
        root: &Record,
        wanted: Wanted,
    ) -> Result<Project, LoadError> {
        let mut entries = self.entries(root)?;
        wanted.retain(&mut entries, |entry| [&entry.file, stem(&entry.file)]);
        for entry in &entries {
            self.session.fetch(&root.resolve(&entry.file))?;
        }
        if self.session.is_waiting() {
            return Err(LoadError::NotYet);
        }
        let mut levels = Vec::new();
        for entry in entries {
            let name = root.resolve(&entry.file);
            let map = self.linked(&name, FileKind::TiledMap, Self::map)?;
            levels.extend(map.map(|map| level(entry, self.session.path_of(&name), map)));
        }
        neighbors::link(&mut levels, 0, &self.session.budget)?;
        Ok(self.project(levels))
    }

    pub(in crate::read) fn lone_map(&mut self, root: &Record) -> Result<Project, LoadError> {
        let (map, path) = (self.map(root)?, self.session.path());
        let file = path.rsplit('/').next().unwrap_or(path).into();
        let entry = Entry { file, position: IVec2::ZERO, size: UVec2::ZERO };
        Ok(self.project(vec![level(entry, path.into(), map)]))
    }

    fn entries(&self, root: &Record) -> Result<Vec<Entry>, LoadError> {
        let (maps, patterns) = (root.items("maps")?, root.items("patterns")?);
        LoadError::check(maps.len() as u64, MOST_LEVELS, "maps")?;
        LoadError::check(patterns.len() as u64, MOST_PATTERNS, "patterns")?;
        let mut entries = Vec::new();
        for node in maps {
            let entry = node.record()?;
            entries.push(Entry {
                file: entry.need("fileName")?,
                position: IVec2::new(entry.or("x", 0)?, entry.or("y", 0)?),
                size: entry.uvec2(["width", "height"], UVec2::ZERO)?,
            });
        }
        let mut known = BTreeSet::from_iter(entries.iter().map(|entry| entry.file.clone()));
        for node in patterns {
            let found = Pattern::new(&node.record()?)?.search(node, self.session)?;
            entries.extend(found.into_iter().filter(|entry| known.insert(entry.file.clone())));
            LoadError::check(entries.len() as u64, MOST_LEVELS, "maps")?;
        }
        Ok(entries)
    }

    fn project(&self, levels: Vec<Level>) -> Project {
        Project { editor: Editor::Tiled, worlds: vec![stem(self.session.path()).into()], levels }
    }
}

fn level(Entry { file, position, size }: Entry, path: String, map: Map) -> Level {
    let size = match size.min_element() {
        0 => map.layout.area().size().ceil().as_uvec2(),
        _ => size,
    };
    let (name, neighbors) = (stem(&file).into(), Vec::new());
    Level { id: file, name, path, world: 0, position, size, depth: 0, neighbors, map }
}
