//! The cheapest path from a tile to a goal.

use std::fmt;

use glam::IVec2;

use crate::frontier::{Arrival, Frontier};
use crate::goal::Aim;
use crate::jumps::{Landing, jump};
use crate::steps::{in_tiles, rate};
use crate::straighten::Straightener;
use crate::{Footing, Goal, NavGrid, PathRules};

/// How a search stands, or why an agent has stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "agents", derive(warpweft_ecs::Inspect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[must_use]
pub enum PathOutcome {
    /// [`PathFinder::path`] has a path to the goal, and none is cheaper. An agent has arrived.
    Reached,
    /// There is no path.
    #[default]
    Unreachable,
    /// It does not know yet. [`PathFinder::resume`] goes on, and an agent gives up.
    OutOfBudget,
}

/// Finds paths, one at a time. It keeps its memory, so once warm it allocates nothing.
///
/// It takes all ground for even, which lets it jump. If the path that it finds then crosses no costly
/// tile, none is cheaper. Otherwise it searches again, by A* a step at a time.
#[derive(Clone, Default)]
pub struct PathFinder {
    frontier: Frontier,
    rules: PathRules,
    start: IVec2,
    aim: Option<Aim>,
    jumps: bool,
    outcome: PathOutcome,
    expanded: u64,
    path: Vec<IVec2>,
    cost: f64,
    straightener: Straightener,
}

impl PathFinder {
    /// One that has found nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts a new search. The start may be on any ground.
    pub fn find<'a>(
        &mut self,
        grid: &(impl NavGrid + ?Sized),
        rules: PathRules,
        start: IVec2,
        goal: impl Into<Goal<'a>>,
    ) -> PathOutcome {
        let goal = goal.into();
        (self.rules, self.start, self.aim) = (rules, start, goal.aim(rules.moves));
        (self.expanded, self.cost) = (0, 0.0);
        self.path.clear();
        self.begin(true);
        let ground = rules.underfoot(grid);
        self.outcome = match goal {
            Goal::Tile(end) if end != start && ground(end) == Footing::Blocked => {
                PathOutcome::Unreachable
            }
            _ => self.run(&ground, goal),
        };
        self.outcome
    }

    /// Goes on, with a fresh budget, from [`PathOutcome::OutOfBudget`]; any other outcome stands. The grid
    /// and a goal's predicate should be as they were. For another tile or radius it starts again.
    pub fn resume<'a>(
        &mut self,
        grid: &(impl NavGrid + ?Sized),
        goal: impl Into<Goal<'a>>,
    ) -> PathOutcome {
        let goal = goal.into();
        if goal.aim(self.rules.moves) != self.aim {
            return self.find(grid, self.rules, self.start, goal);
        }
        if self.outcome == PathOutcome::OutOfBudget {
            self.outcome = self.run(&self.rules.underfoot(grid), goal);
        }
        self.outcome
    }

    /// Each tile of the path that was found, with its start and its end. Otherwise it is empty.
    pub fn path(&self) -> &[IVec2] {
        &self.path
    }

    /// The path's cost: its length in tiles, with each part weighted by the ground that it is on.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// How many nodes this search has expanded.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// Drops the tiles that the body can pass by in a straight line, at any angle, for no more cost.
    /// The path keeps its ends and its corners.
    pub fn straighten(&mut self, grid: &(impl NavGrid + ?Sized)) {
        let ground = self.rules.underfoot(grid);
        let cost = self.straightener.straighten(&ground, self.rules.moves, &mut self.path);
        // Rounding must not show as a rise.
        self.cost = self.cost.min(cost);
    }

    fn begin(&mut self, jumps: bool) {
        self.jumps = jumps;
        self.frontier.clear();
        self.frontier.offer(self.start, Arrival::start(self.rules.moves.headings()), || 0);
    }

    fn run(&mut self, underfoot: &impl Fn(IVec2) -> Footing, goal: Goal) -> PathOutcome {
        let ground = |tile| match underfoot(tile) {
            Footing::EndOnly => goal.contains(tile).into(),
            ground => ground,
        };
        for _ in 0..self.rules.budget {
            let Some((tile, arrival)) = self.frontier.pop() else { break };
            self.expanded += 1;
            if !goal.contains(tile) {
                self.expand(&ground, &goal, tile, arrival);
                continue;
            }
            self.frontier.trace(tile, &mut self.path);
            if !self.jumps || self.path.iter().all(|&tile| rate(ground(tile)) == 1.0) {
                self.cost = in_tiles(arrival.cost);
                return PathOutcome::Reached;
            }
            self.path.clear();
            self.begin(false);
        }
        self.frontier.peek().map_or(PathOutcome::Unreachable, |_| PathOutcome::OutOfBudget)
    }

    #[inline]
    fn expand(
        &mut self,
        ground: &impl Fn(IVec2) -> Footing,
        goal: &Goal,
        tile: IVec2,
        at: Arrival,
    ) {
        let (moves, aim) = (self.rules.moves, self.aim);
        let mut offer = |way: Arrival| {
            let next = tile + way.heading.offset() * i32::from(way.steps);
            self.frontier.offer(next, way, || aim.map_or(0, |aim| aim.remaining(next)));
        };
        if !self.jumps {
            return moves.for_each_step(ground, tile, |heading, cost| {
                let cost = at.cost.saturating_add(cost);
                offer(Arrival { cost, heading, steps: 1, onward: moves.headings() });
            });
        }
        let (is_open, is_goal) = (|tile| ground(tile).is_passable(), |tile| goal.contains(tile));
        for heading in at.onward {
            if let Some(Landing { steps, onward }) = jump(moves, &is_open, &is_goal, tile, heading)
            {
                let cost = heading.cost(Footing::Open, Footing::Open) * u64::from(steps);
                offer(Arrival { cost: at.cost.saturating_add(cost), heading, steps, onward });
            }
        }
    }
}

impl fmt::Debug for PathFinder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PathFinder")
            .field("outcome", &self.outcome)
            .field("expanded", &self.expanded)
            .field("cost", &self.cost)
            .finish_non_exhaustive()
    }
}
