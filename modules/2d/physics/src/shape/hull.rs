//! A convex polygon with rounded corners, which every piece of every shape is.
//!
//! Distances between two of them have a closed form. So a cast gets a face's exact normal, and takes
//! no memory; the iterative methods for general shapes give neither.

use glam::{Vec2, vec2};
use rapier2d::geometry::Aabb;
use rapier2d::math::Pose;

/// One corner makes a circle and two a capsule. More run clockwise on screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hull {
    corners: [Vec2; Self::MOST_CORNERS],
    len: usize,
    pub(crate) radius: f32,
}

/// How one hull stands to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    /// Negative if they overlap.
    pub(crate) distance: f32,
    /// Out of the other.
    pub(crate) normal: Vec2,
    /// On the other.
    pub(crate) point: Vec2,
}

#[derive(Clone, Copy)]
pub(crate) struct Face {
    pub(crate) start: Vec2,
    pub(crate) along: Vec2,
    pub(crate) length: f32,
}

impl Face {
    pub(crate) fn normal(&self) -> Vec2 {
        vec2(self.along.y, 0.0 - self.along.x)
    }

    pub(crate) fn nearest(&self, point: Vec2) -> Vec2 {
        self.start + self.along * self.along.dot(point - self.start).clamp(0.0, self.length)
    }
}

impl Hull {
    pub(crate) const MOST_CORNERS: usize = 8;

    pub(crate) fn new(corners: &[Vec2], radius: f32) -> Self {
        let mut all = [Vec2::ZERO; Self::MOST_CORNERS];
        all[..corners.len()].copy_from_slice(corners);
        Self { corners: all, len: corners.len(), radius }
    }

    pub(crate) fn rect(min: Vec2, max: Vec2) -> Self {
        Self::new(&[min, vec2(max.x, min.y), max, vec2(min.x, max.y)], 0.0)
    }

    pub(crate) fn corners(&self) -> &[Vec2] {
        &self.corners[..self.len]
    }

    pub(crate) fn faces(&self) -> impl Iterator<Item = Face> {
        let corners = self.corners();
        corners.iter().zip(corners.iter().cycle().skip(1)).filter_map(|(&start, &end)| {
            let length = start.distance(end);
            (length > 0.0).then(|| Face { start, along: (end - start) / length, length })
        })
    }

    pub(crate) fn bounds(&self) -> Aabb {
        let first = self.corners[0];
        let (min, max) = self
            .corners()
            .iter()
            .fold((first, first), |(min, max), &at| (min.min(at), max.max(at)));
        Aabb::new(min - self.radius, max + self.radius)
    }

    /// The bounds of all that it passes over.
    pub(crate) fn bounds_along(&self, travel: Vec2, margin: f32) -> Aabb {
        let Aabb { mins, maxs } = self.bounds();
        Aabb::new(mins + travel.min(Vec2::ZERO) - margin, maxs + travel.max(Vec2::ZERO) + margin)
    }

    /// The middle of its bounds.
    pub(crate) fn center(&self) -> Vec2 {
        self.bounds().center()
    }

    /// A point that is well inside it, and how far that is from the outside.
    pub(crate) fn core(&self) -> (Vec2, f32) {
        let middle = self.corners().iter().sum::<Vec2>() / self.len as f32;
        let depths = self.faces().map(|face| face.normal().dot(face.start - middle));
        (middle, self.radius + depths.reduce(f32::min).unwrap_or(0.0).max(0.0))
    }

    /// How far it extends in a direction.
    pub(crate) fn reach(&self, direction: Vec2) -> f32 {
        self.farthest(direction).dot(direction) + self.radius
    }

    pub(super) fn farthest(&self, direction: Vec2) -> Vec2 {
        let further = |a: Vec2, &b: &Vec2| if (b - a).dot(direction) > 0.0 { b } else { a };
        self.corners().iter().fold(self.corners[0], further)
    }

    pub(crate) fn moved(mut self, offset: Vec2) -> Self {
        self.corners.iter_mut().for_each(|corner| *corner += offset);
        self
    }

    pub(crate) fn placed(mut self, pose: &Pose) -> Self {
        self.corners[..self.len].iter_mut().for_each(|at| *at = pose.transform_point(*at));
        self
    }

    /// With every side moved inward, though by no more than most of the way to its core.
    pub(crate) fn inset(self, depth: f32) -> Self {
        let (middle, most) = self.core();
        let depth = depth.min(most * 0.75);
        if self.len < 3 {
            return Self { radius: self.radius - depth, ..self };
        }
        let mut inset = self.mitred(depth);
        // A side that is shorter than the depth would turn over.
        if self.faces().zip(inset.faces()).any(|(old, new)| old.along.dot(new.along) < 0.9) {
            let share = depth / most;
            inset.corners = self.corners.map(|corner| corner.lerp(middle, share));
        }
        inset
    }

