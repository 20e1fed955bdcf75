//! The grid itself.

use std::fmt;
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use warpweft_ecs::{Checksum, Component, Inspect, Resource};
use warpweft_nav::{Footing, NavGrid};

use crate::MapError;

/// What is in one cell, in the order of how much it stops.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Inspect, Serialize, Deserialize,
)]
#[non_exhaustive]
pub enum CollisionCell {
    /// Nothing.
    #[default]
    Empty,
    /// A floor along its top, which stops only what comes from above.
    OneWay,
    /// Some part of one of the grid's [shapes](CollisionGrid::shapes).
    Shaped,
    /// All of it is solid.
    Solid,
}

/// A slope, a tile's collision shape, or an object.
#[derive(Clone, Debug, PartialEq, Inspect, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CollisionShape {
    /// Its corners, in the map's pixels. They may run either way, and need not be convex.
    pub points: Vec<Vec2>,
    /// Whether it is a polygon. Otherwise it is a line through the points.
    pub closed: bool,
    /// Whether it stops only what comes from above.
    pub one_way: bool,
    /// The cell that its tile is in. An object has none.
    pub cell: Option<IVec2>,
}

/// A [`CollisionCell`] for each tile of a rectangle, and the shapes that are not whole cells.
///
/// It is a [`NavGrid`], in which shaped cells and all outside are blocked, and solid ones are opaque.
/// Copies share their memory until one is changed, so a checkpoint of it costs nothing.
#[derive(Component, Resource, Clone, PartialEq)]
pub struct CollisionGrid(Shared);

#[derive(Clone, PartialEq)]
struct Shared(Arc<Contents>);

#[derive(Clone, PartialEq, Inspect, Serialize, Deserialize)]
pub(super) struct Contents {
    pub(super) origin: IVec2,
    pub(super) size: UVec2,
    pub(super) cell_size: Vec2,
    pub(super) offset: Vec2,
    /// The offset of the layers whose cells it has, which stays as it is when the grid is moved.
    pub(super) layer_offset: Vec2,
    pub(super) cells: Vec<CollisionCell>,
    pub(super) shapes: Vec<CollisionShape>,
}

impl Contents {
    const MOST_CELLS: u64 = 1 << 26;

    pub(super) fn new(
        origin: IVec2,
        size: UVec2,
        cell_size: Vec2,
        offset: Vec2,
    ) -> Result<Self, MapError> {
        let (cells, shapes) = Default::default();
        let mut contents =
            Self { origin, size, cell_size, offset, layer_offset: offset, cells, shapes };
        contents.cells.resize(contents.count()?, CollisionCell::Empty);
        Ok(contents)
    }

    /// How many cells it should have, if it may be.
    fn count(&self) -> Result<usize, MapError> {
        let [columns, rows] = self.size.to_array().map(u64::from);
        let fits = columns.max(1) * rows.max(1) <= Self::MOST_CELLS;
        if !fits || self.origin.checked_add_unsigned(self.size).is_none() {
            return Err(MapError::TooLarge { limit: Self::MOST_CELLS, what: "cells" });
        }
        let is_finite =
            [self.cell_size, self.offset, self.layer_offset].iter().all(|it| it.is_finite());
        match is_finite && self.cell_size.min_element() > 0.0 {
            true => Ok((columns * rows) as usize),
            false => Err(MapError::BadCells),
        }
    }

    #[inline]
    pub(super) fn index(&self, cell: IVec2) -> Option<usize> {
        let UVec2 { x, y } = cell.wrapping_sub(self.origin).as_uvec2();
        (x < self.size.x && y < self.size.y).then(|| (y * self.size.x + x) as usize)
    }

    /// Makes a cell stop at least this much.
    pub(super) fn raise(&mut self, cell: IVec2, to: CollisionCell) {
        if let Some(index) = self.index(cell) {
            self.cells[index] = self.cells[index].max(to);
        }
    }

