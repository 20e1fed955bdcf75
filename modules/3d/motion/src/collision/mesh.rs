//! Meshes made ready for queries, and their places in the world.

use std::fmt;
use std::sync::Arc;

use glam::{DVec3, Quat, Vec3};
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::{Ray, RayCast};
use warpweft_assets::Mesh;

use super::SLOP;
use super::triangle::crossing;
use crate::angles::rotation;

/// Beyond this an `f32` cannot tell centimetres apart.
const FARTHEST: f32 = 100_000.0;

/// Why a [`CollisionMesh`] could not be built or placed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CollisionError {
    /// A triangle names a position that is not there.
    #[error("a triangle uses position {found}, but there are {known}; count them from 0")]
    Index {
        /// The one that it names.
        found: u32,
        /// How many there are.
        known: usize,
    },
    /// A position is not finite, or is too far out.
    #[error(
        "the position {0} is not within 100 km of its mesh's origin; use a placement to go far"
    )]
    Position(Vec3),
    /// A placement is not finite, or its scale is not positive.
    #[error("{0:?} needs finite numbers and a scale above 0")]
    Placement(MeshPlacement),
}

/// Triangles that are solid from both sides. Building one takes a while, and may be done in a job.
/// Clones share it.
#[derive(Clone)]
pub struct CollisionMesh(Arc<Indexed>);

struct Indexed {
    triangles: Vec<[Vec3; 3]>,
    tree: Bvh,
    is_closed: bool,
}

/// Whether each edge is also walked the other way, so that the triangles have an inside.
fn is_closed(triangles: &[[Vec3; 3]]) -> bool {
    // Two triangles may differ in the last digit of a corner that they share.
    let weld = |corner: Vec3| (corner * 256.0).round().as_ivec3().to_array();
    let corners = triangles.iter().map(|it| it.map(weld));
    let mut edges: Vec<_> = corners.flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
    let mut backs: Vec<_> = edges.iter().map(|&(from, to)| (to, from)).collect();
    edges.sort_unstable();
    backs.sort_unstable();
    edges == backs
}

impl CollisionMesh {
    /// Triangles of indices into `positions`, anticlockwise from outside. Those with no area are
    /// dropped.
    ///
    /// # Errors
    /// If an index is past the last position, or a position is not within 100 km of the origin.
    pub fn new(positions: &[Vec3], triangles: &[[u32; 3]]) -> Result<Self, CollisionError> {
        let corner = |index: u32| match positions.get(index as usize) {
            Some(&position) if position.length() <= FARTHEST => Ok(position),
            Some(&position) => Err(CollisionError::Position(position)),
            None => Err(CollisionError::Index { found: index, known: positions.len() }),
        };
        let corners = triangles.iter().map(|&[a, b, c]| Ok([corner(a)?, corner(b)?, corner(c)?]));
        let mut triangles = corners.collect::<Result<Vec<_>, _>>()?;
        let is_closed = is_closed(&triangles);
        triangles.retain(|&[a, b, c]| (b - a).cross(c - a).length_squared() > 1e-16);
        let bounds = |&[a, b, c]: &[Vec3; 3]| Aabb::new(a.min(b).min(c), a.max(b).max(c));
        let leaves = triangles.iter().map(bounds).enumerate();
        let tree = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
        Ok(Self(Arc::new(Indexed { triangles, tree, is_closed })))
    }

    /// The triangles of a mesh.
    ///
    /// # Errors
    /// If a vertex is not within 100 km of the origin.
    pub fn from_mesh(mesh: &Mesh) -> Result<Self, CollisionError> {
        let positions: Vec<Vec3> = mesh.vertices().iter().map(|it| it.position.into()).collect();
        Self::new(&positions, mesh.triangles())
    }
}

impl fmt::Debug for CollisionMesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CollisionMesh").field("triangles", &self.0.triangles.len()).finish()
    }
}

/// Where a [`CollisionMesh`] stands. It is scaled, turned, then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshPlacement {
    /// Where its origin goes.
    pub position: DVec3,
    /// Radians to the left.
    pub yaw: f32,
    /// The same along every axis.
    pub scale: f32,
}

impl MeshPlacement {
    /// At a position, neither turned nor scaled.
    pub const fn at(position: DVec3) -> Self {
        Self { position, yaw: 0.0, scale: 1.0 }
    }

    /// Sets [`yaw`](Self::yaw).
    #[must_use]
    pub const fn with_yaw(self, yaw: f32) -> Self {
        Self { yaw, ..self }
    }

    /// Sets [`scale`](Self::scale).
    #[must_use]
    pub const fn with_scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }
}

impl Default for MeshPlacement {
    fn default() -> Self {
        Self::at(DVec3::ZERO)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Placed {
    shape: CollisionMesh,
    pub(super) position: DVec3,
    turn: Quat,
    scale: f32,
    /// No triangle is farther from the position.
    reach: f32,
}

impl Placed {
    pub(super) fn new(
        shape: &CollisionMesh,
        placement: MeshPlacement,
    ) -> Result<Self, CollisionError> {
        let MeshPlacement { position, yaw, scale } = placement;
        if !(position.is_finite() && yaw.is_finite() && scale.is_normal() && scale > 0.0) {
            return Err(CollisionError::Placement(placement));
        }
        let bounds = shape.0.tree.root_aabb();
        let reach = bounds.mins.abs().max(bounds.maxs.abs()).length() * scale;
        Ok(Self { shape: shape.clone(), position, turn: rotation(yaw, 0.0), scale, reach })
    }

    /// If it encloses a point, the height of its top over that point.
    pub(super) fn top_over(&self, point: DVec3) -> Option<f64> {
        if !self.shape.0.is_closed || point.distance(self.position) > self.reach.into() {
            return None;
        }
        let (mut top, mut exits) = (0.0, 0);
        self.visit(point, Vec3::splat(SLOP), Vec3::Y * 2.0 * self.reach, |corners| {
            if let Some((height, side)) = crossing(corners).filter(|it| it.0 > 0.0) {
                (top, exits) = (height.max(top), exits + side);
            }
        });
        (exits > 0).then(|| point.y + f64::from(top))
    }

    /// Visits, relative to `center`, the triangles that an upright cylinder may meet as it moves from
    /// there. `half` is its radius, half its height, and its radius again.
    #[inline]
    pub(super) fn visit(
        &self,
        center: DVec3,
        half: Vec3,
        motion: Vec3,
        mut visit: impl FnMut([Vec3; 3]),
    ) {
        let offset = (center - self.position).as_vec3();
        if (offset.abs() - half - motion.abs()).max_element() > self.reach {
            return;
        }
        let inward = |vector: Vec3| self.turn.conjugate() * vector / self.scale;
        let (ray, half) = (Ray::new(inward(offset), inward(motion)), half / self.scale);
        let Indexed { triangles, tree, .. } = &*self.shape.0;
        let leaves = tree.leaves(|node| {
            Aabb::new(node.mins() - half, node.maxs() + half).intersects_local_ray(&ray, 1.0)
        });
        for leaf in leaves {
            visit(triangles[leaf as usize].map(|it| self.turn * (it - ray.origin) * self.scale));
        }
    }
}
