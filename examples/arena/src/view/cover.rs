//! Whatever stands on the floor. Each thing has a lit top and a shaded front, and is sorted with the
//! fighters by its back edge, so that one who is behind it is partly hidden.

use warpweft::math::{Affine2, IVec2};
use warpweft::prelude::*;
use warpweft::stage::{Pen, Quad};

use super::ground::LAMPLIGHT;
use crate::look::palette::{GOLD, INK, MIST, SLATE, SNOW, STEEL};
use crate::look::{Team, sparks};
use crate::map::{self, Cover, SIZE, TILE};

const HEIGHT: f32 = 10.0;
const OUTLINE: f32 = 0.7;
const CRATE: Color = Color::hex(0x5f7a68);

pub(super) fn draw(spot: Res<sparks::Spot>, mut canvas: OutsideMut<Canvas>) {
    for tile in map::tiles() {
        let Some(cover) = map::cover(tile) else { continue };
        let middle = map::middle(tile);
        let mut pen = canvas.pen(Layer::World).with_y(middle.y - TILE / 2.0);
        match cover {
            Cover::Wall => wall(&mut pen, tile),
            Cover::Barrier => barrier(&mut pen, tile),
            Cover::Crate => supply_crate(&mut pen, middle),
            Cover::Lamp => {
                lamp(&mut pen, middle);
                let halo = Quad::new(middle - vec2(0.0, HEIGHT), Vec2::splat(52.0));
                let mut glow = canvas.pen(sparks::GLOW);
                glow.quads(Some(&spot.0)).push(halo.with_color(LAMPLIGHT.faded(0.3)));
            }
        }
    }
}

/// The two faces of a tile that joins its like, with edges only where it does not.
struct Block {
    top: Rect,
    front: Option<Rect>,
}

impl Block {
    fn draw(pen: &mut Pen, tile: IVec2, [edge, top, front]: [Color; 3]) -> Self {
        let is_open = |side: IVec2| map::cover(tile + side) != map::cover(tile);
        let [left, right, back, fore] =
            [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y].map(|side| f32::from(is_open(side)));
        let corner = tile.as_vec2() * TILE - vec2(0.0, HEIGHT);
        let face = Rect::new(corner.x, corner.y, TILE, TILE);
        let inset = |by: f32, below: f32| Rect {
            min: face.min + vec2(left, back) * by,
            max: face.max - vec2(right, fore) * by + vec2(0.0, fore * below),
        };
        pen.rect(inset(-OUTLINE, HEIGHT), INK);
        pen.rect(inset(0.0, HEIGHT), front);
        pen.rect(face, edge);
        // It overlaps its neighbours, or at some scales the colour under it would show as a seam.
        let Rect { min, max } = inset(1.4, 0.0);
        pen.rect(Rect { min: min - 0.4, max: max + 0.4 }, top);
        let front = is_open(IVec2::Y).then(|| Rect::new(face.min.x, face.max.y, TILE, HEIGHT));
        Self { top: face, front }
    }
}

fn wall(pen: &mut Pen, tile: IVec2) {
    let block = Block::draw(pen, tile, [STEEL, INK.lerp(SLATE, 0.3), SLATE]);
    if let Some(front) = block.front {
        let team = Team::ALL[usize::from(front.center().x > SIZE.x / 2.0)];
        pen.rect(Rect::new(front.min.x, front.min.y, 0.7, HEIGHT), INK.faded(0.6));
        pen.rect(Rect::around(front.center(), vec2(9.0, 1.4)), team.color());
    }
}

fn barrier(pen: &mut Pen, tile: IVec2) {
    let block = Block::draw(pen, tile, [MIST, STEEL.lerp(MIST, 0.3), SLATE.lerp(STEEL, 0.45)]);
    pen.rect(Rect::around(block.top.center(), Vec2::splat(9.0)), STEEL);
    pen.frame(Rect::around(block.top.center(), Vec2::splat(9.0)), 0.6, SLATE.faded(0.6));
    if let Some(front) = block.front {
        pen.rect(Rect::around(front.center(), vec2(TILE, 4.4)), INK.lerp(SLATE, 0.4));
        for stripe in [-5.3, 0.0, 5.3] {
            let (at, slant) = (front.center() + vec2(stripe, 0.0), vec2(0.9, -1.1));
            pen.line(at - slant, at + slant, 2.0, GOLD.lerp(SLATE, 0.35));
        }
    }
}

fn supply_crate(pen: &mut Pen, middle: Vec2) {
    let (shade, shine) = (CRATE.lerp(INK, 0.5), CRATE.lerp(SNOW, 0.3));
    let top = Rect::around(middle - vec2(0.0, HEIGHT), Vec2::splat(TILE - 1.0));
    let front = Rect::new(top.min.x, top.max.y, TILE - 1.0, HEIGHT);
    let body = Shape::rounded(TILE, TILE + HEIGHT, 1.5).with_fill(shade).with_outline(INK, OUTLINE);
    pen.shape(&body, Affine2::from_translation(top.union(front).center()));
    pen.rect(top, shine);
    let lid = Rect::around(top.center(), Vec2::splat(11.5));
    pen.rect(lid, CRATE.lerp(INK, 0.15));
    pen.line(lid.min + 0.5, lid.max - 0.5, 1.6, shine);
    pen.line(
        vec2(lid.min.x + 0.5, lid.max.y - 0.5),
        vec2(lid.max.x - 0.5, lid.min.y + 0.5),
        1.6,
        shine,
    );
    for slat in [-4.0, 0.0, 4.0] {
        pen.rect(
            Rect::around(front.center() + vec2(slat, 0.0), vec2(2.6, 6.0)),
            shade.lerp(INK, 0.4),
        );
    }
}

fn lamp(pen: &mut Pen, middle: Vec2) {
    let mut part = |shape: Shape, color, height: f32| {
        let place = Affine2::from_translation(middle - vec2(0.0, height));
        pen.shape(&shape.with_fill(color).with_outline(INK, OUTLINE), place);
    };
    part(Shape::rounded(TILE, TILE + HEIGHT, 5.0), SLATE.lerp(STEEL, 0.45), HEIGHT / 2.0);
    part(Shape::rounded(TILE, TILE, 5.0), STEEL.lerp(MIST, 0.3), HEIGHT);
    part(Shape::rounded(10.5, 10.5, 3.0), LAMPLIGHT, HEIGHT);
    let top = middle - vec2(0.0, HEIGHT);
    for across in [-1.8, 1.8] {
        pen.rect(Rect::around(top + vec2(0.0, across), vec2(10.5, 0.8)), STEEL);
    }
    pen.rect(Rect::around(middle + vec2(0.0, 2.5), vec2(8.0, 1.2)), LAMPLIGHT);
}
