//! Polygons, cut into triangles when they are made.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::StageError;

/// A closed figure of straight sides, convex or not. Clones share its points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Vec2>", into = "Vec<Vec2>")]
pub struct Polygon(Arc<Parts>);

#[derive(Debug, PartialEq)]
struct Parts {
    points: Vec<Vec2>,
    triangles: Vec<[usize; 3]>,
}

impl Polygon {
    /// The most points that one may have.
    const MAX_POINTS: usize = 512;

    /// A polygon through these points, in either direction. One that repeats the last is left out.
    ///
    /// # Errors
    /// If they are under 3 or over 512, one is not finite, or the sides cross.
    pub fn new(points: impl IntoIterator<Item = Vec2>) -> Result<Self, StageError> {
        let refuse = |cause| Err(StageError::BadPolygon(cause));
        let mut points: Vec<_> = points.into_iter().take(Self::MAX_POINTS + 1).collect();
        if points.len() > Self::MAX_POINTS {
            return refuse("there are over 512; split the figure");
        }
        if !points.iter().all(|point| point.is_finite()) {
            return refuse("one is NaN or infinite");
        }
        points.dedup();
        if points.first() == points.last() {
            points.pop();
        }
        let sides = || sides(&points);
        if sides().any(|one| sides().any(|other| cross(one, other))) {
            return refuse("the sides cross; list them in order around the edge");
        }
        match clip_ears(&points) {
            Some(triangles) if !triangles.is_empty() => {
                Ok(Self(Arc::new(Parts { points, triangles })))
            }
            _ => refuse("they enclose no single area; give three or more that are not in a line"),
        }
    }

    /// The corners, in order.
    pub fn points(&self) -> &[Vec2] {
        &self.0.points
    }

    pub(crate) fn sides(&self) -> impl Iterator<Item = [Vec2; 2]> {
        sides(self.points())
    }

    /// Each triangle's corners, and whether the side that faces each is one of the polygon's.
    pub(crate) fn triangles(&self) -> impl Iterator<Item = ([Vec2; 3], [bool; 3])> {
        let Parts { points, triangles } = &*self.0;
        let is_side = |a: usize, b: usize| [1, points.len() - 1].contains(&a.abs_diff(b));
        triangles.iter().map(move |&[a, b, c]| {
            ([a, b, c].map(|at| points[at]), [is_side(b, c), is_side(c, a), is_side(a, b)])
        })
    }
}

impl TryFrom<Vec<Vec2>> for Polygon {
    type Error = StageError;

    fn try_from(points: Vec<Vec2>) -> Result<Self, StageError> {
        Self::new(points)
    }
}

impl From<Polygon> for Vec<Vec2> {
    fn from(polygon: Polygon) -> Self {
        polygon.points().to_vec()
    }
}

fn sides(points: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    points.iter().zip(points.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// Twice the signed area of a triangle.
fn turn(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    let [a, b, c] = [a, b, c].map(|point| point.as_dvec2());
    (b - a).perp_dot(c - a)
}

fn cross([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> bool {
    turn(a, b, c) * turn(a, b, d) < 0.0 && turn(c, d, a) * turn(c, d, b) < 0.0
}

fn clip_ears(points: &[Vec2]) -> Option<Vec<[usize; 3]>> {
    let winding = sides(points).map(|[a, b]| turn(Vec2::ZERO, a, b)).sum::<f64>().signum();
    let inward = |a: usize, b: usize, c: usize| turn(points[a], points[b], points[c]) * winding;
    let (mut left, mut triangles) = (Vec::from_iter(0..points.len()), Vec::new());
    let mut start = 0;
    while left.len() >= 3 {
        let count = left.len();
        let corner = |at: usize| [at + count - 1, at, at + 1].map(|at| left[at % count]);
        let is_ear = |&at: &usize| {
            let [a, b, c] = corner(at);
            let is_within = |&other: &usize| {
                ![a, b, c].iter().any(|&own| points[own] == points[other])
                    && [(a, b), (b, c), (c, a)].iter().all(|&(p, q)| inward(p, q, other) >= 0.0)
            };
            inward(a, b, c) > 0.0 && !left.iter().any(is_within)
        };
        let Some(at) = (start..start + count).map(|at| at % count).find(is_ear) else {
            let is_flat = (0..count).map(corner).all(|[a, b, c]| inward(a, b, c) == 0.0);
            return is_flat.then_some(triangles);
        };
        triangles.push(corner(at));
        left.remove(at);
        // Passing over the neighbour gives fatter triangles than a fan.
        start = at + 1;
    }
    Some(triangles)
}
