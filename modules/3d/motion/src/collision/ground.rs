//! The ground, which is known only by asking its height.

use std::f64::consts::FRAC_1_SQRT_2 as DIAGONAL;
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles, dvec2, dvec3};

use crate::SweepHit;

/// Half the distance across which a slope is measured.
const SPAN: f64 = 0.04;
/// How far a sweep goes between looks at the ground, and the most looks that it takes.
const STRIDE: f64 = 0.2;
const MOST_STRIDES: f64 = 4096.0;
/// To the ground a capsule ends in a cone of this slope. So its feet touch any hill that is gentler,
/// and it keeps its radius from a cliff.
const CONE: f64 = 1.25;
/// The y of the normal below which the ground is a cliff.
const CLIFF: f32 = 0.65;
const RIM: [DVec2; 8] = [
    DVec2::X,
    DVec2::Y,
    DVec2::NEG_X,
    DVec2::NEG_Y,
    dvec2(DIAGONAL, DIAGONAL),
    dvec2(DIAGONAL, -DIAGONAL),
    dvec2(-DIAGONAL, DIAGONAL),
    dvec2(-DIAGONAL, -DIAGONAL),
];

#[derive(Clone)]
pub(super) struct Ground(pub(super) Arc<dyn Fn(DVec2) -> f64 + Send + Sync>);

impl Ground {
    pub(super) fn height(&self, place: DVec2) -> Option<f64> {
        place.is_finite().then(|| self.0(place)).filter(|height| height.is_finite())
    }

    pub(super) fn normal(&self, place: DVec2) -> Option<Vec3> {
        let fall =
            |way: DVec2| Some(self.height(place - way * SPAN)? - self.height(place + way * SPAN)?);
        Some(dvec3(fall(DVec2::X)?, 2.0 * SPAN, fall(DVec2::Y)?).try_normalize()?.as_vec3())
    }

    /// The lowest that a capsule's feet can be over a place, and the point that holds it there.
    pub(super) fn rest(&self, place: DVec2, radius: f64) -> (f64, DVec3) {
        let sample = |at: DVec2, rise: f64| {
            let height = self.height(at).unwrap_or(f64::NEG_INFINITY);
            (height - rise, dvec3(at.x, height, at.y))
        };
        let rim = RIM.iter().map(|&way| sample(place + way * radius, CONE * radius));
        rim.fold(sample(place, 0.0), |best, next| if next.0 > best.0 { next } else { best })
    }

    /// What is under a capsule that rests on a point. If that is on the face of a cliff whose top is
    /// within its radius, the capsule stands on the lip.
    fn foothold(&self, position: DVec3, point: DVec3, radius: f64) -> SweepHit {
        let face = self.hit(position, point);
        if face.normal.y > CLIFF {
            return face;
        }
        let rim = RIM.iter().map(|&way| position.xz() + way * radius);
        rim.filter_map(|at| Some(dvec3(at.x, self.height(at)?, at.y)))
            .max_by(|a, b| a.y.total_cmp(&b.y))
            .map(|highest| self.hit(position, highest))
            .filter(|lip| lip.normal.y > CLIFF)
            .unwrap_or(face)
    }

    fn hit(&self, position: DVec3, point: DVec3) -> SweepHit {
        SweepHit::new(position, point, self.normal(point.xz()).unwrap_or(Vec3::Y))
    }

    /// The first touch within `limit` of the motion.
    pub(super) fn sweep(
        &self,
        radius: f64,
        feet: DVec3,
        motion: DVec3,
        limit: f64,
    ) -> Option<SweepHit> {
        let at = |share: f64| feet + motion * share;
        let (lowest, point) = self.rest(feet.xz(), radius);
        if motion.xz() == DVec2::ZERO {
            let lands = motion.y < 0.0 && at(limit).y <= lowest;
            return lands.then(|| self.foothold(feet.with_y(lowest.min(feet.y)), point, radius));
        }
        let sunk = (lowest - feet.y).max(0.0);
        let obstacle = |share: f64| {
            let (lowest, point) = self.rest(at(share).xz(), radius);
            (lowest - at(share).y > sunk).then_some(point)
        };
        let strides = (motion.length() * limit / STRIDE).ceil().clamp(1.0, MOST_STRIDES);
        let share = |stride: u32| limit * (f64::from(stride) / strides);
        let (stride, mut point) =
            (1..=strides as u32).find_map(|stride| Some((stride, obstacle(share(stride))?)))?;
        let (mut free, mut blocked) = (share(stride - 1), share(stride));
        while (blocked - free) * motion.length() > 1e-3 && blocked - free > 1e-9 {
            let middle = free.midpoint(blocked);
            match obstacle(middle) {
                Some(nearer) => (blocked, point) = (middle, nearer),
                None => free = middle,
            }
        }
        Some(self.hit(at(free), point))
    }
}
