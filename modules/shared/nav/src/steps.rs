//! Steps between neighbouring tiles: which are allowed, and what they cost.
//!
//! Costs are whole numbers, so that they add up alike in any order and on any machine.

use glam::{IVec2, ivec2};

use crate::{Footing, Moves};

const STRAIGHT: u64 = 1 << 28;
const DIAGONAL: u64 = (STRAIGHT as f64 * std::f64::consts::SQRT_2).round() as u64;
const OPEN_WEIGHT: u64 = 16;
const MOST_EXTRA: f32 = 4095.0;

/// The cost of a straight step over open ground.
pub(crate) const UNIT: u64 = STRAIGHT * 2 * OPEN_WEIGHT;
/// What a diagonal step costs on top of that.
pub(crate) const DIAGONAL_EXTRA: u64 = (DIAGONAL - STRAIGHT) * 2 * OPEN_WEIGHT;

pub(crate) fn in_tiles(cost: u64) -> f64 {
    cost as f64 / UNIT as f64
}

/// What is negative or not a number is 0.
pub(crate) fn in_units(tiles: f64) -> u64 {
    (tiles * UNIT as f64) as u64
}

#[inline]
fn weight(ground: Footing) -> u64 {
    let Footing::Costly(extra) = ground else { return OPEN_WEIGHT };
    OPEN_WEIGHT + (extra.clamp(0.0, MOST_EXTRA) * OPEN_WEIGHT as f32 + 0.5) as u64
}

/// What a tile's length of this ground costs.
pub(crate) fn rate(ground: Footing) -> f64 {
    weight(ground) as f64 / OPEN_WEIGHT as f64
}

/// One of the eight directions, clockwise from the right. The odd ones are diagonal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Heading(u8);

impl Heading {
    #[inline]
    pub(crate) fn offset(self) -> IVec2 {
        const X: [i32; 8] = [1, 1, 0, -1, -1, -1, 0, 1];
        ivec2(X[usize::from(self.0 & 7)], X[usize::from(self.turned(-2).0)])
    }

    #[inline]
    pub(crate) fn is_diagonal(self) -> bool {
        self.0 & 1 == 1
    }

    /// Turned clockwise by eighths of a circle.
    #[inline]
    pub(crate) fn turned(self, eighths: i8) -> Self {
        Self(self.0.wrapping_add_signed(eighths) & 7)
    }

    /// The cost of a step this way, half of which is on each ground.
    #[inline]
    pub(crate) fn cost(self, from: Footing, to: Footing) -> u64 {
        (weight(from) + weight(to)) * if self.is_diagonal() { DIAGONAL } else { STRAIGHT }
    }
}

/// A set of headings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Headings(u8);

impl Headings {
    pub(crate) const NONE: Self = Self(0);

    #[inline]
    pub(crate) fn with(self, heading: Heading) -> Self {
        Self(self.0 | 1 << heading.0)
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Iterator for Headings {
    type Item = Heading;

    #[inline]
    fn next(&mut self) -> Option<Heading> {
        let lowest = (self.0 != 0).then(|| Heading(self.0.trailing_zeros() as u8));
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }
}

impl Moves {
    pub(crate) fn headings(self) -> Headings {
        Headings(if self == Self::Four { 0b0101_0101 } else { 0xff })
    }

    /// Whether a diagonal step may go between two tiles, given which are passable.
    #[inline]
    pub(crate) fn passes(self, [one, other]: [bool; 2]) -> bool {
        if self == Self::EightCuttingCorners { one || other } else { one && other }
    }

    /// Calls `step` with the heading and the cost of each step that leaves a tile.
    #[inline]
    pub(crate) fn for_each_step(
        self,
        ground: &impl Fn(IVec2) -> Footing,
        tile: IVec2,
        mut step: impl FnMut(Heading, u64),
    ) {
        let here = ground(tile);
        let mut around = [Footing::Blocked; 8];
        for heading in self.headings() {
            around[usize::from(heading.0)] = ground(tile + heading.offset());
        }
        let at = |heading: Heading| around[usize::from(heading.0)];
        for heading in self.headings() {
            let beside = || [-1, 1].map(|turn| at(heading.turned(turn)).is_passable());
            if at(heading) != Footing::Blocked && (!heading.is_diagonal() || self.passes(beside()))
            {
                step(heading, heading.cost(here, at(heading)));
            }
        }
    }
}
