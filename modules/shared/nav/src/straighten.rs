//! Replacing runs of steps with straight lines.

use glam::IVec2;

use crate::line::{between_ends, line_cost};
use crate::{Footing, Moves};

/// The share by which rounding can make two sums of one cost differ.
const ROUNDING: f64 = 1e-12;

#[derive(Clone, Default)]
pub(crate) struct Straightener {
    /// The cost of the path up to each of its tiles.
    costs: Vec<f64>,
    /// The index of each tile that is kept, and the cost of the line to it.
    corners: Vec<(usize, f64)>,
}

impl Straightener {
    /// Gives the new cost. A path that the grid no longer allows is left alone, and costs infinity.
    pub(crate) fn straighten(
        &mut self,
        underfoot: &impl Fn(IVec2) -> Footing,
        moves: Moves,
        path: &mut Vec<IVec2>,
    ) -> f64 {
        let ground = between_ends(underfoot, path);
        let line = |from: usize, to: usize| line_cost(&ground, moves, [path[from], path[to]]);
        self.costs.clear();
        self.costs.push(0.0);
        for to in 1..path.len() {
            let Some(cost) = line(to - 1, to) else { return f64::INFINITY };
            self.costs.push(self.costs[to - 1] + cost);
        }
        self.reach_ahead(line);
        self.pull_back(line);
        let mut corners = self.corners.iter().map(|&(index, _)| index).peekable();
        let mut indices = 0..;
        path.retain(|_| indices.next().is_some_and(|at| corners.next_if_eq(&at).is_some()));
        self.corners.iter().map(|(_, cost)| cost).sum()
    }

    /// From each corner, goes as far along the path as a line can.
    fn reach_ahead(&mut self, line: impl Fn(usize, usize) -> Option<f64>) {
        self.corners.clear();
        self.corners.push((0, 0.0));
        let mut from = 0;
        while from + 1 < self.costs.len() {
            let walk = |to: usize| self.costs[to] - self.costs[from];
            let corner = furthest((from + 1, walk(from + 1)), self.costs.len(), |to| {
                line(from, to).filter(|&cost| cost <= walk(to) + self.costs[to] * ROUNDING)
            });
            self.corners.push(corner);
            from = corner.0;
        }
    }

    /// That overshoots the walls that the path turns round, so this moves each corner back.
    fn pull_back(&mut self, line: impl Fn(usize, usize) -> Option<f64>) {
        for at in (2..self.corners.len()).rev() {
            let [(before, _), (corner, cost_in), (after, cost_out)] =
                [2, 1, 0].map(|back| self.corners[at - back]);
            let (back, [cost_in, cost_out]) =
                furthest((0, [cost_in, cost_out]), corner - before, |back| {
                    let costs = [line(before, corner - back)?, line(corner - back, after)?];
                    (costs[0] + costs[1] <= cost_in + cost_out).then_some(costs)
                });
            (self.corners[at - 1], self.corners[at]) =
                ((corner - back, cost_in), (after, cost_out));
        }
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
