//! Keeping a grid up with paint.

use std::collections::BTreeSet;

use glam::{IVec2, Vec2};

use super::build::{Builder, Stack};
use super::grid::Contents;
use super::{CollisionCell, CollisionGrid, CollisionRules, CollisionShape};
use crate::tilemap::Backing;
use crate::{Layout, Map, MapError, Orientation, Tilemap};

impl CollisionGrid {
    /// Applies `rules` again to some cells, as `tilemap` has painted them over `map`. Their shapes are
    /// made anew. It visits every shape, and of the map only those cells and any that their shapes
    /// reached into.
    ///
    /// Paint on a layer with another cell size or offset than the grid's is not followed.
    ///
    /// # Errors
    /// If a cell is outside the grid or a rule names a layer that the map lacks, in which case nothing
    /// changes; or if there come to be too many corners.
    pub fn refresh(
        &mut self,
        tilemap: &Tilemap,
        map: &Map,
        rules: &CollisionRules,
        cells: &[IVec2],
    ) -> Result<(), MapError> {
        let (layers, patches) = (rules.by_layer(map)?, &tilemap.patches);
        let (layout, grid) =
            (Layout { cell_size: self.cell_size().as_uvec2(), ..map.layout }, self.contents_mut());
        if let Some(&cell) = cells.iter().find(|&&cell| grid.index(cell).is_none()) {
            return Err(MapError::Outside(cell));
        }
        let stale = grid.clear(layout.orientation, cells);

        let mut builder = Builder::new(map, layout, grid);
        for (index, rules) in &layers {
            let layer = &map.layers[*index];
            let backing = Backing::of(map, *index).filter(|it| builder.is_aligned(layer, it.own));
            let Some(backing) = backing else { continue };
            let is_int_grid = backing.own.is_int_grid() || patches.has_values(backing.key);
            for cell in stale.iter() {
                let (value, top) = (backing.value(patches, cell), backing.tile(patches, cell));
                let stamps = backing.painted_tile(patches, cell).is_none().then_some(backing.own);
                let stack = Stack { cell, value, top, stamps, is_int_grid };
                if let Some(decided) = stack.decide(map, rules) {
                    builder.add_tile(layer, backing.own, decided)?;
                }
            }
        }

        // New shapes claim all that they reach. Old ones only claim back, so as to undo no `set`.
        grid.claim(layout.orientation, |shape| stale.owns(shape), |_| true);
        let corners = stale.iter().map(|cell| grid.offset + cell.as_vec2() * grid.cell_size);
        let (min, max) = bounds(corners);
        let max = max + grid.cell_size;
        let is_near = |shape: &CollisionShape| {
            let (least, most) = bounds(shape.points.iter().copied());
            (least.cmple(max) & most.cmpge(min)).all()
        };
        grid.claim(layout.orientation, is_near, |cell| stale.contains(cell));
        Ok(())
    }
}

/// Cells that are to be decided again, by row and column.
struct Stale(BTreeSet<(i32, i32)>);

impl Stale {
    fn of<'a>(cells: impl IntoIterator<Item = &'a IVec2>) -> Self {
        Self(cells.into_iter().map(|cell| (cell.y, cell.x)).collect())
    }

    fn iter(&self) -> impl Iterator<Item = IVec2> {
        self.0.iter().map(|&(y, x)| IVec2::new(x, y))
    }

    fn contains(&self, cell: IVec2) -> bool {
        self.0.contains(&(cell.y, cell.x))
    }

    fn owns(&self, shape: &CollisionShape) -> bool {
        shape.cell.is_some_and(|cell| self.contains(cell))
    }
}

impl Contents {
    /// Empties some cells and those that their shapes had claimed, and drops the shapes of them all.
    fn clear(&mut self, orientation: Orientation, cells: &[IVec2]) -> Stale {
        let (asked, mut reached) = (Stale::of(cells), Vec::new());
        for shape in self.shapes.iter().filter(|shape| asked.owns(shape)) {
            self.reach(orientation, shape, |cell| reached.push(cell));
        }
        reached
            .retain(|&it| self.index(it).is_some_and(|at| self.cells[at] == CollisionCell::Shaped));

        let stale = Stale::of(cells.iter().chain(&reached));
        self.shapes.retain(|shape| !stale.owns(shape));
        for cell in stale.iter() {
            if let Some(index) = self.index(cell) {
                self.cells[index] = CollisionCell::Empty;
            }
        }
        stale
    }
}

fn bounds(points: impl Iterator<Item = Vec2>) -> (Vec2, Vec2) {
    points.fold((Vec2::MAX, Vec2::MIN), |(min, max), point| (min.min(point), max.max(point)))
}
