//! Building each distinct kit once, and standing it on the ground.

use std::sync::Arc;
use std::task::Poll;

use glam::{Affine3A, DVec3, Quat, Vec3};
use warpweft_runtime::{Job, Jobs, PureJob};

use super::Placement;
use crate::kits::{Kit, Piece};
use crate::terrain::Ground;

const AT_ONCE: usize = 32;
/// What one region's kits may have together, as they are drawn.
const MOST_VERTICES: usize = 4_000_000;

/// A kit as it stands in the world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedKit {
    /// What the file said.
    pub placement: Placement,
    /// Where the kit's origin is.
    pub position: DVec3,
    /// Its meshes, about that origin. Equal kits share them, in every region.
    pub pieces: Arc<[Piece]>,
}

impl PlacedKit {
    /// From the space of its meshes to the world's, less `origin`.
    pub fn transform(&self, origin: DVec3) -> Affine3A {
        let Placement { yaw, scale, .. } = self.placement;
        let (sine, cosine) = warpweft_runtime::math::sin_cos(yaw / 2.0);
        let (turn, offset) = (Quat::from_xyzw(0.0, sine, 0.0, cosine), self.position - origin);
        Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, offset.as_vec3())
    }

    /// Stands it on the ground, and returns whether that moved it.
    pub(super) fn settle(&mut self, ground: &Ground) -> bool {
        let y = f64::from(ground.height(self.placement.at) + self.placement.lift);
        std::mem::replace(&mut self.position.y, y) != y
    }
}

#[derive(Default)]
pub(super) struct Workshop {
    building: Vec<(Kit, Job<<Kit as PureJob>::Output>)>,
    built: Vec<(Kit, Result<Arc<[Piece]>, String>)>,
}

impl Workshop {
    pub(super) fn receive(&mut self) {
        self.building.retain_mut(|(kit, job)| {
            let Some(result) = job.take() else { return true };
            let result = result.map_err(|error| error.to_string());
            let pieces = result.and_then(|built| built.map_err(|error| error.to_string()));
            self.built.push((*kit, pieces.map(Arc::from)));
            false
        });
    }

    /// The placed kits, once all are built. Until then it starts some of those that are lacking.
    pub(super) fn place(
        &mut self,
        placements: &[Placement],
        ground: &Ground,
        jobs: &Jobs,
    ) -> Poll<Result<Vec<PlacedKit>, String>> {
        let (mut vertices, mut is_whole) = (0, true);
        for (index, &Placement { kit, .. }) in placements.iter().enumerate() {
            match self.find(&kit) {
                Some(Ok(pieces)) => {
                    vertices += pieces.iter().map(|it| it.mesh.vertices().len()).sum::<usize>();
                }
                Some(Err(cause)) => return Poll::Ready(Err(format!("`kits[{index}]`: {cause}"))),
                None => {
                    is_whole = false;
                    if self.building.len() < AT_ONCE && self.building.iter().all(|it| it.0 != kit) {
                        self.building.push((kit, jobs.run(kit)));
                    }
                }
            }
            if vertices > MOST_VERTICES {
                let fault = format!("`kits` have over {MOST_VERTICES} vertices; split the region");
                return Poll::Ready(Err(fault));
            }
        }
        if !is_whole {
            return Poll::Pending;
        }
        let placed = placements.iter().filter_map(|&placement| {
            let pieces = self.find(&placement.kit)?.clone().ok()?;
            let position = DVec3::new(placement.at.x, 0.0, placement.at.y);
            let mut placed = PlacedKit { placement, position, pieces };
            placed.settle(ground);
            Some(placed)
        });
        Poll::Ready(Ok(placed.collect()))
    }

    fn find(&self, kit: &Kit) -> Option<&Result<Arc<[Piece]>, String>> {
        self.built.iter().find(|(built, _)| built == kit).map(|(_, pieces)| pieces)
    }

    pub(super) fn retain(&mut self, is_used: impl Fn(&Kit) -> bool) {
        self.building.retain(|(kit, _)| is_used(kit));
        self.built.retain(|(kit, _)| is_used(kit));
    }
}
