//! Jump point search (Harabor and Grastien, 2011), for all three sets of moves.
//!
//! On even ground many paths tie. Of those it follows just the ones that take their diagonals as
//! early as they can, or with four moves their steps sideways. Such a path never leaves a straight
//! run unless a wall makes it, so a run is scanned and not queued.

use glam::IVec2;

use crate::Moves;
use crate::steps::{Heading, Headings};

/// A run is queued after this many tiles. That bounds the work in a node, and so keeps a budget
/// meaningful on a grid with no end.
const LONGEST: u8 = 32;

/// Where a jump lands.
pub(crate) struct Landing {
    pub(crate) steps: u8,
    pub(crate) onward: Headings,
}

/// Goes one way from a tile, as far as the next at which a path may end or turn.
#[inline]
pub(crate) fn jump(
    moves: Moves,
    is_open: &impl Fn(IVec2) -> bool,
    is_goal: &impl Fn(IVec2) -> bool,
    from: IVec2,
    heading: Heading,
) -> Option<Landing> {
    match moves {
        _ if heading.is_diagonal() => diagonal(moves, is_open, from, heading),
        Moves::Four if heading.offset().y == 0 => {
            let onward = [-2, 0, 2].map(|turn| heading.turned(turn));
            let onward = onward.into_iter().fold(Headings::NONE, Headings::with);
            is_open(from + heading.offset()).then_some(Landing { steps: 1, onward })
        }
        _ => run(moves, is_open, is_goal, from, heading),
    }
}

#[inline]
fn diagonal(
    moves: Moves,
    is_open: &impl Fn(IVec2) -> bool,
    from: IVec2,
    heading: Heading,
) -> Option<Landing> {
    let beside = [-1, 1].map(|turn| is_open(from + heading.turned(turn).offset()));
    if !moves.passes(beside) || !is_open(from + heading.offset()) {
        return None;
    }
    let mut onward = Headings::NONE.with(heading);
    for (turn, is_open) in [-1, 1].into_iter().zip(beside) {
        onward = onward.with(heading.turned(turn));
        // Around a corner that it has cut.
        if !is_open {
            onward = onward.with(heading.turned(2 * turn));
        }
    }
    Some(Landing { steps: 1, onward })
}

#[inline]
fn run(
    moves: Moves,
    is_open: &impl Fn(IVec2) -> bool,
    is_goal: &impl Fn(IVec2) -> bool,
    from: IVec2,
    heading: Heading,
) -> Option<Landing> {
    let (ahead, side) = (heading.offset(), heading.turned(2).offset());
    // A path turns where a wall beside it ends. One that cuts corners turns a tile before that.
    let cuts = moves == Moves::EightCuttingCorners;
    let lead = if cuts { ahead } else { IVec2::ZERO };
    let flanks = |tile| [is_open(tile + lead - side), is_open(tile + lead + side)];

    let (mut tile, mut before) = (from, flanks(from));
    for steps in 1..=LONGEST {
        tile += ahead;
        if !is_open(tile) {
            return None;
        }
        let now = flanks(tile);
        let openings = [now[0] & !before[0], now[1] & !before[1]];
        if openings != [false; 2] || steps == LONGEST || is_goal(tile) {
            let mut onward = Headings::NONE.with(heading);
            for (turn, _) in [-1, 1].into_iter().zip(openings).filter(|&(_, opens)| opens) {
                if moves != Moves::Four {
                    onward = onward.with(heading.turned(turn));
                }
                if !cuts {
                    onward = onward.with(heading.turned(2 * turn));
                }
            }
            return Some(Landing { steps, onward });
        }
        before = now;
    }
    None
}
