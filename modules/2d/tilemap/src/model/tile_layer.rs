//! Layers that are grids: of tiles, of LDtk's stamps, and of IntGrid values.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::{Cells, Layout, ObjectTile, Tile, locate};

/// A grid with a tile and a whole number for each cell. Tiled's layers have only tiles.
#[derive(Clone, Debug, PartialEq)]
pub struct TileLayer {
    layout: Layout,
    pub(crate) tiles: Cells<Tile>,
    pub(crate) values: Cells<i32>,
    pub(crate) legend: Arc<[ValueInfo]>,
    /// Whether the editor shows the values, having no tiles to show for them.
    pub(crate) shows_values: bool,
    stamps: Vec<Stamp>,
    /// The indices of the stamps in each chunk, by its row and column.
    stamps_by_chunk: BTreeMap<(i32, i32), Vec<u32>>,
}

/// A tile as LDtk places it: at any pixel, over any number of others.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stamp {
    /// The tile and its flips.
    pub tile: Tile,
    /// Its top left corner, in the layer's pixels.
    pub position: Vec2,
    /// The top left corner of its picture on the tileset's sheet. It is past any sheet for a tile
    /// that LDtk has lost.
    pub source: [u32; 2],
    /// The cell that it belongs to, which may be outside the layer.
    pub cell: IVec2,
    /// From 0 to 1.
    pub opacity: f32,
    /// Whether a rule placed it, and not a person.
    pub auto: bool,
}

/// What an IntGrid value means.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ValueInfo {
    /// The value.
    pub value: i32,
    /// Its name, which may be empty.
    pub name: String,
    /// The name of its group, which may be empty.
    pub group: String,
    /// What marks it in the editor.
    pub color: [u8; 4],
    /// The tile that marks it instead.
    pub tile: Option<ObjectTile>,
}

impl TileLayer {
    /// An empty grid, which usually has its map's layout.
    pub fn new(layout: Layout) -> Self {
        let (tiles, values, legend, shows_values, stamps, stamps_by_chunk) = Default::default();
        Self { layout, tiles, values, legend, shows_values, stamps, stamps_by_chunk }
    }

    /// Where its cells are. In LDtk each layer has a cell size of its own.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Its tiles. A cell with stamps has the top one.
    pub fn tiles(&self) -> &Cells<Tile> {
        &self.tiles
    }

    /// Its IntGrid values, where 0 is none.
    pub fn values(&self) -> &Cells<i32> {
        &self.values
    }

    /// What the values mean.
    pub fn legend(&self) -> &[ValueInfo] {
        &self.legend
    }

    /// The value that has this name.
    pub fn value_named(&self, name: &str) -> Option<i32> {
        self.legend.iter().find(|info| info.name == name).map(|info| info.value)
    }

    /// All of an LDtk layer's tiles, from the bottom up.
    pub fn stamps(&self) -> &[Stamp] {
        &self.stamps
    }

    /// Those of one cell, from the bottom up.
    pub fn stamps_at(&self, cell: IVec2) -> impl Iterator<Item = &Stamp> {
        self.stamps_in(locate(cell).0).map(|(_, stamp)| stamp).filter(move |it| it.cell == cell)
    }

    /// Puts a tile in a cell, in place of its tile and its stamps. If it has stamps, that visits all
    /// the layer's, so use [`set_tiles`](Self::set_tiles) for many cells.
    pub fn set_tile(&mut self, cell: IVec2, tile: Tile) {
        if self.stamps_at(cell).next().is_some() {
            self.remove_stamps(|stamped| stamped == cell);
        }
        self.tiles.set(cell, tile.or_empty());
    }

    /// As [`set_tile`](Self::set_tile) for each, with one visit to the stamps.
    pub fn set_tiles(&mut self, tiles: impl IntoIterator<Item = (IVec2, Tile)>) {
        let mut covered = Cells::default();
        for (cell, tile) in tiles {
            self.tiles.set(cell, tile.or_empty());
            covered.set(cell, !self.stamps.is_empty());
        }
        self.remove_stamps(|cell| covered.get(cell));
    }

    /// Sets a cell's value.
    pub fn set_value(&mut self, cell: IVec2, value: i32) {
        self.values.set(cell, value);
    }

    pub(crate) fn is_int_grid(&self) -> bool {
        !self.legend.is_empty() || self.values.iter().next().is_some()
    }

    /// Puts a stamp over the others.
    pub(crate) fn push(&mut self, stamp: Stamp) {
        if self.layout.contains(stamp.cell) {
            self.tiles.set(stamp.cell, stamp.tile);
        }
        self.list(stamp);
    }

    /// A chunk's stamps, with their places in the whole list.
    pub(crate) fn stamps_in(&self, chunk: IVec2) -> impl Iterator<Item = (u32, &Stamp)> {
        let indices = self.stamps_by_chunk.get(&(chunk.y, chunk.x)).into_iter().flatten();
        indices.map(|&index| (index, &self.stamps[index as usize]))
    }

    /// The row and the column of the first chunk that is not before `from` and shows anything.
    #[cfg(feature = "draw")]
    pub(crate) fn seek(&self, from: (i32, i32)) -> Option<(i32, i32)> {
        let stamps = self.stamps_by_chunk.range(from..).next().map(|(&key, _)| key);
        let values = self.values.seek(from).filter(|_| self.shows_values);
        [self.tiles.seek(from), values, stamps].into_iter().flatten().min()
    }

    /// About how many bytes it keeps on the heap.
    pub(crate) fn weight(&self) -> usize {
        self.tiles.weight() + self.values.weight() + 2 * size_of_val(&*self.stamps)
    }

    fn remove_stamps(&mut self, is_covered: impl Fn(IVec2) -> bool) {
        self.stamps_by_chunk.clear();
        for kept in std::mem::take(&mut self.stamps).into_iter().filter(|it| !is_covered(it.cell)) {
            self.list(kept);
        }
    }

    fn list(&mut self, stamp: Stamp) {
        let (IVec2 { x, y }, _) = locate(stamp.cell);
        self.stamps_by_chunk.entry((y, x)).or_default().push(self.stamps.len() as u32);
        self.stamps.push(stamp);
    }
}
