//! An upright capsule, or a line, against one triangle. The centre of its lower ball is the origin.

use glam::{Vec3, Vec3Swizzles};
use parry3d::query::{PointQuery, Ray, RayCast};
use parry3d::shape::Triangle;

/// A gap narrower than this is a touch.
const TOUCH: f32 = 1e-4;
/// A touch that goes no deeper than this stops nothing. So the seams of a flat face are not felt.
const GRAZE: f32 = 4e-4;
const ROUNDS: u32 = 16;

/// The points within `radius` of the line that rises `length` from the origin.
#[derive(Clone, Copy)]
pub(super) struct Rod {
    pub(super) length: f32,
    pub(super) radius: f32,
}

pub(super) struct Touch {
    /// How much of the motion comes before it.
    pub(super) share: f32,
    pub(super) point: Vec3,
    pub(super) normal: Vec3,
}

impl Rod {
    /// The triangle's nearest point, and the way from it to the axis, which must not pierce it.
    fn nearest(self, [a, b, c]: [Vec3; 3]) -> (Vec3, Vec3) {
        let to_axis = |point: Vec3| Vec3::Y * point.y.min(self.length).max(0.0) - point;
        let under = |end: Vec3| Triangle::new(a, b, c).project_local_point(end, true).point;
        let mut best = under(Vec3::ZERO);
        if self.length > 0.0 {
            // Between its ends the axis is nearest to an edge, which is a matter of two dimensions.
            let beside = |from: Vec3, to: Vec3| {
                let along = (to - from).xz();
                let share = -from.xz().dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
                from + (to - from) * share.clamp(0.0, 1.0)
            };
            for point in [under(Vec3::Y * self.length), beside(a, b), beside(b, c), beside(c, a)] {
                if to_axis(point).length_squared() < to_axis(best).length_squared() {
                    best = point;
                }
            }
        }
        (best, to_axis(best))
    }

    /// The first touch within `limit` of the motion.
    ///
    /// The gap between convex things is convex in time, so Newton's method closes it from the safe
    /// side, and a gap that has stopped shrinking never closes.
    pub(super) fn sweep(self, corners: [Vec3; 3], motion: Vec3, limit: f32) -> Option<Touch> {
        let (mut share, mut touch) = (0.0, None);
        for round in 0..ROUNDS {
            let (point, away) = self.nearest(corners.map(|corner| corner - motion * share));
            let normal = away.try_normalize()?;
            let (mut gap, closing) = (away.length() - self.radius, -motion.dot(normal));
            if closing <= TOUCH * motion.length() {
                return None;
            }
            if touch.is_none() && (gap < TOUCH || round == ROUNDS - 1) {
                touch = Some(Touch { share, point: point + motion * share, normal });
            }
            if touch.is_some() {
                gap += GRAZE;
                if gap < TOUCH {
                    break;
                }
            }
            share += gap / closing;
            if share > if touch.is_some() { 1.0 } else { limit } {
                return None;
            }
        }
        touch
    }

    /// The move that parts it from the triangle. If the axis pierces that, it leaves by the front.
    pub(super) fn push(self, corners @ [a, b, c]: [Vec3; 3]) -> Vec3 {
        let (_, away) = self.nearest(corners);
        let axis = Ray::new(Vec3::ZERO, Vec3::Y);
        if away.length() < TOUCH || Triangle::new(a, b, c).intersects_local_ray(&axis, self.length)
        {
            let front = (b - a).cross(c - a).normalize_or_zero();
            return front * (self.radius + a.dot(front) - (front.y * self.length).min(0.0));
        }
        away.normalize() * (self.radius - away.length()).max(0.0)
    }
}

/// The height at which the y axis passes through a triangle, with 1 if that faces up and -1 if down.
/// Of two triangles side by side, exactly one owns the edge between them.
pub(super) fn crossing([a, b, c]: [Vec3; 3]) -> Option<(f32, i32)> {
    let turn = |from: Vec3, to: Vec3| match (from.z > 0.0, to.z > 0.0) {
        (true, false) => i32::from(from.xz().perp_dot(to.xz()) < 0.0),
        (false, true) => -i32::from(from.xz().perp_dot(to.xz()) > 0.0),
        _ => 0,
    };
    let (side, front) = (turn(a, b) + turn(b, c) + turn(c, a), (b - a).cross(c - a));
    let height = (a.dot(front) / front.y).max(a.min(b).min(c).y).min(a.max(b).max(c).y);
    (side != 0).then_some((height, side))
}
