//! The rules once more, as plainly as they can be put.

use std::collections::{HashMap, VecDeque};

use warpweft_nav::glam::{IVec2, ivec2};
use warpweft_nav::{Footing, Moves, NavGrid};

use crate::{Drawn, Mover};

fn under(grid: &Drawn, Mover(_, [width, height]): Mover, tile: IVec2) -> Vec<Footing> {
    let parts = (0..height).flat_map(|y| (0..width).map(move |x| ivec2(x.into(), y.into())));
    parts.map(|part| grid.footing(tile + part)).collect()
}

pub(crate) fn is_passable(grid: &Drawn, mover: Mover, tile: IVec2) -> bool {
    under(grid, mover, tile).iter().all(|ground| ground.is_passable())
}

pub(crate) fn rate(grid: &Drawn, mover: Mover, tile: IVec2) -> f64 {
    let extra = |ground| if let Footing::Costly(extra) = ground { extra } else { 0.0 };
    let worst = under(grid, mover, tile).into_iter().map(extra).fold(0.0, f32::max);
    if is_passable(grid, mover, tile) { 1.0 + f64::from(worst) } else { 1.0 }
}

/// The cost of a step, if it is allowed.
pub(crate) fn step(grid: &Drawn, mover: Mover, from: IVec2, to: IVec2) -> Option<f64> {
    let beside = [ivec2(from.x, to.y), ivec2(to.x, from.y)].map(|it| is_passable(grid, mover, it));
    let is_allowed = match (from.distance_squared(to), mover.0) {
        (1, _) => true,
        (2, Moves::Eight) => beside[0] && beside[1],
        (2, Moves::EightCuttingCorners) => beside[0] || beside[1],
        _ => false,
    };
    let mean = (rate(grid, mover, from) + rate(grid, mover, to)) / 2.0;
    (is_allowed && !under(grid, mover, to).contains(&Footing::Blocked))
        .then(|| mean * (to - from).as_dvec2().length())
}

/// The least cost of each tile that can be reached.
pub(crate) fn costs(grid: &Drawn, mover: Mover, sources: &[IVec2]) -> HashMap<IVec2, f64> {
    let mut costs: HashMap<_, _> = sources.iter().map(|&source| (source, 0.0)).collect();
    let mut changed: VecDeque<_> = sources.iter().copied().collect();
    while let Some(from) = changed.pop_front() {
        for to in (0..9).map(|at| from + ivec2(at % 3, at / 3) - 1) {
            let Some(cost) = step(grid, mover, from, to).map(|cost| cost + costs[&from]) else {
                continue;
            };
            if costs.get(&to).is_none_or(|&known| cost < known - 1e-9) {
                costs.insert(to, cost);
                changed.extend(is_passable(grid, mover, to).then_some(to));
            }
        }
    }
    costs
}
