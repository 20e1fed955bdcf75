//! Cottages, the market stall and the well.

use warpweft::stage::Color;

use super::Prop;
use crate::palette::*;
use crate::sketch::{Sketch, roll, sunlit, tone};

pub(super) const WOOD: [Color; 3] = [UMBER, OAK, TAN];
pub(super) const DARK_WOOD: [Color; 3] = [BARK, UMBER, OAK];
const HEIGHT: i32 = 84;
/// Where a cottage's wall meets its eaves.
const EAVES: i32 = 52;

pub(super) fn all() -> Vec<Prop> {
    vec![
        cottage("cottage", 88, [WINE, RED, CORAL, AMBER], SEA),
        cottage("bakery", 88, [NAVY, SEA, SKY, AQUA], RED),
        cottage("hut", 72, [UMBER, OAK, TAN, SAND], FERN),
        stall(),
        well(),
    ]
}

/// Courses of stones, in a rectangle.
pub(super) fn masonry(x: i32, y: i32) -> Color {
    let along = x + y / 4 * 3;
    match (along % 7, y % 4) {
        (6, _) | (_, 3) => DUSK,
        (_, 0) => ASH,
        _ if roll(along / 7, y / 4, 3) < 35 => ASH,
        _ => SLATE,
    }
}

/// Rows of round tiles, lighter toward the ridge.
fn shingle(x: i32, y: i32, ramp: [Color; 4], light: f32) -> Color {
    let along = x + y / 5 * 3;
    let is_gap = matches!((along % 6, y % 5), (0, 2..) | (1 | 5, 4));
    let own = light + (roll(along / 6, y / 5, 1) - 50) as f32 / 130.0;
    let index: usize = if own > 0.0 { 2 } else { 1 };
    ramp[if is_gap {
        index - 1
    } else if y % 5 == 3 && along % 6 < 4 && own > 0.45 {
        3
    } else {
        index
    }]
}

fn cottage(name: &'static str, width: i32, roof: [Color; 4], paint: Color) -> Prop {
    let (mut sketch, mut lit) = (Sketch::new(width, HEIGHT), Sketch::new(width, HEIGHT));
    let (middle, wall) = (width / 2, width - 12);
    sketch.fill([6, EAVES, wall, 25], |x, y| match y {
        ..4 => TAN,
        4 if x % 2 == 0 => TAN,
        _ if roll(x / 3, y, 2) < 7 => SAND,
        _ => CREAM,
    });
    sketch.fill([6, 76, wall, 7], masonry);
    sketch.panel([6, 74, wall, 3], DARK_WOOD);
    for post in [6, middle - 12, middle + 9, width - 9] {
        sketch.panel([post, EAVES, 3, 23], DARK_WOOD);
    }

    sketch.fill([1, 14, width - 2, EAVES - 14], |x, y| {
        let inset = (EAVES - 15 - y) / 7;
        let edge = (x - inset).min(width - 3 - x - inset);
        (edge >= 0).then(|| match () {
            _ if y >= EAVES - 16 => [roof[0], BARK][(y - EAVES + 16) as usize],
            _ if y < 4 => [roof[3], roof[2], roof[1], roof[0]][y as usize],
            _ if edge < 2 => {
                if x < middle {
                    roof[2]
                } else {
                    roof[0]
                }
            }
            _ => shingle(x, y + 1, roof, 0.75 - y as f32 / 34.0 - x as f32 / 200.0),
        })
    });
    // A gable over the door, with a round window.
    sketch.fill([middle - 19, 30, 39, 27], |x, y| {
        let under = y - (x - 19 + i32::from(x < 19)).abs();
        match under {
            ..0 => None,
            0..=3 if x < 19 => Some([roof[0], roof[3], roof[2], roof[2]][under as usize]),
            0..=3 => Some([roof[0], roof[2], roof[1], roof[1]][under as usize]),
            4 | 5 => Some([BARK, UMBER][under as usize - 4]),
            _ if y > 23 || (x - 19).abs() > 15 => None,
            _ if y > 21 => Some([OAK, BARK][y as usize - 22]),
            6 | 7 => Some(TAN),
            _ => Some(CREAM),
        }
    });
    let porthole = ".uuuu. u1221b u2211b u2111b u1111b .bbbb.";
    let pane = "uuuuuuuuuu u1221u121b u2211u211b u2111u111b uuuuuuuuub u1112u111b u1121u111b u1111u111b bbbbbbbbbb";
    let windows = [middle - 17 - wall / 4 + 5, middle + 7 + wall / 4 - 5];
    for (canvas, glass) in [(&mut sketch, [NAVY, SKY]), (&mut lit, [AMBER, GOLD])] {
        let key = [('1', glass[0]), ('2', glass[1])];
        canvas.stamp(middle - 3, 43, porthole, &key);
        windows.iter().for_each(|&x| canvas.stamp(x, 58, pane, &key));
    }
    for x in windows {
        sketch.stamp(x - 1, 67, "lPlnRlwlPlnl nlnlnlnlnlln oooooooooooo .uuuuuuuuub.", &[]);
        [x - 2, x + 10].into_iter().for_each(|x| sketch.rect([x, 58, 2, 9], paint));
    }
    sketch.fill([middle - 7, 60, 14, 21], |x, y| match x.min(13 - x) {
        side if side + y.min(3) < 2 => None,
        side if side == 0 || y == 0 || side + y < 4 => Some(BARK),
        _ if x < 7 && (y == 5 || y == 16) => Some(PLUM),
        _ if x == 10 && (y == 11 || y == 12) => Some(GOLD),
        _ => Some(if x % 4 == 0 || y < 3 { UMBER } else { OAK }),
    });
    sketch.panel([middle - 8, 80, 16, 3], [SLATE, ASH, ASH]);

    let chimney = width - 26;
    sketch.rect([chimney + 2, 18, 11, 9], roof[0]);
    sketch.fill([chimney, 7, 10, 18], |x, y| if x == 9 { DUSK } else { masonry(x, y) });
    sketch.panel([chimney - 1, 3, 12, 6], [DUSK, ASH, ASH]);
    sketch.rect([chimney + 1, 4, 8, 2], INK);

    let mut prop = Prop::outlined(name, &sketch).with_foot(wall, 42).with_overlay("lit", lit);
    let mut shadow = Sketch::new(wall + 9, 40);
    shadow.fill([0, 0, wall + 9, 40], |x, y| {
        (x + y < wall + 39 && x + 3 > y - 34).then(|| INK.faded(0.26))
    });
    prop.parts.push(("shadow", shadow, [wall / 2, 37]));
    let prop = windows.into_iter().fold(prop, |prop, x| prop.with_mark("window", [x, 58, 10, 9]));
    prop.with_mark("window", [middle - 3, 43, 6, 6]).with_mark("chimney", [chimney + 1, 3, 8, 2])
}

