//! The floor: steel plates, paint, and the light and shadow that lie on them.

use warpweft::math::{Affine2, IVec2, ivec2};
use warpweft::prelude::*;
use warpweft::stage::{Pen, Quad};

use super::{FLOOR, FLOOR_LIGHT};
use crate::look::palette::{GROUND, INK, MIST, SLATE};
use crate::look::{Team, sparks};
use crate::map::{self, Cover, SIZE, TILE};

pub(super) const LAMPLIGHT: Color = Color::hex(0xcfe0ff);
const PLATE: f32 = 2.0 * TILE;

pub(super) fn draw(spot: Res<sparks::Spot>, mut canvas: OutsideMut<Canvas>) {
    let mut pen = canvas.pen(Layer::World).with_depth(FLOOR);
    lay_plates(&mut pen);
    paint_middle(&mut pen);
    Team::ALL.into_iter().for_each(|team| paint_base(&mut pen, team));
    for tile in map::tiles().filter(|&tile| map::cover(tile).is_some()) {
        let middle = map::middle(tile) + vec2(3.0, 4.0);
        if map::cover(tile) == Some(Cover::Lamp) {
            pen.circle(middle - 1.0, 9.0, INK.faded(0.5));
        } else {
            pen.rect(Rect::around(middle, Vec2::splat(TILE)), INK.faded(0.5));
        }
    }

    let pool = |at, size, color| Quad::new(at, size).with_color(color);
    let lamps = map::tiles().filter(|&tile| map::cover(tile) == Some(Cover::Lamp));
    let lamps = lamps.map(|it| pool(map::middle(it), vec2(170.0, 140.0), LAMPLIGHT.faded(0.17)));
    let bases = Team::ALL.map(|team| pool(base(team), vec2(300.0, 340.0), team.color().faded(0.2)));
    let sky = pool(SIZE / 2.0, SIZE * 1.2, MIST.faded(0.13));
    canvas.pen(FLOOR_LIGHT).quads(Some(&spot.0)).extend(lamps.chain(bases).chain([sky]));
}

fn lay_plates(pen: &mut Pen) {
    pen.rect(Rect::around(SIZE / 2.0, SIZE), GROUND.lerp(INK, 0.6));
    for plate in map::tiles().filter(|tile| tile % 2 == ivec2(1, 0)) {
        let mut wear = dice(plate);
        let middle = plate.as_vec2() * TILE + vec2(TILE, 0.5 * TILE);
        let color = GROUND.lerp(SLATE, wear.within(0.0..0.3));
        let (dark, light) = (color.lerp(INK, 0.45), color.lerp(MIST, 0.08));
        pen.rect(Rect::around(middle, Vec2::splat(PLATE - 1.0)), color);
        pen.rect(Rect::around(middle - vec2(0.0, 15.0), vec2(PLATE - 1.0, 0.7)), light);
        for corner in [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)] {
            pen.circle(middle + corner * 12.5, 0.6, light);
        }
        if wear.chance(0.1) {
            for slot in -2..=2 {
                let slot = middle + vec2(0.0, slot as f32 * 3.0);
                pen.line(slot - vec2(7.0, 0.0), slot + vec2(7.0, 0.0), 1.5, dark);
            }
        } else if wear.chance(0.5) {
            let (scratch, along) = (middle + wear.in_disc() * 8.0, wear.direction_2d());
            pen.line(scratch, scratch + along * 6.0, 0.4, light);
            pen.line(scratch + 1.5, scratch + 1.5 + along * 4.0, 0.4, light);
        }
    }
}

fn paint_middle(pen: &mut Pen) {
    let (middle, paint) = (SIZE / 2.0, MIST.faded(0.13));
    pen.ring(middle, 44.0, 2.0, paint);
    pen.ring(middle, 39.0, 0.7, paint);
    for side in [-1.0, 1.0] {
        let (near, far) = (vec2(0.0, side * 46.0), vec2(0.0, side * middle.y));
        pen.line(middle + near, middle + far, 2.0, paint);
    }
    for team in Team::ALL {
        chevron(pen, middle + forwards(team) * -12.0, forwards(team) * 9.0, 4.0, team.color());
    }
}

fn paint_base(pen: &mut Pen, team: Team) {
    let (middle, color) = (base(team), team.color());
    let pad = Shape::rounded(44.0, 92.0, 7.0).with_fill(color.faded(0.1));
    pen.shape(&pad.with_outline(color.faded(0.7), 1.2), Affine2::from_translation(middle));
    for (x, y) in [72.0, 84.0, 96.0].into_iter().flat_map(|x| [(x, -58.0), (x, 58.0)]) {
        chevron(
            pen,
            middle + forwards(team) * (x - 24.0) + vec2(0.0, y),
            forwards(team) * 5.0,
            2.5,
            color,
        );
    }
}

fn chevron(pen: &mut Pen, back: Vec2, point: Vec2, width: f32, color: Color) {
    // Opaque, or the two strokes would show where they overlap.
    let color = GROUND.lerp(color, 0.28);
    pen.line(back + point.perp() * 1.4, back + point, width, color);
    pen.line(back - point.perp() * 1.4, back + point, width, color);
}

fn base(team: Team) -> Vec2 {
    SIZE / 2.0 - forwards(team) * (SIZE.x / 2.0 - 3.0 * TILE)
}

fn forwards(team: Team) -> Vec2 {
    [Vec2::X, Vec2::NEG_X][team as usize]
}

/// The same numbers for a tile in every frame.
fn dice(tile: IVec2) -> Random {
    Random::new(7).stream((tile.y * map::COLUMNS + tile.x) as u64)
}
