//! Rectangles of whole pixels.

use glam::{IVec2, UVec2};

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PixelRect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// How far it reaches to the right.
    pub width: u32,
    /// How far it reaches down.
    pub height: u32,
}

impl PixelRect {
    /// From its left, top, width and height.
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// The top left corner.
    pub fn corner(&self) -> IVec2 {
        IVec2::new(self.x, self.y)
    }

    /// The width and the height.
    pub fn size(&self) -> UVec2 {
        UVec2::new(self.width, self.height)
    }

    pub(crate) fn pixels(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// The part of this that is on a canvas, if there is any.
    pub(crate) fn within(&self, canvas: UVec2) -> Option<Self> {
        let (min, max) = (self.corner().max(IVec2::ZERO), self.end().min(canvas.as_ivec2()));
        max.cmpgt(min).all().then(|| Self::between(min, max))
    }

    /// The least rectangle that holds two parts of a canvas.
    pub(crate) fn union(self, other: Self) -> Self {
        Self::between(self.corner().min(other.corner()), self.end().max(other.end()))
    }

    fn end(&self) -> IVec2 {
        self.corner().saturating_add_unsigned(self.size())
    }

    fn between(min: IVec2, max: IVec2) -> Self {
        Self::new(min.x, min.y, max.x.abs_diff(min.x), max.y.abs_diff(min.y))
    }
}
