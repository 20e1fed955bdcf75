//! The one map. It is the same when turned half round, so neither team has the better side.

use warpweft::math::{IVec2, ivec2};
use warpweft::prelude::*;

use crate::look::Team;

/// The side of a tile, in pixels.
pub const TILE: f32 = 16.0;
/// In tiles.
pub const COLUMNS: i32 = PLAN[0].len() as i32;
/// In tiles.
pub const ROWS: i32 = PLAN.len() as i32;
/// In pixels.
pub const SIZE: Vec2 = vec2(COLUMNS as f32 * TILE, ROWS as f32 * TILE);

const PLAN: [&str; 19] = [
    "##################################",
    "###............................###",
    "#................................#",
    "#......xx.....=====......o.......#",
    "#......x.........................#",
    "#................................#",
    "#...........o........xx..........#",
    "#.EE..=...............x....=..FF.#",
    "#.EE..=....................=..FF.#",
    "#.EE..=....................=..FF.#",
    "#.EE..=....................=..FF.#",
    "#.EE..=....x...............=..FF.#",
    "#..........xx........o...........#",
    "#................................#",
    "#.........................x......#",
    "#.......o......=====.....xx......#",
    "#................................#",
    "###............................###",
    "##################################",
];

/// What stands on a tile. All of it stops both fighters and shots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cover {
    /// The edge of the arena, and all beyond it.
    Wall,
    /// A length of concrete.
    Barrier,
    /// A box.
    Crate,
    /// A block with a light in its top.
    Lamp,
}

/// The cover on a tile, if any.
pub fn cover(tile: IVec2) -> Option<Cover> {
    match sign(tile) {
        b'#' => Some(Cover::Wall),
        b'=' => Some(Cover::Barrier),
        b'x' => Some(Cover::Crate),
        b'o' => Some(Cover::Lamp),
        _ => None,
    }
}

/// Whether a point is inside cover.
pub fn is_solid(point: Vec2) -> bool {
    cover((point / TILE).floor().as_ivec2()).is_some()
}

/// Whether a shot could fly from one point to the other.
pub fn is_clear(from: Vec2, to: Vec2) -> bool {
    let samples = (from.distance(to) / 4.0).ceil() as u32;
    (1..=samples).all(|sample| !is_solid(from.lerp(to, sample as f32 / samples as f32)))
}

/// Every tile, row by row.
pub fn tiles() -> impl Iterator<Item = IVec2> {
    (0..ROWS).flat_map(|y| (0..COLUMNS).map(move |x| ivec2(x, y)))
}

/// The middle of a tile.
pub fn middle(tile: IVec2) -> Vec2 {
    (tile.as_vec2() + 0.5) * TILE
}

/// The places where a team's fighters appear.
pub fn spawns(team: Team) -> impl Iterator<Item = Vec2> {
    tiles().filter(move |&tile| sign(tile) == b"EF"[team as usize]).map(middle)
}

fn sign(tile: IVec2) -> u8 {
    let row = usize::try_from(tile.y).ok().and_then(|y| PLAN.get(y));
    let sign = row.zip(usize::try_from(tile.x).ok()).and_then(|(row, x)| row.as_bytes().get(x));
    sign.copied().unwrap_or(b'#')
}
