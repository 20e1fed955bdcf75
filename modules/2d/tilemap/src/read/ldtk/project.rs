//! A project's worlds, and where their levels are.

use std::collections::BTreeMap;

use glam::{IVec2, UVec2};
use warpweft_assets::LoadError;

use super::{Definitions, Reader};
use crate::read::budget::MOST_LEVELS;
use crate::read::{FileKind, Record, Session, Wanted, neighbors, stem};
use crate::{Editor, Level, Map, Neighbor, Project, Side};

const SIDES: [(&str, Side); 11] = [
    ("n", Side::North),
    ("ne", Side::NorthEast),
    ("e", Side::East),
    ("se", Side::SouthEast),
    ("s", Side::South),
    ("sw", Side::SouthWest),
    ("w", Side::West),
    ("nw", Side::NorthWest),
    (">", Side::Above),
    ("<", Side::Below),
    ("o", Side::Overlapping),
];

/// A level as its project lists it. Its layers may be in another file.
struct Entry<'a> {
    record: Record<'a>,
    id: String,
    name: String,
    world: usize,
    position: IVec2,
    size: UVec2,
}

impl<'a> Entry<'a> {
    fn new(record: Record<'a>, world: usize) -> Result<Self, LoadError> {
        Ok(Self {
            // There were no `iid`s until 1.0.
            id: record.or("iid", record.text("uid")?)?,
            name: record.need("identifier")?,
            world,
            position: IVec2::new(record.or("worldX", 0)?, record.or("worldY", 0)?),
            size: UVec2::new(record.need("pxWid")?, record.need("pxHei")?),
            record,
        })
    }

    /// The file that has its layers, unless it has them itself.
    fn external(&self) -> Result<Option<String>, LoadError> {
        if self.record.get("layerInstances").is_some() {
            return Ok(None);
        }
        let named = self.record.opt::<String>("externalRelPath")?.ok_or_else(|| {
            self.record.error("this level has neither `layerInstances` nor `externalRelPath`")
        })?;
        Ok(Some(self.record.resolve(&named)))
    }

    fn level(&self, path: String, map: Map) -> Result<Level, LoadError> {
        let Self { world, position, size, .. } = *self;
        let (id, name, depth) =
            (self.id.clone(), self.name.clone(), self.record.or("worldDepth", 0)?);
        Ok(Level { id, name, path, world, position, size, depth, neighbors: Vec::new(), map })
    }
}

pub(in crate::read) fn project(
    root: &Record,
    wanted: Wanted,
    session: &Session,
) -> Result<Project, LoadError> {
    let (mut entries, mut worlds, mut in_lines) = (Vec::new(), Vec::new(), Vec::new());
    let inner = root.items("worlds")?;
    LoadError::check(inner.len() as u64, MOST_LEVELS, "worlds")?;
    let is_one_world = inner.is_empty() || !root.items("levels")?.is_empty();
    for node in is_one_world.then_some(root.node).into_iter().chain(inner) {
        let world = node.record()?;
        if list(&world, worlds.len(), &mut entries)? {
            in_lines.push(worlds.len());
        }
        worlds.push(world.or("identifier", String::from("World"))?);
    }

    wanted.retain(&mut entries, |entry| [&entry.id, &entry.name]);
    for entry in &entries {
        entry.external()?.map(|name| session.fetch(&name)).transpose()?;
    }
    if session.is_waiting() {
        return Err(LoadError::NotYet);
    }

    let reader = Reader { session, definitions: Definitions::read(root, session)? };
    let mut levels = Vec::new();
    for entry in &entries {
        let map = match entry.external()? {
            Some(name) => {
                let source = session.open(&name)?.ok_or(LoadError::NotYet)?;
                let level = source.root()?;
                FileKind::of_root(&level)?.expect(FileKind::LdtkLevel, &level)?;
                reader.level(&level)?
            }
            None => reader.level(&entry.record)?,
        };
        levels.push(entry.level(format!("{}?{}", session.path(), entry.id), map)?);
    }
    link(&entries, &mut levels)?;
    for world in in_lines {
        neighbors::link(&mut levels, world, &session.budget)?;
    }
    Ok(Project { editor: Editor::Ldtk, worlds, levels })
}

/// Reads a level's own file. Its definitions are in the project, which LDtk names as the folder.
pub(in crate::read) fn lone_level(root: &Record, session: &Session) -> Result<Project, LoadError> {
    let folder = session.path().rsplit('/').nth(1).ok_or_else(|| {
        LoadError::invalid(
            "it is a level whose project is outside the assets folder; load the project",
        )
    })?;
    let source = session.open(&format!("../{folder}.ldtk"))?.ok_or(LoadError::NotYet)?;
    let project = source.root()?;
    FileKind::of_root(&project)?.expect(FileKind::LdtkProject, &project)?;
    let reader = Reader { session, definitions: Definitions::read(&project, session)? };
    let level =
        Entry::new(root.node.record()?, 0)?.level(session.path().into(), reader.level(root)?)?;
    let worlds = vec![stem(folder).into()];
    Ok(Project { editor: Editor::Ldtk, worlds, levels: vec![level] })
}

/// Adds a world's levels, and says whether they are in a line. Those have no positions in the file,
/// and are put end to end.
fn list<'a>(
    world: &Record<'a>,
    index: usize,
    entries: &mut Vec<Entry<'a>>,
) -> Result<bool, LoadError> {
    let along = match world.text("worldLayout")?.as_str() {
        "LinearHorizontal" => Some(UVec2::X),
        "LinearVertical" => Some(UVec2::Y),
        _ => None,
    };
    let (nodes, mut next) = (world.items("levels")?, IVec2::ZERO);
    LoadError::check((entries.len() + nodes.len()) as u64, MOST_LEVELS, "levels")?;
    for node in nodes {
        let mut entry = Entry::new(node.record()?, index)?;
        if let Some(along) = along {
            entry.position = next;
            next = next.saturating_add_unsigned(entry.size * along);
        }
        entries.push(entry);
    }
    Ok(along.is_some())
}

/// Gives the levels the neighbours that the file states.
fn link(entries: &[Entry], levels: &mut [Level]) -> Result<(), LoadError> {
    let by_id = BTreeMap::from_iter(entries.iter().map(|entry| &entry.id).zip(0..));
    for (entry, level) in entries.iter().zip(levels) {
        for node in entry.record.items("__neighbours")? {
            let record = node.record()?;
            let (id, word) =
                (record.or("levelIid", record.text("levelUid")?)?, record.text("dir")?);
            let side = SIDES.iter().find(|(name, _)| *name == word).map(|&(_, side)| side);
            let found = by_id.get(&id).zip(side).map(|(&level, side)| Neighbor { level, side });
            level.neighbors.extend(found);
        }
    }
    Ok(())
}
