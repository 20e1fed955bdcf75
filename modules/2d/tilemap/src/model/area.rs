//! Upright rectangles of pixels.

use glam::{Affine2, Mat2, Vec2};

/// An upright rectangle, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Area {
    /// From its top left corner and its size.
    pub fn new(min: Vec2, size: Vec2) -> Self {
        Self { min, max: min + size }
    }

    /// The width and the height.
    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    /// The least rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The map from the unit square to it.
    pub(crate) fn stretch(&self) -> Affine2 {
        Affine2::from_mat2_translation(Mat2::from_diagonal(self.size()), self.min)
    }

    /// The least upright rectangle that holds this one once it is mapped.
    pub(crate) fn mapped(&self, affine: &Affine2) -> Self {
        let size = affine.matrix2.abs() * self.size();
        Self::new(affine.transform_point2(self.min.midpoint(self.max)) - size / 2.0, size)
    }
}

#[cfg(feature = "draw")]
impl From<Area> for warpweft_stage::Rect {
    fn from(Area { min, max }: Area) -> Self {
        Self { min, max }
    }
}
