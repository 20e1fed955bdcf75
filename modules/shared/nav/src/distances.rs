//! A flood fill that knows what each tile costs to reach.

use std::fmt;

use glam::IVec2;

use crate::frontier::{Arrival, Frontier};
use crate::steps::{in_tiles, in_units};
use crate::{Footing, NavGrid, PathRules};

/// Over 1, so that a body runs past a danger to reach more room, and does not wait in a corner.
const FEAR: f64 = 1.2;

/// Where a fill starts: a tile, or a tile and what it costs to begin with. The cheaper a source, the
/// further it draws from. One that costs less to reach from another is no source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FillSource {
    tile: IVec2,
    cost: f64,
}

impl From<IVec2> for FillSource {
    fn from(tile: IVec2) -> Self {
        Self { tile, cost: 0.0 }
    }
}

/// A cost that is negative or not a number counts as zero.
impl From<(IVec2, f64)> for FillSource {
    fn from((tile, cost): (IVec2, f64)) -> Self {
        Self { tile, cost: cost.max(0.0) }
    }
}

/// The cost from the nearest of some sources to each tile around them: where a unit can move, or
/// which way a crowd should go. It keeps its memory, so once warm it allocates nothing.
#[derive(Clone, Default)]
pub struct Distances {
    frontier: Frontier,
    rules: PathRules,
    reach: f64,
    tiles: Vec<(IVec2, f64)>,
}

impl Distances {
    /// One with no tiles yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Fills from the sources, which may be on any ground, to the tiles that cost `reach` at most.
    /// Gives whether it finished within the budget. If not, it has the nearest tiles.
    pub fn fill(
        &mut self,
        grid: &(impl NavGrid + ?Sized),
        rules: PathRules,
        sources: impl IntoIterator<Item = impl Into<FillSource>>,
        reach: f64,
    ) -> bool {
        (self.rules, self.reach) = (rules, reach);
        self.tiles.clear();
        self.frontier.clear();
        let sources = sources.into_iter().map(Into::into);
        for FillSource { tile, cost } in sources.filter(|it| it.cost <= reach.max(0.0)) {
            let start = Arrival { cost: in_units(cost), ..Arrival::start(rules.moves.headings()) };
            self.frontier.offer(tile, start, || 0);
        }
        self.resume(grid)
    }

    /// Fills so that [`toward_source`](Self::toward_source) flees from the sources of `danger`, to the
    /// far parts of what that has reached. Gives whether it finished within the budget.
    pub fn fill_away_from(
        &mut self,
        grid: &(impl NavGrid + ?Sized),
        rules: PathRules,
        danger: &Self,
    ) -> bool {
        let furthest = danger.tiles.last().map_or(0.0, |&(_, cost)| cost);
        let ground = rules.underfoot(grid);
        let havens = danger.tiles.iter().filter(|&&(tile, _)| ground(tile).is_passable());
        let havens = havens.map(|&(tile, cost)| (tile, (furthest - cost) * FEAR));
        self.fill(grid, rules, havens, furthest * FEAR)
    }

    /// Goes on with a fresh budget, and gives whether it has finished.
    pub fn resume(&mut self, grid: &(impl NavGrid + ?Sized)) -> bool {
        let (ground, moves) = (self.rules.underfoot(grid), self.rules.moves);
        for _ in 0..self.rules.budget {
            let Some((tile, at)) = self.frontier.pop() else { break };
            self.tiles.push((tile, in_tiles(at.cost)));
            if at.steps > 0 && ground(tile) == Footing::EndOnly {
                continue;
            }
            moves.for_each_step(&ground, tile, |heading, cost| {
                let cost = at.cost.saturating_add(cost);
                if in_tiles(cost) <= self.reach {
                    let way = Arrival { cost, heading, steps: 1, onward: moves.headings() };
                    self.frontier.offer(tile + heading.offset(), way, || 0);
                }
            });
        }
        self.frontier.peek().is_none()
    }

    /// A tile's cost, if the fill has reached it.
    pub fn get(&self, tile: IVec2) -> Option<f64> {
        self.frontier.settled(tile).map(|at| in_tiles(at.cost))
    }

    /// The neighbour that is next on the cheapest way from a tile to a source. A source has none.
    pub fn toward_source(&self, tile: IVec2) -> Option<IVec2> {
        self.frontier.settled(tile).filter(|at| at.steps > 0).map(|at| tile - at.heading.offset())
    }

    /// The tiles that it has reached and their costs, from the cheapest.
    pub fn tiles(&self) -> &[(IVec2, f64)] {
        &self.tiles
    }
}

impl fmt::Debug for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Distances").field("tiles", &self.tiles.len()).finish_non_exhaustive()
    }
}
