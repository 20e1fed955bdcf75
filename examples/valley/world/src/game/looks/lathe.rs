//! Meshes that are turned on a lathe.

use std::f32::consts::{PI, TAU};

use warpweft::assets::LoadError;
use warpweft::math::{Affine3A, cos, sin};
use warpweft::prelude::*;
use warpweft::render3d::{Mesh, Vertex};

/// Turned pieces, which become one mesh.
#[derive(Default)]
pub(super) struct Lathe {
    vertices: Vec<Vertex>,
    triangles: Vec<[u32; 3]>,
}

impl Lathe {
    /// Turns a line of radii and heights, from the bottom up, about y. A point that is given twice
    /// makes a hard edge. `uv.y` is the height.
    pub(super) fn turn(mut self, line: &[Vec2], sides: u32, place: Affine3A, rgb: u32) -> Self {
        let (first, [_, r, g, b]) = (self.vertices.len() as u32, rgb.to_be_bytes());
        let to_normal = place.matrix3.inverse().transpose();
        for (index, point) in line.iter().enumerate() {
            let along = line[(index + 1).min(line.len() - 1)] - line[index.saturating_sub(1)];
            self.vertices.extend((0..sides).map(|side| {
                let angle = TAU * side as f32 / sides as f32;
                let out = vec3(sin(angle), 0.0, cos(angle));
                let position = place.transform_point3(out * point.x + Vec3::Y * point.y);
                let normal = to_normal * (out * along.y - Vec3::Y * along.x);
                let mut vertex = Vertex::new(position, normal.normalize_or(Vec3::Y));
                (vertex.color, vertex.uv) = ([r, g, b, 255], [0.0, point.y]);
                vertex
            }));
        }
        for ring in (0..line.len() as u32 - 1).map(|ring| first + ring * sides) {
            for side in 0..sides {
                let (a, b) = (ring + side, ring + (side + 1) % sides);
                self.triangles.extend([[a, b, b + sides], [a, b + sides, a + sides]]);
            }
        }
        self
    }

    /// An ellipsoid, by its radii.
    pub(super) fn ball(self, at: Vec3, radii: Vec3, turn: Quat, rgb: u32) -> Self {
        let line: [Vec2; 9] = std::array::from_fn(|ring| {
            let angle = PI * ring as f32 / 8.0;
            vec2(sin(angle), -cos(angle))
        });
        self.turn(&line, 12, Affine3A::from_scale_rotation_translation(radii, turn, at), rgb)
    }

    pub(super) fn finish(self) -> Result<Mesh, LoadError> {
        Mesh::new(self.vertices, self.triangles)
    }

    /// With flat faces, as a cut stone has.
    pub(super) fn faceted(self) -> Result<Mesh, LoadError> {
        let faces = self.triangles.iter().flat_map(|triangle| {
            let corners = triangle.map(|index| self.vertices[index as usize]);
            let [a, b, c] = corners.map(|corner| Vec3::from(corner.position));
            let normal = (b - a).cross(c - a).normalize_or(Vec3::Y).into();
            corners.map(|mut corner| {
                corner.normal = normal;
                corner
            })
        });
        let triangles =
            (0..self.triangles.len() as u32).map(|face| [0, 1, 2].map(|it| 3 * face + it));
        Mesh::new(faces.collect(), triangles.collect())
    }
}
