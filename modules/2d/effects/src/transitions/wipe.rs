//! The dithered wipe. Its dots keep to one grid, and only their number changes as the edge goes by.

use glam::{Vec2, Vec2Swizzles, vec2};
use warpweft_assets::{Handle, Image, LoadError};
use warpweft_stage::{Pen, Quad, Region};

use super::Cover;
use crate::dither;

/// The way that a wipe travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Toward {
    /// From the right edge.
    Left,
    /// From the left edge.
    Right,
    /// From the bottom.
    Up,
    /// From the top.
    Down,
}

/// The side of a square of the pattern, in dots.
const TILE: u16 = 64;
/// The breadth of a strip that has one level: that of the Bayer matrix.
const STRIP: u16 = 4;
const LEVELS: u16 = 16;
/// The width of the dithered edge, in dots.
const EDGE: f32 = 96.0;

/// A row of squares, for the levels from 1 to 16.
pub(super) fn pattern() -> Result<Image, LoadError> {
    Image::from_fn((TILE * LEVELS).into(), TILE.into(), |x, y| {
        [255, 255, 255, if dither::rank(x, y) <= x / u32::from(TILE) { 255 } else { 0 }]
    })
}

pub(super) fn paint(
    mut pen: Pen<'_>,
    cover: &Cover,
    toward: Toward,
    dot: f32,
    pattern: &Handle<Image>,
) {
    // From here on x is along the way that it travels.
    let is_upright = matches!(toward, Toward::Up | Toward::Down);
    let turn = |point: Vec2| if is_upright { point.yx() } else { point };
    let piece = vec2(STRIP.into(), TILE.into());
    let first = (turn(cover.area.min) / dot / piece).floor();
    let counts = ((turn(cover.area.max) / dot / piece).ceil() - first).min(Vec2::splat(4096.0));
    let edge = EDGE / piece.x;

    // Revealing is covering, backwards in time and from the other side.
    let is_reversed = matches!(toward, Toward::Left | Toward::Up) != cover.revealing;
    let level_of = |strip: f32| {
        let along = if is_reversed { counts.x - 1.0 - strip } else { strip };
        let behind = cover.amount * (counts.x + edge) - along;
        ((behind / edge * f32::from(LEVELS)) as u16).min(LEVELS)
    };
    let quad = |strip: f32, tile: f32, tiles: f32| {
        let (corner, size) = ((first + vec2(strip, tile)) * piece, piece * vec2(1.0, tiles));
        Quad::new(turn(corner) * dot, turn(size) * dot)
            .with_pivot(Vec2::ZERO)
            .with_color(cover.color)
    };
    let strips = (0..counts.x as u16).map(|strip| (f32::from(strip), level_of(strip.into())));

    let full = strips.clone().filter(|&(_, level)| level == LEVELS);
    pen.quads(None).extend(full.map(|(strip, _)| quad(strip, 0.0, counts.y)));
    let mut quads = pen.quads(Some(pattern));
    let [width, height] = if is_upright { [TILE, STRIP] } else { [STRIP, TILE] };
    for (strip, level) in strips.filter(|(_, level)| (1..LEVELS).contains(level)) {
        let region = Region::new((level - 1) * TILE, 0, width, height);
        quads.extend(
            (0..counts.y as u16).map(|tile| quad(strip, tile.into(), 1.0).with_region(region)),
        );
    }
}
