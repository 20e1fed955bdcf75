//! Straight lines across tiles, and straightening paths with them.

use std::cmp::Ordering;

use glam::{DVec2, IVec2, ivec2};

use crate::steps::rate;
use crate::{Ground, Moves};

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
    ground: &impl Fn(IVec2) -> Ground,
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
pub(crate) fn between_ends<'a, F: Fn(IVec2) -> Ground>(
    ground: &'a F,
    path: &[IVec2],
) -> impl Fn(IVec2) -> Ground + use<'a, F> {
    let (start, end) = (path.first().copied(), path.last().copied());
    move |tile| match ground(tile) {
        Ground::EndOnly | Ground::Blocked if Some(tile) == start => Ground::Open,
        Ground::EndOnly if Some(tile) == end => Ground::Open,
        ground => ground,
    }
}

#[derive(Clone, Default)]
pub(crate) struct Straightener {
    /// The cost of the path up to each of its tiles.
    costs: Vec<f64>,
}

impl Straightener {
    /// Gives the new cost. A path that the grid no longer allows is left alone, and costs infinity.
    pub(crate) fn straighten(
        &mut self,
        underfoot: &impl Fn(IVec2) -> Ground,
        moves: Moves,
        path: &mut Vec<IVec2>,
    ) -> f64 {
        let ground = &between_ends(underfoot, path);
        self.costs.clear();
        self.costs.push(0.0);
        for (index, &leg) in path.array_windows().enumerate() {
            let Some(cost) = line_cost(ground, moves, leg) else { return f64::INFINITY };
            self.costs.push(self.costs[index] + cost);
        }

        let (mut from, mut kept, mut total) = (0, 1, 0.0);
        while from + 1 < path.len() {
            let walk = |to: usize| self.costs[to] - self.costs[from];
            let (to, cost) = furthest((from + 1, walk(from + 1)), path.len(), |to| {
                let cost = line_cost(ground, moves, [path[from], path[to]])?;
                (cost <= walk(to) + self.costs[to] * 1e-12).then_some(cost)
            });
            path[kept] = path[to];
            (from, kept, total) = (to, kept + 1, total + cost);
        }
        path.truncate(kept);
        total
    }
}

/// An index below `end` that `attempt` accepts, and whose successor it does not. Doubling the stride
/// and then halving it takes a long line in a few attempts.
fn furthest<T>(
    mut best: (usize, T),
    end: usize,
    attempt: impl Fn(usize) -> Option<T>,
) -> (usize, T) {
    let (mut refused, mut stride) = (end, 1);
    while best.0 + 1 < refused {
        let index = match refused == end {
            true => (best.0 + stride).min(end - 1),
            false => best.0.midpoint(refused),
        };
        match attempt(index) {
            Some(found) => (best, stride) = ((index, found), stride * 2),
            None => refused = index,
        }
    }
    best
}
