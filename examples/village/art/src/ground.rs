//! The sheet of tiles. Each kind of ground is a row: a tile for each of the 47 masks, and then more for
//! its middle.

use std::f32::consts::TAU;

use warpweft::math::{Vec2, ivec2, sin, vec2};
use warpweft::stage::Color;
use warpweft::tilemap::Masks;

use crate::palette::*;
use crate::sketch::{Sketch, roll, sunlit, tone};

pub(crate) const TILE: i32 = 16;
pub(crate) const COLUMNS: i32 = 56;
/// The mask of a tile with its own kind on every side.
const MIDDLE: u8 = 255;
const ROUNDING: f32 = 13.0;

pub(crate) struct Ground {
    pub(crate) name: &'static str,
    /// Each frame of an animation is a row.
    pub(crate) frames: i32,
    paint: fn(Spot) -> Option<Color>,
}

macro_rules! grounds {
    ($($paint:ident $frames:literal),*) => {
        &[$(Ground { name: stringify!($paint), frames: $frames, paint: $paint }),*]
    };
}

pub(crate) const GROUNDS: &[Ground] = grounds! {
    grass 1, meadow 1, sand 1, path 1, cobbles 1, field 1, water 4, deep 4, pier 1, cliff 1,
    gravel 1, crag 1, rock 1, boards 1, plaster 1, beams 1
};

/// The mask of each column.
pub(crate) fn masks() -> impl Iterator<Item = u8> {
    Masks::Blob.all().chain([MIDDLE; COLUMNS as usize - 47])
}

/// The ground of that name, and the id of its earliest tile.
pub(crate) fn find(name: &str) -> (&'static Ground, i32) {
    let index = GROUNDS.iter().position(|it| it.name == name).expect("maps name known grounds");
    (&GROUNDS[index], GROUNDS[..index].iter().map(|it| it.frames * COLUMNS).sum())
}

pub(crate) fn sheet() -> Sketch {
    let rows = GROUNDS.iter().flat_map(|it| (0..it.frames).map(move |frame| (it.paint, frame)));
    let mut sheet = Sketch::new(COLUMNS * TILE, rows.clone().count() as i32 * TILE);
    for ((paint, frame), row) in rows.zip(0..) {
        for (mask, column) in masks().zip(0..) {
            let area = [column * TILE, row * TILE, TILE, TILE];
            sheet.fill(area, |x, y| paint(Spot { x, y, mask, column, frame }));
        }
    }
    sheet
}

/// One pixel of one tile.
#[derive(Clone, Copy)]
struct Spot {
    x: i32,
    y: i32,
    mask: u8,
    column: i32,
    frame: i32,
}

impl Spot {
    /// How far it is from the tile's top, right, bottom and left, where the ground ends there.
    fn margins(self) -> [i32; 4] {
        let sides = [(1, self.y), (4, 15 - self.x), (16, 15 - self.y), (64, self.x)];
        sides.map(|(bit, distance)| if self.mask & bit == 0 { distance } else { 99 })
    }

    /// How far a point of the tile is inside the ground, whose corners are round.
    fn depth_at(self, point: Vec2) -> f32 {
        let corners = [
            (1, 2, 4, 16.0, 0.0),
            (16, 8, 4, 16.0, 16.0),
            (16, 32, 64, 0.0, 16.0),
            (1, 128, 64, 0.0, 0.0),
        ];
        let depths = corners.map(|(upright, diagonal, sideways, x, y)| {
            let away = (point - vec2(x, y)).abs();
            match [upright, sideways, diagonal].map(|bit| self.mask & bit == 0) {
                [true, true, _] => ROUNDING - (ROUNDING - away).max(Vec2::ZERO).length(),
                [true, false, _] => away.y,
                [false, true, _] => away.x,
                [false, false, true] => away.length(),
                _ => ROUNDING,
            }
        });
        depths.into_iter().fold(ROUNDING, f32::min)
    }

