//! The three places, as letters for the ground and lists of what stands on it.

pub(crate) mod indoors;
pub(crate) mod outdoors;

use warpweft::math::{UVec2, ivec2};
use warpweft::tilemap::{Autotiler, Layout, Masks, TerrainTiles, Tile, TileLayer};

use crate::ground::{self, TILE};

/// The classes that have no picture. Each such object has a `name`.
pub(crate) const MARKERS: [&str; 6] = ["door", "arrival", "villager", "foe", "haunt", "sound"];

pub(crate) struct Plan {
    rows: Vec<&'static [u8]>,
    /// From the bottom up: a ground, and the letters under which it lies.
    pub(crate) layers: &'static [(&'static str, &'static str)],
    pub(crate) things: Vec<Thing>,
}

pub(crate) struct Thing {
    pub(crate) class: &'static str,
    pub(crate) at: [i32; 2],
    /// A marker's name.
    pub(crate) detail: Option<&'static str>,
    /// What is written on a prop.
    pub(crate) text: Option<&'static str>,
}

impl Plan {
    fn new(rows: &'static str, layers: &'static [(&'static str, &'static str)]) -> Self {
        Self {
            rows: rows.split_whitespace().map(str::as_bytes).collect(),
            layers,
            things: Vec::new(),
        }
    }

    fn put(&mut self, class: &'static str, places: &[[i32; 2]]) {
        self.things.extend(places.iter().map(|&at| Thing { class, at, detail: None, text: None }));
    }

    fn mark(&mut self, class: &'static str, name: &'static str, at: [i32; 2]) {
        self.things.push(Thing { class, at, detail: Some(name), text: None });
    }

    fn post(&mut self, text: &'static str, at: [i32; 2]) {
        self.things.push(Thing { class: "sign", at, detail: None, text: Some(text) });
    }

    pub(crate) fn size(&self) -> [i32; 2] {
        [self.rows[0].len() as i32, self.rows.len() as i32]
    }

    fn cells(&self) -> impl Iterator<Item = ([i32; 2], char)> {
        let rows = self.rows.iter().zip(0..);
        rows.flat_map(|(row, y)| {
            row.iter().zip(0..).map(move |(&letter, x)| ([x, y], letter.into()))
        })
    }

    /// Each cell's tile in one layer, as its place on the sheet.
    pub(crate) fn tiles(&self, ground: &str, letters: &str) -> impl Iterator<Item = Option<i32>> {
        let tiles = ground::masks().zip(ground::find(ground).1 as u32 + 1..);
        let terrain = tiles.fold(TerrainTiles::new(Masks::Blob), |it, (mask, gid)| {
            it.with_tile(mask, Tile::new(gid), 1.0)
        });
        let size = UVec2::from(self.size().map(|side| side as u32));
        let mut layer = TileLayer::new(Layout::new(size, UVec2::splat(TILE as u32)));
        for ([x, y], _) in self.cells().filter(|&(_, letter)| letters.contains(letter)) {
            layer.set_value(ivec2(x, y), 1);
        }
        Autotiler::default().with_terrain(1, terrain).fill(&mut layer);
        self.cells().map(move |(cell, _)| {
            layer.tiles().get(cell.into()).gid().checked_sub(1).map(|id| id as i32)
        })
    }
}
