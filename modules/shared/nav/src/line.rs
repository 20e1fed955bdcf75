//! Straight lines across tiles.

use std::cmp::Ordering;

use glam::{DVec2, IVec2, ivec2};

use crate::steps::rate;
use crate::{Footing, Moves};

/// Whether a square that slides from one point to another overlaps only tiles that are `clear`. A
/// point is in tiles, with whole numbers at their middles. A side of 1 fills a tile.
pub(crate) fn sweeps(clear: &impl Fn(IVec2) -> bool, [a, b]: [DVec2; 2], side: f64) -> bool {
    let reach = 0.5 + side / 2.0;
    // The tiles whose middles are less than `reach` from a span.
    let near = |one: f64, other: f64| {
        let (low, high) = (one.min(other) - reach, one.max(other) + reach);
        (low + 1.0).floor() as i32..=(high - 1.0).ceil() as i32
    };
    near(a.x, b.x).all(|x| {
        let y_at =
            |x: f64| a.y + (x.clamp(a.x.min(b.x), a.x.max(b.x)) - a.x) * (b.y - a.y) / (b.x - a.x);
        let mut rows = match a.x == b.x {
            true => near(a.y, b.y),
            false => near(y_at(f64::from(x) - reach), y_at(f64::from(x) + reach)),
        };
        rows.all(|y| clear(ivec2(x, y)))
    })
}

/// The cost of going straight from one tile's middle to another's, if a body can.
pub(crate) fn line_cost(
    ground: &impl Fn(IVec2) -> Footing,
    moves: Moves,
    ends @ [from, to]: [IVec2; 2],
) -> Option<f64> {
    let clear = |tile| ground(tile).is_passable();
    if moves != Moves::EightCuttingCorners && !sweeps(&clear, ends.map(|end| end.as_dvec2()), 1.0) {
        return None;
    }
    // Time runs to `2 * x * y`, so that the line meets each side of a tile at a whole time.
    let (step, apart) = ((to - from).signum(), (to - from).abs());
    let [x, y] = apart.max(IVec2::ONE).to_array().map(i64::from);
    let never_or = |apart: i32, time: i64| if apart == 0 { i64::MAX } else { time };
    let (mut next_column, mut next_row) = (never_or(apart.x, y), never_or(apart.y, x));
    let (mut tile, mut entered, mut sum) = (from, 0, 0.0);
    while tile != to {
        let left = next_column.min(next_row);
        sum += rate(ground(tile)) * (left - entered) as f64;
        entered = left;
        let (across, down) = (ivec2(step.x, 0), ivec2(0, step.y));
        let order = next_column.cmp(&next_row);
        if order == Ordering::Equal && !moves.passes([clear(tile + across), clear(tile + down)]) {
            return None;
        }
        if order.is_le() {
            (tile, next_column) = (tile + across, next_column + 2 * y);
        }
        if order.is_ge() {
            (tile, next_row) = (tile + down, next_row + 2 * x);
        }
        if !clear(tile) {
            return None;
        }
    }
    sum += rate(ground(to)) * (2 * x * y - entered) as f64;
    Some(sum / (2 * x * y) as f64 * apart.as_dvec2().length())
}

/// The ground as a path has it, which may start on anything and end on an end-only tile.
pub(crate) fn between_ends<'a, F: Fn(IVec2) -> Footing>(
    ground: &'a F,
    path: &[IVec2],
) -> impl Fn(IVec2) -> Footing + use<'a, F> {
    let (start, end) = (path.first().copied(), path.last().copied());
    move |tile| match ground(tile) {
        Footing::EndOnly | Footing::Blocked if Some(tile) == start => Footing::Open,
        Footing::EndOnly if Some(tile) == end => Footing::Open,
        ground => ground,
    }
}
