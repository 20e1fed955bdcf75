//! The cells that a shape reaches into.

use std::ops::Range;

use glam::{IVec2, Vec2, ivec2};

use super::grid::Contents;
use super::{CollisionCell, CollisionShape};
use crate::Orientation;

/// A shape that is drawn by hand may stray this share of a cell into the next, and not claim it.
const SLACK: f32 = 1.0 / 32.0;

impl Contents {
    /// Marks as shaped the cells that some of the shapes reach into, where `is_open` allows.
    pub(super) fn claim(
        &mut self,
        orientation: Orientation,
        picks: impl Fn(&CollisionShape) -> bool,
        is_open: impl Fn(IVec2) -> bool,
    ) {
        let mut cells = std::mem::take(&mut self.cells);
        for shape in self.shapes.iter().filter(|shape| picks(shape)) {
            self.reach(orientation, shape, |cell| {
                if let Some(index) = self.index(cell).filter(|_| is_open(cell)) {
                    cells[index] = cells[index].max(CollisionCell::Shaped);
                }
            });
        }
        self.cells = cells;
    }

    /// Visits the cells that a shape reaches into. Where cells are not rectangles, that is its own.
    pub(super) fn reach(
        &self,
        orientation: Orientation,
        shape: &CollisionShape,
        visit: impl FnMut(IVec2),
    ) {
        match orientation {
            Orientation::Orthogonal => cells(self, shape, visit),
            _ => shape.cell.into_iter().for_each(visit),
        }
    }
}

/// Calls `claim` with each cell of the grid that an edge crosses, or whose middle is inside. It may
/// give one twice.
fn cells(grid: &Contents, shape: &CollisionShape, mut claim: impl FnMut(IVec2)) {
    let in_cells = |&point: &Vec2| (point - grid.offset) / grid.cell_size;
    let points: Vec<_> = shape.points.iter().map(in_cells).collect();
    let edges = points.iter().zip(points.iter().cycle().skip(1));
    let edges = edges.take(points.len() - usize::from(!shape.closed));
    let (origin, end) = (grid.origin, grid.origin.saturating_add_unsigned(grid.size));
    let (columns, rows) = (origin.x..end.x, origin.y..end.y);

    let mut crossings = Vec::new();
    for (&a, &b) in edges {
        let (top, bottom) = (a.y.min(b.y), a.y.max(b.y));
        let x_at = |y: f32| a.x + (y.clamp(top, bottom) - a.y) * (b.x - a.x) / (b.y - a.y);
        for row in entered([top, bottom], &rows) {
            let span = [SLACK, 1.0 - SLACK].map(|part| x_at(row as f32 + part));
            for column in entered(if a.y == b.y { [a.x, b.x] } else { span }, &columns) {
                claim(ivec2(column, row));
            }
            let middle = row as f32 + 0.5;
            if shape.closed && (top..bottom).contains(&middle) {
                crossings.push((row, x_at(middle)));
            }
        }
    }
    crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    for &[(row, left), (_, right)] in crossings.as_chunks().0 {
        for column in within((left - 0.5).ceil()..(right - 0.5).ceil(), &columns) {
            claim(ivec2(column, row));
        }
    }
}

/// The cells along an axis that a span enters by more than the slack.
fn entered([one, other]: [f32; 2], all: &Range<i32>) -> Range<i32> {
    within((one.min(other) + SLACK).floor()..(one.max(other) - SLACK).ceil(), all)
}

fn within(cells: Range<f32>, all: &Range<i32>) -> Range<i32> {
    (cells.start as i32).max(all.start)..(cells.end as i32).min(all.end)
}
