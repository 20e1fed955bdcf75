//! The limits of one load, which count all its files together.

use std::cell::Cell;

use glam::UVec2;
use warpweft_assets::LoadError;

/// The most levels in a project or a world.
pub(super) const MOST_LEVELS: u64 = 4096;
/// The most items in one list, or children of one element. Cells in csv or base64 are not items.
pub(super) const MOST_ITEMS: u64 = 1 << 22;
/// How deep groups, properties and linked files may nest, all together.
const DEEPEST: u64 = 32;
const LONGEST_SIDE: u64 = 1 << 20;
const MOST_CELLS: u64 = 1 << 27;
const MOST_MEMORY: u64 = 512 << 20;
const MOST_TEXT: u64 = 256 << 20;

/// What a load has used.
#[derive(Default)]
pub(super) struct Budget {
    cells: Cell<u64>,
    memory: Cell<u64>,
    text: Cell<u64>,
    depth: Cell<u64>,
}

impl Budget {
    /// Counts the cells that a layer or a chunk says it has, before any is decoded.
    pub(super) fn cells(&self, size: UVec2) -> Result<(), LoadError> {
        LoadError::check(size.max_element().into(), LONGEST_SIDE, "cells along a layer's side")?;
        spend(&self.cells, size.as_u64vec2().element_product(), MOST_CELLS, "cells")
    }

    /// Counts bytes that the result will keep.
    pub(super) fn memory(&self, bytes: usize) -> Result<(), LoadError> {
        spend(&self.memory, bytes as u64, MOST_MEMORY, "bytes or more once it is read")
    }

    /// Counts a linked file, each time that it is parsed.
    pub(super) fn text(&self, bytes: usize) -> Result<(), LoadError> {
        spend(&self.text, bytes as u64, MOST_TEXT, "bytes in the files that it names")
    }

    /// Reads something that is inside something else.
    pub(super) fn nested<T>(
        &self,
        read: impl FnOnce() -> Result<T, LoadError>,
    ) -> Result<T, LoadError> {
        spend(&self.depth, 1, DEEPEST, "groups, properties or files within one another")?;
        let outcome = read();
        self.depth.update(|depth| depth - 1);
        outcome
    }
}

fn spend(used: &Cell<u64>, more: u64, limit: u64, unit: &str) -> Result<(), LoadError> {
    used.update(|used| used.saturating_add(more));
    LoadError::check(used.get(), limit, unit)
}
