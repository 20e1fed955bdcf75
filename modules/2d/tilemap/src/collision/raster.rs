//! The cells that a shape reaches into.

use std::ops::Range;

use glam::{Vec2, ivec2};

use super::grid::Contents;
use super::{Cell, CollisionShape};

/// A shape that is drawn by hand may stray this share of a cell into the next, and not claim it.
const SLACK: f32 = 1.0 / 32.0;

/// Marks as shaped each cell that an edge crosses, or whose middle is inside.
pub(super) fn mark(grid: &mut Contents, shape: &CollisionShape) {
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
                grid.raise(ivec2(column, row), Cell::Shaped);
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
            grid.raise(ivec2(column, row), Cell::Shaped);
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
