//! Rectangles in a layer, and in an image.

use glam::{Affine2, Vec2, vec2};
use serde::{Deserialize, Serialize};
use warpweft_ecs::Inspect;

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Inspect, Serialize, Deserialize)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// From its left, top, width and height.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: vec2(x, y), max: vec2(x + width, y + height) }
    }

    /// From its centre and its size.
    pub fn around(center: Vec2, size: Vec2) -> Self {
        Self { min: center - size / 2.0, max: center + size / 2.0 }
    }

    /// The width and the height.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn center(&self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// Whether a point is inside. The top and left edges are, and the other two are not.
    pub fn contains(&self, point: Vec2) -> bool {
        (point.cmpge(self.min) & point.cmplt(self.max)).all()
    }

    /// What the two share, which has no area if they are apart.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        let min = self.min.max(other.min);
        Self { min, max: self.max.min(other.max).max(min) }
    }

    /// The least rectangle that holds both.
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.size().is_finite()
    }

    /// The least upright rectangle that holds this one once it is mapped.
    pub(crate) fn mapped(&self, affine: &Affine2) -> Self {
        Self::around(affine.transform_point2(self.center()), affine.matrix2.abs() * self.size())
    }
}

/// A part of an image, in its pixels. What lies outside the image is left off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Inspect, Serialize, Deserialize)]
pub struct Region {
    /// The left edge.
    pub x: u16,
    /// The top edge.
    pub y: u16,
    /// How far it reaches to the right.
    pub width: u16,
    /// How far it reaches down.
    pub height: u16,
}

impl Region {
    /// The whole of any image.
    pub const ALL: Self = Self::new(0, 0, u16::MAX, u16::MAX);

    /// From its left, top, width and height.
    #[inline]
    pub const fn new(x: u16, y: u16, width: u16, height: u16) -> Self {
        Self { x, y, width, height }
    }

    /// The width and the height.
    #[inline]
    pub fn size(&self) -> Vec2 {
        vec2(self.width.into(), self.height.into())
    }

    /// The part of this region that `part` names, counting from this one's corner.
    #[inline]
    pub(crate) fn part(&self, part: Self) -> Option<Self> {
        let width = part.width.min(self.width.saturating_sub(part.x));
        let height = part.height.min(self.height.saturating_sub(part.y));
        (width > 0 && height > 0)
            .then(|| Self::new(self.x + part.x, self.y + part.y, width, height))
    }

    /// Where a part of a picture is, if this region holds the picture a quarter turn clockwise.
    pub(crate) fn turned_part(&self, part: Self) -> Self {
        let left = self.x + self.width - part.y - part.height;
        Self::new(left, self.y + part.x, part.height, part.width)
    }
}

/// From the left, top, width and height that a sheet gives for a cell.
impl From<[u32; 4]> for Region {
    fn from(numbers: [u32; 4]) -> Self {
        let [x, y, width, height] = numbers.map(|number| number.try_into().unwrap_or(u16::MAX));
        Self { x, y, width, height }
    }
}
