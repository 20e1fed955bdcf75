//! A shape of many convex pieces, and the seams between them.

use std::fmt;
use std::sync::Arc;

use glam::Vec2;
use rapier2d::parry::partitioning::{Bvh, BvhBuildStrategy};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use warpweft_ecs::{Checksum, Inspect};

use super::hull::Face;
use super::{Hull, polygon};
use crate::error::{COORDINATE, check_xy};

/// Pieces that are nearer than this are joined.
const WELD: f32 = 0.05;

/// Convex polygons that act as one shape, with nothing to catch on where they meet.
///
/// [`ColliderShape::polygon`](crate::ColliderShape::polygon) and [`Solids`](crate::Solids) make one. Clones share it.
#[derive(Clone)]
pub struct Parts(Arc<Shared>);

struct Shared {
    /// Each with whether it is one-way.
    hulls: Vec<(Hull, bool)>,
    tree: Bvh,
    checksum: u64,
}

impl Parts {
    pub(super) fn new(hulls: Vec<(Hull, bool)>) -> Self {
        let bounds = hulls.iter().map(|(hull, _)| hull.bounds()).enumerate();
        let tree = Bvh::from_iter(BvhBuildStrategy::Binned, bounds);
        let mut sum = Checksum::default();
        for (hull, one_way) in &hulls {
            hull.corners().checksum(&mut sum);
            one_way.checksum(&mut sum);
        }
        Self(Arc::new(Shared { hulls, tree, checksum: sum.finish() }))
    }

    /// Each polygon's corners, clockwise on screen, and whether it is one-way.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&[Vec2], bool)> {
        self.0.hulls.iter().map(|(hull, one_way)| (hull.corners(), *one_way))
    }

    pub(crate) fn hulls(&self) -> impl Iterator<Item = (Hull, bool)> {
        self.0.hulls.iter().copied()
    }

    pub(crate) fn center_of(&self, part: u32) -> Vec2 {
        self.0.hulls[part as usize].0.center()
    }

    /// The whole shape's normal at a contact with one part. There is none on a side that another
    /// part covers, or at a corner past which the surface goes on. Such contacts are what a sliding
    /// body would trip on.
    pub(crate) fn normal_at(&self, part: u32, point: Vec2, normal: Vec2) -> Option<Vec2> {
        let hull = &self.0.hulls[part as usize].0;
        let Some(face) = hull.faces().find(|face| face.normal().dot(normal) > 0.9995) else {
            let corner = hull.farthest(normal);
            let mut others = self.others_at(part, corner);
            return others
                .all(|other| other.moved(-corner).reach(normal) <= WELD)
                .then_some(normal);
        };
        // The face is open if it is so to either side, as a floor is at the foot of a wall.
        let along = face.along.dot(point - face.start);
        let margin = (4.0 * WELD).min(face.length / 2.0);
        let is_open = [along - margin, along + margin].into_iter().any(|along| {
            let on_face = face.start + face.along * along.clamp(margin, face.length - margin);
            self.others_at(part, on_face + face.normal() * 2.0 * WELD).next().is_none()
        });
        is_open.then(|| face.normal())
    }

    /// The parts that are solid at a point, but for one. A one-way part is so along its top.
    fn others_at(&self, part: u32, point: Vec2) -> impl Iterator<Item = &Hull> {
        let probe = Hull::new(&[point], WELD);
        let bounds = probe.bounds();
        let near = self.0.tree.leaves(move |node| {
            node.mins().cmple(bounds.maxs).all() && node.maxs().cmpge(bounds.mins).all()
        });
        let is_top =
            move |face: Face| face.normal().y < -0.5 && face.nearest(point).distance(point) < 1.0;
        near.filter(move |&other| other != part).filter_map(move |other| {
            let (hull, one_way) = &self.0.hulls[other as usize];
            (probe.gap(hull).distance <= 0.0 && (!one_way || hull.faces().any(is_top)))
                .then_some(hull)
        })
    }
}

impl PartialEq for Parts {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.iter().eq(other.iter())
    }
}

impl fmt::Debug for Parts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl Inspect for Parts {
    fn checksum(&self, sum: &mut Checksum) {
        sum.write_u64(self.0.checksum);
    }
}

impl Serialize for Parts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Parts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let hull = |(corners, one_way): (Vec<Vec2>, bool)| {
            for &corner in &corners {
                check_xy("corner's place", corner, COORDINATE).map_err(de::Error::custom)?;
            }
            if corners.len() > Hull::MOST_CORNERS || !polygon::is_convex(&corners) {
                return Err(de::Error::custom(
                    "a part is not convex and clockwise, with 3 to 8 corners",
                ));
            }
            Ok((Hull::new(&corners, 0.0), one_way))
        };
        Vec::deserialize(deserializer)?
            .into_iter()
            .map(hull)
            .collect::<Result<_, _>>()
            .map(Self::new)
    }
}
