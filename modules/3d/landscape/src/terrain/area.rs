//! Rectangles and lines on the map. A `DVec2` holds x and z.

use glam::DVec2;
use serde::{Deserialize, Serialize};
use warpweft_ecs::Inspect;

/// A rectangle of the map, with its edges.
#[derive(Inspect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Area {
    /// The least x and z.
    pub min: DVec2,
    /// The greatest x and z.
    pub max: DVec2,
}

impl Area {
    /// The whole map.
    pub const EVERYWHERE: Self = Self { min: DVec2::NEG_INFINITY, max: DVec2::INFINITY };
    /// None of it.
    pub const NOWHERE: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    /// The least that holds these points.
    pub fn of(points: impl IntoIterator<Item = DVec2>) -> Self {
        points.into_iter().map(|at| Self { min: at, max: at }).fold(Self::NOWHERE, Self::union)
    }

    /// The least that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// With each edge moved outwards.
    #[must_use]
    pub fn grown(self, meters: f64) -> Self {
        Self { min: self.min - meters, max: self.max + meters }
    }

    /// Whether the point is inside, or on an edge.
    #[inline]
    pub fn contains(&self, at: DVec2) -> bool {
        self.min.x <= at.x && at.x <= self.max.x && self.min.y <= at.y && at.y <= self.max.y
    }

    /// Whether the two share a point.
    #[inline]
    pub fn touches(&self, other: &Self) -> bool {
        self.min.max(other.min).cmple(self.max.min(other.max)).all()
    }

    /// The distance to a point, which is 0 inside.
    #[inline]
    pub fn distance(&self, at: DVec2) -> f64 {
        (self.min - at).max(at - self.max).max(DVec2::ZERO).length()
    }
}

#[inline]
pub(crate) fn distance_to_segment(at: DVec2, from: DVec2, to: DVec2) -> f64 {
    from_segment(at, from, to).length()
}

/// The way to `at` from the nearest point of a segment.
#[inline]
fn from_segment(at: DVec2, from: DVec2, to: DVec2) -> DVec2 {
    let (along, offset) = (to - from, at - from);
    let share = offset.dot(along) / along.length_squared().max(f64::MIN_POSITIVE);
    offset - along * share.clamp(0.0, 1.0)
}

/// One point is a line too, and no points are infinitely far.
#[inline]
pub(crate) fn distance_to_line(at: DVec2, line: &[DVec2]) -> f64 {
    // Masks are mostly of one point, which needs no division.
    if let [point] = *line {
        return at.distance(point);
    }
    let squares =
        line.array_windows().map(|&[from, to]| from_segment(at, from, to).length_squared());
    squares.fold(f64::INFINITY, f64::min).sqrt()
}

pub(crate) fn segments(line: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> {
    let lone = if let [point] = *line { Some([point; 2]) } else { None };
    line.array_windows().copied().chain(lone)
}
