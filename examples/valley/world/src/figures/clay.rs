//! Skinned triangles, made by joining rings.

use std::f32::consts::{PI, TAU};

use warpweft::math::{Vec3, sin_cos, vec3};
use warpweft::render3d::srgb;

use super::skeleton::Bone;

/// A level ellipse, and what it is painted and moved by.
#[derive(Clone, Copy)]
pub(super) struct Ring {
    center: Vec3,
    /// Along x and z.
    radii: [f32; 2],
    pub(super) color: u32,
    pub(super) bones: [Bone; 2],
    /// The second bone's weight.
    pub(super) share: f32,
}

pub(super) fn ring(center: impl Into<Vec3>, radii: [f32; 2], color: u32, bone: Bone) -> Ring {
    Ring { center: center.into(), radii, color, bones: [bone; 2], share: 0.0 }
}

impl Ring {
    pub(super) fn shared(self, bone: Bone, share: f32) -> Self {
        Self { bones: [self.bones[0], bone], share, ..self }
    }
}

#[derive(Default)]
pub(super) struct Clay {
    pub(super) positions: Vec<Vec3>,
    /// The ring that each vertex is of.
    pub(super) rings: Vec<Ring>,
    pub(super) triangles: Vec<[u32; 3]>,
}

impl Clay {
    /// A closed tube through rings that go downwards. Each stretch has the colour of its upper ring.
    pub(super) fn tube(&mut self, rings: &[Ring]) {
        let sides = if rings.iter().any(|ring| ring.radii[0] > 0.08) { 20 } else { 10 };
        let cap = |ring: &Ring| Ring { radii: [0.0; 2], ..*ring };
        let mut last: Option<Ring> = None;
        for ring in rings
            .first()
            .map(cap)
            .into_iter()
            .chain(rings.iter().copied())
            .chain(rings.last().map(cap))
        {
            // A second ring in the same place keeps the change of colour sharp.
            if let Some(above) = last.filter(|above| above.color != ring.color) {
                self.add_ring(Ring { color: above.color, ..ring }, sides, true);
            }
            self.add_ring(ring, sides, last.is_some());
            last = Some(ring);
        }
    }

    pub(super) fn ball(
        &mut self,
        center: impl Into<Vec3>,
        radii: [f32; 3],
        color: u32,
        bone: Bone,
    ) {
        let center = center.into();
        self.tube(&[0.04, 0.14, 0.26, 0.38, 0.5, 0.62, 0.74, 0.86, 0.96].map(|share| {
            let (out, up) = sin_cos(share * PI);
            ring(center + Vec3::Y * up * radii[1], [radii[0] * out, radii[2] * out], color, bone)
        }));
    }

    fn add_ring(&mut self, ring: Ring, sides: u32, is_joined: bool) {
        let first = self.positions.len() as u32;
        for side in 0..sides {
            let (x, z) = sin_cos(side as f32 / sides as f32 * TAU);
            self.positions.push(ring.center + vec3(x * ring.radii[0], 0.0, z * ring.radii[1]));
            self.rings.push(ring);
            if is_joined {
                let (here, next) = (first + side, first + (side + 1) % sides);
                self.triangles
                    .extend([[here - sides, here, next], [here - sides, next, next - sides]]);
            }
        }
    }

    pub(super) fn normals(&self) -> Vec<Vec3> {
        let mut sums = vec![Vec3::ZERO; self.positions.len()];
        for triangle in &self.triangles {
            let [a, b, c] = triangle.map(|index| self.positions[index as usize]);
            triangle.iter().for_each(|&index| sums[index as usize] += (b - a).cross(c - a));
        }
        sums.into_iter().map(|sum| sum.normalize_or(Vec3::Y)).collect()
    }

    pub(super) fn colors(&self) -> impl Iterator<Item = Vec3> {
        self.rings.iter().map(|ring| srgb(ring.color))
    }
}
