//! The nearest place where a body fits.

use glam::{IVec2, ivec2};

use crate::grid::is_within_extent;
use crate::{NavGrid, PathRules};

/// The nearest tile to `tile`, in a straight line and through walls, on which the body of `rules` is on
/// passable ground. It looks no further than `radius`. Of equals it takes the highest, then the leftmost.
pub fn nearest_open(
    grid: &(impl NavGrid + ?Sized),
    rules: PathRules,
    tile: IVec2,
    radius: u8,
) -> Option<IVec2> {
    if !is_within_extent(tile) {
        return None;
    }
    let ground = rules.underfoot(grid);
    let rank = |offset: IVec2| (offset.length_squared(), offset.y, offset.x);
    let mut best = None;
    let mut furthest = i32::from(radius).pow(2);
    // A ring's corners are further off than the middles of the next rings' sides.
    for ring in 0.. {
        if ring * ring > furthest {
            break;
        }
        for offset in square(ring) {
            let is_better = best.is_none_or(|best| rank(offset) < rank(best));
            if is_better && rank(offset).0 <= furthest && ground(tile + offset).is_passable() {
                (best, furthest) = (Some(offset), rank(offset).0);
            }
        }
    }
    best.map(|offset| tile + offset)
}

/// The outline of a square.
fn square(half: i32) -> impl Iterator<Item = IVec2> {
    (-half..=half).flat_map(move |y| {
        let stride = if y.abs() == half { 1 } else { 2 * half as usize };
        (-half..=half).step_by(stride).map(move |x| ivec2(x, y))
    })
}
