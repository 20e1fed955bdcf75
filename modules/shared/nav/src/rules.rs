//! How a body moves, and how long a search for it may take.

use glam::{IVec2, ivec2};

use crate::{Footing, NavGrid};

/// The steps that a path may take. A diagonal is the square root of 2 long.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "agents", derive(warpweft_ecs::Inspect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Moves {
    /// Across the sides of tiles.
    Four,
    /// Diagonally too, where both tiles beside the step are passable.
    #[default]
    Eight,
    /// Diagonally too, where one of those is. It never squeezes between two walls.
    EightCuttingCorners,
}

/// What a search is for, apart from its start and its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "agents", derive(warpweft_ecs::Inspect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PathRules {
    pub(crate) moves: Moves,
    pub(crate) body: [u8; 2],
    pub(crate) budget: u32,
}

impl Default for PathRules {
    fn default() -> Self {
        Self { moves: Moves::Eight, body: [1, 1], budget: 1 << 18 }
    }
}

impl PathRules {
    /// Sets the steps; [`Moves::Eight`] by default.
    #[must_use]
    pub fn with_moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Sets how many tiles the body covers; at least, and by default, 1 by 1. A larger one is at
    /// the tile under its top left corner, and on the worst ground that it covers.
    #[must_use]
    pub fn with_body(self, width: u8, height: u8) -> Self {
        Self { body: [width.max(1), height.max(1)], ..self }
    }

    /// Sets the most nodes that one call may expand; at least 1, and 262,144 by default.
    #[must_use]
    pub fn with_budget(self, nodes: u32) -> Self {
        Self { budget: nodes.max(1), ..self }
    }

    /// The grid as the body meets it.
    #[inline]
    pub(crate) fn underfoot(self, grid: &(impl NavGrid + ?Sized)) -> impl Fn(IVec2) -> Footing {
        move |tile| match self.body {
            [1, 1] => grid.footing(tile),
            body => worst_under(grid, tile, body),
        }
    }
}

fn worst_under(grid: &(impl NavGrid + ?Sized), tile: IVec2, [width, height]: [u8; 2]) -> Footing {
    let mut worst = Footing::Open;
    for part in (0..height).flat_map(|y| (0..width).map(move |x| ivec2(x.into(), y.into()))) {
        worst = worst.worse(grid.footing(tile.saturating_add(part)));
        if worst == Footing::Blocked {
            break;
        }
    }
    worst
}
