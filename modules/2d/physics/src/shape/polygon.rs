//! Cutting a polygon into convex pieces.

use glam::Vec2;
use rapier2d::parry::shape::TriMesh;
use rapier2d::parry::transformation::hertel_mehlhorn;

use super::Hull;
use crate::PhysicsError;
use crate::error::{COORDINATE, Checked, check, check_xy};

const MOST_CORNERS: usize = 1024;
/// A corner that is nearer than this to the line of its neighbours adds nothing.
const FLAT: f32 = 0.005;

pub(super) fn convex_pieces(corners: &[Vec2]) -> Checked<Vec<Hull>> {
    check("number of corners", corners.len() as f32, 0.0..=MOST_CORNERS as f32)?;
    corners.iter().try_for_each(|&corner| check_xy("corner's place", corner, COORDINATE))?;
    let mut corners = without_flat_corners(corners.to_vec());
    if corners.len() < 3 {
        return Err(PhysicsError::FlatPolygon);
    }
    if let Some(near) = crossing(&corners) {
        return Err(PhysicsError::CrossedPolygon { near });
    }
    if area(&corners) < 0.0 {
        corners.reverse();
    }
    let near = corners[0];
    let convex = if is_convex(&corners) {
        vec![corners]
    } else {
        let mesh = TriMesh::from_polygon(corners).ok_or(PhysicsError::CrossedPolygon { near })?;
        hertel_mehlhorn(mesh.vertices(), mesh.indices())
    };
    let mut hulls = Vec::new();
    for mut rest in convex.into_iter().map(without_flat_corners) {
        while rest.len() >= 3 {
            let taken = rest.len().min(Hull::MOST_CORNERS);
            hulls.push(Hull::new(&rest[..taken], 0.0));
            rest.drain(1..taken - 1);
        }
    }
    hulls.retain(|hull| is_convex(hull.corners()));
    if hulls.is_empty() { Err(PhysicsError::FlatPolygon) } else { Ok(hulls) }
}

#[cfg(feature = "tilemap")]
pub(super) fn is_flat(corners: &[Vec2]) -> bool {
    corners.len() <= MOST_CORNERS && without_flat_corners(corners.to_vec()).len() < 3
}

/// Positive if the corners run clockwise on screen.
pub(super) fn area(corners: &[Vec2]) -> f32 {
    edges(corners).map(|[a, b]| (a - corners[0]).perp_dot(b - corners[0])).sum::<f32>() / 2.0
}

/// Whether it is convex, has an area and runs clockwise.
pub(super) fn is_convex(corners: &[Vec2]) -> bool {
    let is_behind = |[a, b]: [Vec2; 2], c: Vec2| c == a || c == b || (b - a).perp_dot(c - a) > 0.0;
    corners.len() >= 3
        && area(corners) > 0.0
        && edges(corners).all(|edge| corners.iter().all(|&corner| is_behind(edge, corner)))
}

fn edges(corners: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
}

/// Drops repeated corners, and those in the line of their neighbours.
fn without_flat_corners(mut corners: Vec<Vec2>) -> Vec<Vec2> {
    let (mut at, mut kept) = (0, 0);
    while corners.len() >= 3 && kept < corners.len() {
        let len = corners.len();
        at %= len;
        let (before, after) = (corners[(at + len - 1) % len], corners[(at + 1) % len]);
        if (after - before).perp_dot(corners[at] - before).abs() <= FLAT * before.distance(after) {
            corners.remove(at);
            kept = 0;
        } else {
            (at, kept) = (at + 1, kept + 1);
        }
    }
    corners
}

/// A corner of an edge that meets one which is not its neighbour.
fn crossing(corners: &[Vec2]) -> Option<Vec2> {
    let straddles = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| {
        let side = |at: Vec2| (b - a).as_dvec2().perp_dot((at - a).as_dvec2());
        side(c) * side(d) <= 0.0 && a.min(b).cmple(c.max(d)).all()
    };
    edges(corners).enumerate().find_map(|(index, edge)| {
        let end = corners.len() - usize::from(index == 0);
        let mut later = edges(corners).take(end).skip(index + 2);
        later.any(|other| straddles(edge, other) && straddles(other, edge)).then_some(edge[0])
    })
}
