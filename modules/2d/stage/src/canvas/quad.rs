//! A sprite with no entity.

use glam::{Affine2, Vec2};
use warpweft_options::options;
use warpweft_runtime::math;

use crate::draw::{Instance, Look};
use crate::{Color, Region};

/// A rectangle for [`Pen::quads`](crate::Pen::quads).
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    /// Where its pivot is.
    pub position: Vec2,
    /// The width and the height. A negative one mirrors.
    pub size: Vec2,
    /// Where its image's x axis points. A length other than 1 scales it.
    #[no_setter]
    pub direction: Vec2,
    /// The point that it turns about: (0, 0) is the top left, and (1, 1) the bottom right.
    pub pivot: Vec2,
    /// Multiplies the image.
    pub color: Color,
    /// The part of the image that is shown.
    pub region: Region,
}

impl Quad {
    /// An upright white one, centred on `position`, with the whole image.
    #[inline]
    pub fn new(position: Vec2, size: Vec2) -> Self {
        let (direction, pivot) = (Vec2::X, Vec2::splat(0.5));
        Self { position, size, direction, pivot, color: Color::WHITE, region: Region::ALL }
    }

    /// Points it along a vector of any length, such as a velocity. Zero leaves it upright.
    #[inline]
    #[must_use]
    pub fn with_direction(self, direction: Vec2) -> Self {
        Self { direction: direction.normalize_or(Vec2::X), ..self }
    }

    /// Turns it to an angle, in radians clockwise.
    #[inline]
    #[must_use]
    pub fn with_rotation(self, rotation: f32) -> Self {
        let (sin, cos) = math::sin_cos(rotation);
        Self { direction: Vec2::new(cos, sin), ..self }
    }

    #[inline]
    pub(super) fn instance(&self) -> Instance {
        let [x, y] = [self.direction * self.size.x, self.direction.perp() * self.size.y];
        let corner = self.position - x * self.pivot.x - y * self.pivot.y;
        Instance::new(corner, [x, y], Look::unplaced(self.region), self.color)
    }
}

/// Takes any number of [`Quad`]s of one image, which are drawn in the order given.
#[derive(Debug)]
pub struct Quads<'a>(pub(super) &'a mut Vec<Instance>);

impl Quads<'_> {
    /// Adds one.
    #[inline]
    pub fn push(&mut self, quad: Quad) {
        self.0.push(quad.instance());
    }

    /// Adds a parallelogram: what `place` makes of the square from (0, 0) to (1, 1).
    #[inline]
    pub fn push_mapped(&mut self, place: Affine2, region: Region, color: Color) {
        let axes = [place.matrix2.x_axis, place.matrix2.y_axis];
        self.0.push(Instance::new(place.translation, axes, Look::unplaced(region), color));
    }
}

impl Extend<Quad> for Quads<'_> {
    #[inline]
    fn extend<I: IntoIterator<Item = Quad>>(&mut self, quads: I) {
        quads.into_iter().for_each(|quad| self.push(quad));
    }
}
