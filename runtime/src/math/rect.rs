//! Upright rectangles.

use glam::{Affine2, Mat2, Vec2, vec2};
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

    /// From its top left corner and its size.
    #[inline]
    pub fn at(corner: Vec2, size: Vec2) -> Self {
        Self { min: corner, max: corner + size }
    }

    /// From its centre and its size.
    #[inline]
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
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        (point.cmpge(self.min) & point.cmplt(self.max)).all()
    }

    /// What the two share, which has no area if they are apart.
    #[must_use]
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        let min = self.min.max(other.min);
        Self { min, max: self.max.min(other.max).max(min) }
    }

    /// The least rectangle that holds both.
    #[must_use]
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether its width and height are finite numbers.
    #[inline]
    pub fn is_finite(&self) -> bool {
        self.size().is_finite()
    }

    /// The least upright rectangle that holds this one once it is mapped.
    #[must_use]
    #[inline]
    pub fn mapped(&self, affine: &Affine2) -> Self {
        Self::around(affine.transform_point2(self.center()), affine.matrix2.abs() * self.size())
    }

    /// The map from the unit square to it.
    #[inline]
    pub fn to_affine(&self) -> Affine2 {
        Affine2::from_mat2_translation(Mat2::from_diagonal(self.size()), self.min)
    }
}