    /// The same for this pixel, with an edge that wanders. It repeats with the tiles, so that they join.
    fn depth(self, wander: f32) -> f32 {
        let point = ivec2(self.x, self.y).as_vec2() + 0.5;
        let turn = point * TAU / 16.0;
        let wave = sin(turn.x + 1.0) + sin(turn.y + 2.5) + 0.6 * sin(2.0 * turn.x - 3.0 * turn.y);
        self.depth_at(point) + wave * wander
    }

    fn roll(self, salt: i32) -> i32 {
        roll(self.x, self.y, self.column * 100 + salt)
    }

    /// Whether it is on one of a tile's few copies of a small drawing, and on which of its letters.
    fn on(self, salt: i32, copies: i32, rows: &str) -> Option<Color> {
        let drawing = Sketch::drawn(rows);
        (0..copies).find_map(|copy| {
            let left = roll(self.column, copy, salt) % (19 - drawing.width);
            let top = roll(self.column, copy, salt + 50) % (19 - drawing.height);
            drawing.get(self.x - left + 1, self.y - top + 1)
        })
    }

    /// In some tiles of every so many.
    fn rarely(self, one_in: i32, salt: i32, rows: &str) -> Option<Color> {
        self.on(salt, i32::from((self.column + salt) % one_in == 0), rows)
    }

    /// The way to it from the middle of its stone, and how near it is to the next stone.
    fn stone(self, sites: &[[f32; 2]], stretch: Vec2) -> (Vec2, f32) {
        let point = ivec2(self.x, self.y).as_vec2() + 0.5;
        let tiles = (0..9).map(|index| ivec2(index % 3 - 1, index / 3 - 1).as_vec2() * 16.0);
        let mut ways = Vec::from_iter(
            tiles.flat_map(|tile| sites.iter().map(move |&site| point - Vec2::from(site) - tile)),
        );
        let far = |way: &Vec2| (way * stretch).length();
        ways.sort_by(|a, b| far(a).total_cmp(&far(b)));
        (ways[0], far(&ways[1]) - far(&ways[0]))
    }
}

fn grass(spot: Spot) -> Option<Color> {
    let blades = spot.on(1, spot.column % 3, "m.m .m.").or(spot.rarely(2, 2, "L. .L"));
    blades.or(spot.rarely(4, 3, "..m.. m.m.m .m.m.")).or(Some(GRASS))
}

fn meadow(spot: Spot) -> Option<Color> {
    let ragged = roll(spot.x, spot.y / 2, 4) as f32 / 28.0;
    let blades = spot.on(1, 1 + spot.column % 2, "l.l .l.").or(spot.rarely(2, 5, "g.g .g."));
    (spot.depth(0.8) > 0.5 + ragged).then(|| blades.unwrap_or(MOSS))
}

/// Grass hangs over the edge of bare ground, and shades it.
fn bare(spot: Spot, inset: f32, shade: Color, inside: Color) -> Option<Color> {
    let depth = |spot: Spot| spot.depth(0.55) - inset - (roll(spot.x, spot.y / 2, 7) / 70) as f32;
    match depth(spot) {
        ..-1.0 => None,
        ..0.0 => Some(MOSS),
        _ if depth(Spot { y: (spot.y - 1).max(0), ..spot }) < 0.0 => Some(shade),
        _ => Some(inside),
    }
}

fn sand(spot: Spot) -> Option<Color> {
    let marks =
        spot.on(1, spot.column % 2, ".tt. t..t").or(spot.on(2, 2, "w")).or(spot.on(3, 1, "t"));
    // It has no green rim, so that a path can run into it.
    bare(spot, 3.0, TAN, marks.unwrap_or(SAND)).map(|color| if color == MOSS { TAN } else { color })
}

fn path(spot: Spot) -> Option<Color> {
    let marks = spot.rarely(3, 1, "TT oo").or(spot.on(2, 1, "o")).or(spot.on(3, 2, "TT"));
    bare(spot, 3.0, OAK, marks.unwrap_or(TAN))
}