    pub(super) fn into_grid(self) -> CollisionGrid {
        CollisionGrid(Shared(Arc::new(self)))
    }
}

impl CollisionGrid {
    /// Empty cells, from (0, 0).
    ///
    /// # Errors
    /// If there are over 2^26 of them, or they have no size.
    pub fn new(size: UVec2, cell_size: Vec2) -> Result<Self, MapError> {
        Ok(Contents::new(IVec2::ZERO, size, cell_size, Vec2::ZERO)?.into_grid())
    }

    /// Its top left cell. That is (0, 0) unless the map is infinite.
    pub fn origin(&self) -> IVec2 {
        self.0.0.origin
    }

    /// Its columns and rows.
    pub fn size(&self) -> UVec2 {
        self.0.0.size
    }

    /// A cell's width and height, in pixels.
    pub fn cell_size(&self) -> Vec2 {
        self.0.0.cell_size
    }

    /// Where the top left corner of cell (0, 0) is, in the map's pixels.
    pub fn offset(&self) -> Vec2 {
        self.0.0.offset
    }

    /// What is in a cell. Those outside are empty.
    #[inline]
    pub fn cell(&self, cell: IVec2) -> CollisionCell {
        self.inside(cell).unwrap_or_default()
    }

    /// All that collides and is not a whole cell.
    pub fn shapes(&self) -> &[CollisionShape] {
        &self.0.0.shapes
    }

    /// Changes a cell, and drops the shapes of the tiles that were in it.
    ///
    /// # Errors
    /// If the cell is outside the grid.
    pub fn set(&mut self, cell: IVec2, to: CollisionCell) -> Result<(), MapError> {
        let index = self.0.0.index(cell).ok_or(MapError::Outside(cell))?;
        let contents = self.contents_mut();
        contents.cells[index] = to;
        contents.shapes.retain(|shape| shape.cell != Some(cell));
        Ok(())
    }

    /// The same grid for a map whose origin is moved by so many pixels, as a level's is in its world.
    #[must_use]
    pub fn moved_by(mut self, pixels: Vec2) -> Self {
        let contents = self.contents_mut();
        contents.offset += pixels;
        contents.shapes.iter_mut().flat_map(|it| &mut it.points).for_each(|point| *point += pixels);
        self
    }

    pub(super) fn contents_mut(&mut self) -> &mut Contents {
        Arc::make_mut(&mut self.0.0)
    }

    #[inline]
    fn inside(&self, cell: IVec2) -> Option<CollisionCell> {
        Some(self.0.0.cells[self.0.0.index(cell)?])
    }
}

impl NavGrid for CollisionGrid {
    #[inline]
    fn footing(&self, tile: IVec2) -> Footing {
        self.inside(tile).is_some_and(|cell| cell < CollisionCell::Shaped).into()
    }

    fn is_opaque(&self, tile: IVec2) -> bool {
        self.inside(tile).is_none_or(|cell| cell == CollisionCell::Solid)
    }

    fn tile_size(&self) -> Vec2 {
        self.cell_size()
    }

    fn corner(&self) -> Vec2 {
        self.offset()
    }
}

impl Inspect for Shared {
    fn checksum(&self, sum: &mut Checksum) {
        Contents::checksum(&self.0, sum);
    }
}

impl Serialize for CollisionGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Contents::serialize(&self.0.0, serializer)
    }
}

impl<'de> Deserialize<'de> for CollisionGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let contents = Contents::deserialize(deserializer)?;
        match contents.count().map_err(D::Error::custom)? == contents.cells.len() {
            true => Ok(contents.into_grid()),
            false => Err(D::Error::invalid_length(contents.cells.len(), &"a cell for each place")),
        }
    }
}

impl fmt::Debug for CollisionGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CollisionGrid")
            .field("origin", &self.origin())
            .field("size", &self.size())
            .field("shapes", &self.shapes().len())
            .finish_non_exhaustive()
    }
}
