//! Maps that are laid out beside one another.

use glam::{IVec2, UVec2, Vec2};
use warpweft_assets::{Assets, Handle};
use warpweft_runtime::math::Rect;

use super::{Editor, Map, MapObject, ObjectRef};

/// An LDtk project or a Tiled `.world`: levels, each with its map. It is an asset.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Project {
    /// What made it.
    pub editor: Editor,
    /// The names of its worlds. A Tiled file is one world.
    pub worlds: Vec<String>,
    /// The levels of all its worlds, in the file's order.
    pub levels: Vec<Level>,
}

/// A map, and its place in a world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// What references call it: LDtk's `iid`, or the file's name as a Tiled world has it.
    pub id: String,
    /// LDtk's identifier, or the file's name without its folder and extension.
    pub name: String,
    /// The path at which its map loads by itself.
    pub path: String,
    /// The index of its world.
    pub world: usize,
    /// Where its map's origin is in that world, in pixels.
    pub position: IVec2,
    /// Its width and height.
    pub size: UVec2,
    /// Its storey, in a world that has several.
    pub depth: i32,
    /// The levels that touch it.
    pub neighbors: Vec<Neighbor>,
    /// Its contents.
    pub map: Map,
}

/// A level that touches another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Neighbor {
    /// Its index among the project's levels.
    pub level: usize,
    /// Where it is.
    pub side: Side,
}

/// Where a neighbour is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Side {
    /// Along the top.
    North,
    /// At the top right corner.
    NorthEast,
    /// Along the right.
    East,
    /// At the bottom right corner.
    SouthEast,
    /// Along the bottom.
    South,
    /// At the bottom left corner.
    SouthWest,
    /// Along the left.
    West,
    /// At the top left corner.
    NorthWest,
    /// Overlapping it, at a greater depth.
    Above,
    /// Overlapping it, at a lesser depth.
    Below,
    /// Overlapping it, at the same depth.
    Overlapping,
}

impl Project {
    /// The level that has this id, or else the earliest of this name.
    pub fn level(&self, id_or_name: &str) -> Option<&Level> {
        let by_id = self.levels.iter().find(|level| level.id == id_or_name);
        by_id.or_else(|| self.levels.iter().find(|level| level.name == id_or_name))
    }

    /// The earliest level of a world that holds a point.
    pub fn level_at(&self, world: usize, point: Vec2) -> Option<&Level> {
        self.levels.iter().filter(|level| level.world == world).find(|level| {
            let Rect { min, max } = level.area();
            (point.cmpge(min) & point.cmplt(max)).all()
        })
    }

    /// The object that an LDtk reference names, and its level.
    pub fn object(&self, reference: &ObjectRef) -> Option<(&Level, &MapObject)> {
        let level = self.level(reference.level.as_ref()?)?;
        Some((level, level.map.object(&reference.object)?))
    }
}

impl Level {
    /// What it covers in its world.
    pub fn area(&self) -> Rect {
        Rect::at(self.position.as_vec2(), self.size.as_vec2())
    }

    /// Makes its map an asset under its [path](Self::path), with no file read again. Like one that
    /// was loaded, that is freed when its handles are gone.
    pub fn into_handle(self, assets: &mut Assets) -> Handle<Map> {
        let handle = assets.add(&self.path, self.map);
        assets.release(&handle);
        handle
    }
}