fn stall() -> Prop {
    let mut sketch = Sketch::new(44, 42);
    [4, 38].into_iter().for_each(|x| sketch.panel([x, 12, 2, 29], [UMBER, OAK, OAK]));
    sketch.panel([3, 26, 38, 7], WOOD);
    sketch.fill([4, 33, 36, 8], |x, y| if x % 6 == 5 || y == 0 || y == 7 { BARK } else { UMBER });
    sketch.stamp(7, 25, "..Rw.Rw.. .RrrRrrR. RwrRwrRwr rrWrrWrrW uuuuuuuuu", &[]);
    sketch.stamp(18, 26, ".TyTyTy. yyoyoyoo .oooouu.", &[]);
    sketch.stamp(28, 25, "..qQQq..E .qkqqqEE. ..EEEE..E .SSSSSSS.", &[]);
    sketch.fill([1, 1, 42, 17], |x, y| {
        let is_in = x.min(41 - x) >= (11 - y) / 5 && !(y == 16 && matches!(x % 6, 0 | 5));
        let stripe = if x / 6 % 2 == 0 { [CORAL, RED] } else { [CREAM, SAND] };
        is_in.then_some(stripe[usize::from(y > 11)])
    });
    Prop::outlined("stall", &sketch).with_foot(38, 12).with_shadow(50, 16)
}

fn well() -> Prop {
    let mut sketch = Sketch::new(30, 40);
    sketch.oval([3, 27, 24, 12], |at| {
        masonry((at.x * 12.0 + 12.0) as i32, (at.y * 6.0 + 6.0) as i32)
    });
    sketch.fill([3, 26, 24, 8], masonry);
    sketch.oval([3, 20, 24, 12], |at| tone(&[SLATE, ASH, ASH, ASH], sunlit(at) + 0.3));
    sketch.oval([7, 22, 16, 7], |at| if at.y < 0.0 { PLUM } else { NAVY });
    [4, 24].into_iter().for_each(|x| sketch.panel([x, 10, 2, 17], [UMBER, OAK, OAK]));
    sketch.stamp(6, 15, "oooooooTtTtooooooo ........t......... ........t......... ......SSSSs....... ......otoou....... ......ooouu.......", &[]);
    sketch.fill([1, 1, 28, 12], |x, y| {
        let color = if y == 11 {
            WINE
        } else {
            shingle(x, y, [WINE, RED, CORAL, AMBER], 0.6 - y as f32 / 9.0)
        };
        (x.min(27 - x) >= (11 - y) / 4).then_some(color)
    });
    Prop::outlined("well", &sketch).with_foot(24, 14).with_shadow(32, 14)
}