fn cobbles(spot: Spot) -> Option<Color> {
    let sites = [[2.5, 2.5], [10.5, 2.0], [6.0, 8.0], [14.5, 7.5], [2.0, 13.0], [10.0, 13.5]];
    let (way, gap) = spot.stone(&sites, vec2(0.85, 1.15));
    let (above, _) = Spot { y: spot.y + 1, ..spot }.stone(&sites, vec2(0.85, 1.15));
    let is_lower_edge = way.y > 0.0 && (above.y < 0.0 || gap < 2.2);
    let middle = ivec2(spot.x, spot.y).as_vec2() + 0.5 - way;
    let is_laid =
        spot.depth_at(middle.clamp(Vec2::ZERO, Vec2::splat(16.0))) > 5.0 && spot.depth(0.0) > 1.0;
    let is_pale = (middle.x * 3.0 + middle.y).rem_euclid(16.0) < 6.0;
    is_laid.then_some(match () {
        _ if gap < 0.9 => SLATE,
        _ if is_lower_edge && gap < 1.6 => DUSK,
        _ if is_pale && spot.column % 3 == 0 && gap > 2.5 && way.y < 0.0 => CREAM,
        _ => ASH,
    })
}

fn field(spot: Spot) -> Option<Color> {
    let furrow = [OAK, UMBER, UMBER, BARK][(spot.y + spot.roll(1) / 88) as usize % 4];
    bare(spot, 1.5, BARK, furrow)
}

/// A ripple that grows and goes, at another time in each tile.
fn ripple(spot: Spot, [small, large]: [&str; 2]) -> Option<Color> {
    let rows = [small, large, small, "....."][(spot.frame + spot.column) as usize % 4];
    spot.on(spot.column % 2, 1, rows)
}

fn water(spot: Spot) -> Option<Color> {
    let (depth, tide) = (spot.depth(0.5), [0.0, 1.0, 2.0, 1.0][spot.frame as usize]);
    let is_odd = (spot.x + spot.y) % 2 == 1;
    Some(match depth {
        ..1.0 => return None,
        _ if depth < 2.5 + tide => TAN,
        _ if depth < 4.0 + tide => CREAM,
        _ if depth < 5.0 + tide && is_odd => FOAM,
        _ if (7.5..8.5).contains(&(depth + tide / 2.0 - 0.5))
            && roll(spot.x / 3, spot.y / 3, 2) < 45 =>
        {
            FOAM
        }
        ..10.0 => AQUA,
        ..11.5 if is_odd => AQUA,
        _ => ripple(spot, [".qqq. .....", ".qQq. q...q"]).unwrap_or(SKY),
    })
}

fn deep(spot: Spot) -> Option<Color> {
    let is_in = spot.depth(0.9) > if (spot.x + spot.y) % 2 == 1 { 3.0 } else { 6.0 };
    is_in.then(|| ripple(spot, [".EEE. .....", ".EqE. E...E"]).unwrap_or(SEA))
}

fn pier(spot: Spot) -> Option<Color> {
    let [_, right, bottom, left] = spot.margins();
    let side = left.min(right);
    Some(match () {
        _ if bottom < 5 && (2..5).contains(&side) => {
            [FOAM, BARK, UMBER, UMBER, BARK][bottom as usize]
        }
        _ if bottom < 4 && side > 0 => return (bottom > 0).then_some(NAVY.faded(0.45)),
        _ if right == 0 => NAVY.faded(0.45),
        _ if left == 0 => return None,
        _ if side == 1 || bottom == 4 => BARK,
        _ if spot.y % 4 == 3 => UMBER,
        _ if side == 3 && spot.y % 4 == 1 => UMBER,
        _ if spot.y % 4 == 0 && roll(spot.x / 4, spot.y, spot.column) < 55 => TAN,
        _ => OAK,
    })
}

/// A wall of tall stones that darkens toward its foot.
fn face(spot: Spot, [crack, ramp @ ..]: [Color; 4]) -> Color {
    let (way, gap) =
        spot.stone(&[[3.0, 4.0], [11.5, 2.0], [7.0, 12.0], [14.5, 10.5]], vec2(1.2, 0.8));
    let [_, right, bottom, left] = spot.margins();
    let foot = (10 - bottom).max(0) as f32 * 0.09;
    if gap < 0.9 || left.min(right) == 0 { crack } else { tone(&ramp, sunlit(way / 4.5) - foot) }
}

