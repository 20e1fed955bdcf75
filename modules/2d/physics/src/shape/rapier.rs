//! A hull as one of rapier's shapes, and back.

use glam::Vec2;
use rapier2d::prelude::{Shape, SharedShape, TypedShape};

use super::Hull;

impl Hull {
    /// The same shape about its [centre](Self::center), unless it is too thin to have sides.
    pub(crate) fn to_rapier(self) -> Option<SharedShape> {
        let (bounds, centered) = (self.bounds(), self.moved(-self.center()));
        let is_corner = |at: &Vec2| (at.cmpeq(bounds.mins) | at.cmpeq(bounds.maxs)).all();
        match *centered.corners() {
            [_] => Some(SharedShape::ball(self.radius)),
            [a, b] => Some(SharedShape::capsule(a, b, self.radius)),
            [_, _, _, _] if self.corners().iter().all(is_corner) => {
                Some(SharedShape::cuboid(bounds.half_extents().x, bounds.half_extents().y))
            }
            ref corners => SharedShape::convex_polyline_unmodified(corners.to_vec()),
        }
    }

    pub(crate) fn from_rapier(shape: &dyn Shape) -> Self {
        match shape.as_typed_shape() {
            TypedShape::Ball(ball) => Self::new(&[Vec2::ZERO], ball.radius),
            TypedShape::Cuboid(it) => Self::rect(-it.half_extents, it.half_extents),
            TypedShape::Capsule(it) => Self::new(&[it.segment.a, it.segment.b], it.radius),
            TypedShape::ConvexPolygon(polygon) => Self::new(polygon.points(), 0.0),
            _ => unreachable!("every collider is made from a hull"),
        }
    }
}
