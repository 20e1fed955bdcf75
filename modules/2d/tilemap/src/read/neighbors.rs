//! Which levels touch, where the file does not say.

use std::cmp::Ordering::{Equal, Greater, Less};

use warpweft_assets::LoadError;

use super::budget::Budget;
use crate::{Level, Neighbor, Side};

/// Finds the neighbours of the levels of one world, from their rectangles.
pub(super) fn link(levels: &mut [Level], world: usize, budget: &Budget) -> Result<(), LoadError> {
    let members = Vec::from_iter((0..levels.len()).filter(|&index| levels[index].world == world));
    for &index in &members {
        let others = members.iter().filter(|&&level| level != index);
        let found = Vec::from_iter(others.filter_map(|&level| {
            Some(Neighbor { level, side: side_of(&levels[index], &levels[level])? })
        }));
        budget.memory(size_of_val(&*found))?;
        levels[index].neighbors = found;
    }
    Ok(())
}

fn side_of(level: &Level, other: &Level) -> Option<Side> {
    let along = |axis: usize| {
        let [own, other] = [level, other].map(|level| {
            let start = i64::from(level.position[axis]);
            start..start + i64::from(level.size[axis])
        });
        match (other.end.cmp(&own.start), other.start.cmp(&own.end)) {
            (Less, _) | (_, Greater) => None,
            (Equal, _) => Some(Less),
            (_, Equal) => Some(Greater),
            _ => Some(Equal),
        }
    };
    Some(match (along(0)?, along(1)?) {
        (Equal, Less) => Side::North,
        (Greater, Less) => Side::NorthEast,
        (Greater, Equal) => Side::East,
        (Greater, Greater) => Side::SouthEast,
        (Equal, Greater) => Side::South,
        (Less, Greater) => Side::SouthWest,
        (Less, Equal) => Side::West,
        (Less, Less) => Side::NorthWest,
        (Equal, Equal) => Side::Overlapping,
    })
}
