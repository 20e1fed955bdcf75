//! Where a path should end.

use std::f64::consts::SQRT_2;
use std::fmt;

use glam::IVec2;

use crate::Moves;
use crate::grid::EXTENT;
use crate::steps::{DIAGONAL_EXTRA, UNIT};

/// The tiles on which a path may end. An `IVec2` converts to one.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Goal<'a> {
    /// One tile.
    Tile(IVec2),
    /// Any tile within a radius of this one, from middle to middle in a straight line. 1 takes in
    /// the four neighbours, and 1.5 all eight.
    Within(IVec2, f32),
    /// Any tile of which this is true. The search has no direction, so it spreads evenly.
    Where(&'a dyn Fn(IVec2) -> bool),
}

impl From<IVec2> for Goal<'_> {
    fn from(tile: IVec2) -> Self {
        Self::Tile(tile)
    }
}

impl Goal<'_> {
    #[inline]
    pub(crate) fn contains(&self, tile: IVec2) -> bool {
        match *self {
            Self::Tile(goal) => tile == goal,
            Self::Within(center, radius) => {
                let radius = f64::from(radius.max(0.0));
                tile.as_dvec2().distance_squared(center.as_dvec2()) <= radius * radius
            }
            Self::Where(accepts) => accepts(tile),
        }
    }

    pub(crate) fn aim(&self, moves: Moves) -> Option<Aim> {
        let (center, radius) = match *self {
            Self::Tile(tile) => (tile, 0.0),
            Self::Within(center, radius) => (center, f64::from(radius.max(0.0))),
            Self::Where(_) => return None,
        };
        // The most that steps can be longer than a straight line, rounded up.
        let (diagonal_extra, detour) =
            if moves == Moves::Four { (UNIT, SQRT_2 + 1e-6) } else { (DIAGONAL_EXTRA, 1.0824) };
        Some(Aim { center, diagonal_extra, slack: (radius * detour * UNIT as f64) as u64 })
    }
}

impl fmt::Debug for Goal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tile(tile) => write!(f, "Tile({tile})"),
            Self::Within(center, radius) => write!(f, "Within({center}, {radius})"),
            Self::Where(_) => f.write_str("Where(..)"),
        }
    }
}

/// What guides a search to its goal.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Aim {
    center: IVec2,
    diagonal_extra: u64,
    /// The most that the way from a tile of the goal to its centre can cost on open ground.
    slack: u64,
}

impl Aim {
    /// No path from the tile to the goal costs less.
    #[inline]
    pub(crate) fn remaining(&self, tile: IVec2) -> u64 {
        let apart = |one: i32, other: i32| u64::from(one.abs_diff(other).min(4 * EXTENT));
        let (x, y) = (apart(tile.x, self.center.x), apart(tile.y, self.center.y));
        (x.max(y) * UNIT + x.min(y) * self.diagonal_extra).saturating_sub(self.slack)
    }
}
