//! A part of the window.

use warpweft_runtime::math::Vec2;

/// A rectangle of the window, in physical pixels from its top left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    corner: Vec2,
    size: Vec2,
}

impl Area {
    /// The area that has this top left corner and this size.
    pub fn new(corner: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        Self { corner: corner.into(), size: size.into() }
    }

    /// Whether a point is inside. The right and bottom edges are not.
    pub fn contains(&self, point: Vec2) -> bool {
        point.cmpge(self.corner).all() && point.cmplt(self.corner + self.size).all()
    }
}