fn cliff(spot: Spot) -> Option<Color> {
    let [top, _, bottom, _] = spot.margins();
    let fringe = [3, 4, 5, 4, 2, 3, 3, 5, 6, 4, 3, 2, 3, 4, 4, 2][spot.x as usize];
    Some(match top - fringe {
        ..-2 => return None,
        -2 => LIME,
        -1 => LEAF,
        0 => PINE,
        1 => BARK,
        _ if bottom < fringe / 2 => LEAF,
        _ if bottom == fringe / 2 => BARK,
        _ => face(spot, [BARK, UMBER, UMBER, OAK]),
    })
}

fn gravel(spot: Spot) -> Option<Color> {
    let marks = spot
        .rarely(2, 1, "SS. ddd")
        .or(spot.rarely(3, 2, "dd... ..d.. ..ddd"))
        .or(spot.on(3, 2, "d"));
    let is_shaded = spot.depth(0.7) < if (spot.x + spot.y) % 2 == 1 { 5.0 } else { 3.0 };
    Some(if is_shaded { DUSK } else { marks.unwrap_or(SLATE) })
}

fn crag(spot: Spot) -> Option<Color> {
    let [top, _, bottom, _] = spot.margins();
    let is_crease = top == 0 || bottom < roll(spot.x / 3, 0, 1) % 2 + 1;
    Some(if is_crease { INK } else { face(spot, [INK, PLUM, DUSK, SLATE]) })
}

fn rock(spot: Spot) -> Option<Color> {
    let (way, gap) = spot.stone(&[[2.5, 3.0], [10.5, 2.5], [5.0, 11.0], [13.0, 11.5]], Vec2::ONE);
    let depth = spot.depth(0.6);
    Some(match () {
        _ if depth < 7.0 && gap > 1.0 => {
            tone(&[PLUM, DUSK, SLATE], sunlit(way / 5.0) + 0.9 - depth / 4.0)
        }
        _ if depth < 11.0 && gap > 2.0 => PLUM,
        _ => INK,
    })
}

fn boards(spot: Spot) -> Option<Color> {
    let (board, [top, ..]) = (spot.y / 4, spot.margins());
    let is_joint = spot.y % 4 == 3 || spot.x == roll(spot.column, board, 1) % 40;
    let is_grain = spot.y % 4 == 1 && roll(spot.x / 4, board, spot.column) < 14;
    Some(match () {
        _ if top < 3 => {
            if is_joint {
                BARK
            } else {
                UMBER
            }
        }
        _ if is_joint => UMBER,
        _ => {
            if is_grain {
                TAN
            } else {
                OAK
            }
        }
    })
}

fn plaster(spot: Spot) -> Option<Color> {
    let [top, right, bottom, left] = spot.margins();
    Some(match () {
        _ if bottom == 0 || bottom == 9 => BARK,
        _ if bottom == 10 => OAK,
        _ if bottom < 9 => {
            if spot.x % 4 == 3 {
                BARK
            } else {
                UMBER
            }
        }
        _ if top < 3 || left.min(right) < 2 => TAN,
        _ if (spot.x + spot.y / 8 * 4) % 8 == 2 && spot.y % 8 == 3 => TAN,
        _ => SAND,
    })
}

fn beams(spot: Spot) -> Option<Color> {
    let corners = [(2, 15, 0), (8, 15, 15), (32, 0, 15), (128, 0, 0)].into_iter();
    let open = corners.filter(|&(bit, ..)| spot.mask & bit == 0);
    let corners = open.map(|(_, x, y)| (spot.x - x).abs().max((spot.y - y).abs()));
    let depth = corners.chain(spot.margins()).min()?;
    Some(*[BARK, OAK, UMBER, UMBER, UMBER, BARK].get(depth as usize).unwrap_or(&INK))
}
