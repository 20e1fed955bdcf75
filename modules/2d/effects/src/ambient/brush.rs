//! Painting little pictures in rectangles of one colour. They need no texture, so they join any batch.

use glam::{Vec2, vec2};
use warpweft_stage::{Color, Quad, Quads};

use super::Air;

/// Rows of pixels. A digit is an index into a palette, and a dot is clear.
pub(super) type Picture = [&'static str];

pub(super) struct Brush<'a> {
    air: &'a Air<'a>,
    quads: Quads<'a>,
}

impl<'a> Air<'a> {
    pub(super) fn brush(&'a self, quads: Quads<'a>) -> Brush<'a> {
        Brush { air: self, quads }
    }

    /// A rectangle from its top left, on the grid if the camera snaps.
    pub(super) fn quad(&self, corner: Vec2, size: Vec2, color: Color) -> Quad {
        let corner = if self.snaps { corner.floor() } else { corner };
        Quad::new(corner * self.pixel, size * self.pixel).with_pivot(Vec2::ZERO).with_color(color)
    }

    /// One that fills the view.
    pub(super) fn wash(&self, color: Color) -> Quad {
        self.quad(self.seen.min.floor(), self.seen.size().ceil() + 1.0, color)
    }
}

impl Brush<'_> {
    pub(super) fn rect(&mut self, corner: Vec2, size: Vec2, color: Color) {
        if color.a > 0 {
            self.quads.push(self.air.quad(corner, size, color));
        }
    }

    pub(super) fn dot(&mut self, at: Vec2, color: Color) {
        self.rect(at, Vec2::ONE, color);
    }

    /// Paints a picture with its middle pixel at a point.
    pub(super) fn stamp(&mut self, at: Vec2, picture: &Picture, palette: &[Color], mirrored: bool) {
        if !self.air.near(picture.len().max(picture[0].len()) as f32).contains(at) {
            return;
        }
        // Before the offsets are added, so that rounding cannot tear the picture.
        let at = if self.air.snaps { at.floor() } else { at };
        for (y, row) in (-(picture.len() as i16 / 2)..).zip(picture) {
            let mut x = -((row.len() / 2) as f32);
            for run in row.as_bytes().chunk_by(u8::eq) {
                let width = run.len() as f32;
                if let Some(index) = run[0].checked_sub(b'0') {
                    let left = if mirrored { 1.0 - x - width } else { x };
                    let color = palette[usize::from(index) % palette.len()];
                    self.rect(at + vec2(left, y.into()), vec2(width, 1.0), color);
                }
                x += width;
            }
        }
    }
}

/// The picture that a loop has come to.
pub(super) fn frame<'a>(frames: &[&'a Picture], number: f32) -> &'a Picture {
    frames[number as usize % frames.len()]
}

/// An opacity in thirds, so that a fade makes few colours.
pub(super) fn stepped(opacity: f32) -> f32 {
    (opacity * 3.0).ceil() / 3.0
}