    /// A polygon with its corners moved so that every side is `depth` farther in.
    fn mitred(&self, depth: f32) -> Self {
        let mut mitred = *self;
        for (index, corner) in self.corners().iter().enumerate() {
            let before =
                (corner - self.corners[(index + self.len - 1) % self.len]).normalize_or_zero();
            let after = (self.corners[(index + 1) % self.len] - corner).normalize_or_zero();
            mitred.corners[index] +=
                (before + after).perp() / (1.0 + before.dot(after)).max(1e-6) * depth;
        }
        mitred
    }

    pub(crate) fn gap(&self, other: &Self) -> Gap {
        let gap = self.gap_between_corners(other);
        Gap {
            distance: gap.distance - self.radius - other.radius,
            point: gap.point + gap.normal * other.radius,
            ..gap
        }
    }

    /// The gap if neither had a radius.
    fn gap_between_corners(&self, other: &Self) -> Gap {
        let (theirs, ours) = (other.widest_axis(self), self.widest_axis(other));
        let axis = if theirs.distance >= ours.distance {
            theirs
        } else {
            Gap { normal: Vec2::ZERO - ours.normal, point: other.farthest(-ours.normal), ..ours }
        };
        if axis.distance <= 0.0 && axis.distance.is_finite() {
            return axis;
        }

        // The nearest points, and whether one is part of the way along a side.
        let mut pair = (self.corners[0], other.corners[0]);
        let (mut least, mut is_on_side) = (pair.0.distance_squared(pair.1), false);
        for (sides, corners, is_swapped) in [(other, self, false), (self, other, true)] {
            for face in sides.faces() {
                for &corner in corners.corners() {
                    let (offset, nearest) = (corner - face.start, face.nearest(corner));
                    let is_beside = (0.0..=face.length).contains(&offset.dot(face.along));
                    let height = offset.dot(face.normal());
                    let squared =
                        if is_beside { height * height } else { corner.distance_squared(nearest) };
                    if squared < least {
                        (least, is_on_side) = (squared, is_beside);
                        pair = if is_swapped { (nearest, corner) } else { (corner, nearest) };
                    }
                }
            }
        }
        // Unless two corners are nearest the axis is the answer, and has less rounding in it.
        let (offset, point) = (pair.0 - pair.1, pair.1);
        if axis.distance > 0.0 && (is_on_side || offset.perp_dot(axis.normal).abs() <= 1e-4) {
            return Gap { point, ..axis };
        }
        Gap { distance: least.sqrt(), normal: offset.normalize_or(Vec2::NEG_Y), point }
    }

    /// The side of this hull that `other` is farthest outside of.
    fn widest_axis(&self, other: &Self) -> Gap {
        let mut widest =
            Gap { distance: f32::NEG_INFINITY, normal: Vec2::NEG_Y, point: Vec2::ZERO };
        let mut consider = |face: &Face, normal: Vec2| {
            let deepest = other.farthest(-normal);
            let distance = normal.dot(deepest - face.start);
            if distance > widest.distance {
                widest = Gap { distance, normal, point: face.nearest(deepest) };
            }
        };
        for face in self.faces() {
            consider(&face, face.normal());
            if self.len == 2 {
                consider(&face, -face.along);
            }
        }
        widest
    }

    /// The share of `travel` after which it is within `clearance` of `other` and still closing.
    pub(crate) fn cast(&self, travel: Vec2, other: &Self, clearance: f32) -> Option<(f32, Gap)> {
        // Near the origin, numbers have the most digits to spare.
        let origin = self.corners[0];
        let (this, other) = (self.moved(-origin), other.moved(-origin));
        let length = travel.length();
        let is_closing = |gap: &Gap| -travel.dot(gap.normal) > length * 1e-6;
        let (mut share, mut gap) = (0.0, this.gap(&other));
        // The gap is convex in the share, so Newton's method closes in and never goes past.
        for _ in 0..32 {
            if !is_closing(&gap) {
                return None;
            }
            if gap.distance <= clearance + 1e-3 + length * share * 4e-7 {
                break;
            }
            share += (gap.distance - clearance) / -travel.dot(gap.normal);
            if share > 1.0 {
                return None;
            }
            let next = this.moved(travel * share).gap(&other);
            // Where two corners meet exactly, the side that was approached is the one that counts.
            let is_at_corner = next.distance <= 1e-3 && !is_closing(&next);
            gap = if is_at_corner { Gap { normal: gap.normal, ..next } } else { next };
        }
        Some((share, Gap { point: gap.point + origin, ..gap }))
    }
}
