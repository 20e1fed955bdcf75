//! A mesh in the making, and the few ways in which kits add to one.

use std::f32::consts::TAU;

use warpweft_assets::{Mesh, Vertex};
use warpweft_runtime::math::{Affine3A, Quat, Vec2, Vec3, sin_cos, vec2, vec3};

use super::foliage::SOLID;
use super::{Finish, Piece};
use crate::FieldError;

/// A place on a surface, with its sRGB colour.
#[derive(Clone, Copy)]
pub(super) struct Point(pub Vec3, pub Vec3);

impl Point {
    pub(super) fn vertex(self, normal: Vec3) -> Vertex {
        let color = (self.1.extend(1.0) * 255.0).round().to_array().map(|it| it as u8);
        Vertex { color, uv: SOLID, ..Vertex::new(self.0, normal.normalize_or(Vec3::Y)) }
    }
}

#[derive(Default)]
pub(super) struct Shape {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

impl Shape {
    /// A convex polygon.
    pub(super) fn fan(&mut self, corners: impl IntoIterator<Item = Vertex>) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        let rest = first + 2..self.vertices.len() as u32;
        self.triangles.extend(rest.map(|corner| [first, corner - 1, corner]));
    }

    /// A convex polygon that is lit as a flat face.
    pub(super) fn facet(&mut self, corners: &[Point]) {
        let normal = normal_of(corners.iter().map(|it| it.0));
        self.fan(corners.iter().map(|it| it.vertex(normal)));
    }

    /// A smooth skin over sections of `sides` points each. Seen from the next section, a section runs
    /// counter-clockwise, as [`around`] does from above. Gives the new vertices.
    pub(super) fn loft(
        &mut self,
        sections: usize,
        sides: usize,
        mut point: impl FnMut(usize, usize) -> Point,
    ) -> &mut [Vertex] {
        let points: Vec<_> =
            (0..sections * sides).map(|at| point(at / sides, at % sides)).collect();
        let index = |section: usize, side: usize| section * sides + side % sides;
        let first = self.vertices.len();
        let mut normals = vec![Vec3::ZERO; points.len()];
        for (section, side) in (1..sections).flat_map(|it| (0..sides).map(move |side| (it, side))) {
            let (low, high) = (section - 1, section);
            let quad = [(low, side), (low, side + 1), (high, side + 1), (high, side)];
            let quad = quad.map(|(section, side)| index(section, side));
            let normal = normal_of(quad.iter().map(|&it| points[it].0));
            quad.iter().for_each(|&it| normals[it] += normal);
            let [a, b, c, d] = quad.map(|it| (first + it) as u32);
            self.triangles.extend([[a, b, c], [a, c, d]]);
        }
        self.vertices.extend(points.iter().zip(normals).map(|(it, normal)| it.vertex(normal)));
        &mut self.vertices[first..]
    }

    /// A skin along a path of centres and radii.
    pub(super) fn tube(
        &mut self,
        path: &[(Vec3, f32)],
        sides: usize,
        mut color: impl FnMut(usize, usize) -> Vec3,
    ) {
        // Carrying one direction along the path keeps the skin from twisting.
        let mut across = (path[1].0 - path[0].0).normalize_or(Vec3::Y).any_orthonormal_vector();
        self.loft(path.len(), sides, |section, side| {
            let [before, after] = [section.saturating_sub(1), (section + 1).min(path.len() - 1)];
            let along = (path[after].0 - path[before].0).normalize_or(Vec3::Y);
            if side == 0 {
                across = across.reject_from_normalized(along).normalize_or(Vec3::X);
            }
            let ((center, radius), turn) = (path[section], circle(side as f32 / sides as f32));
            let out = across * turn.x + along.cross(across) * turn.y;
            Point(center + out * radius, color(section, side))
        });
    }

    /// An ellipsoid of `bands` from pole to pole.
    pub(super) fn ball(
        &mut self,
        center: Vec3,
        radii: Vec3,
        bands: usize,
        color: Vec3,
    ) -> &mut [Vertex] {
        let sides = bands * 2;
        self.loft(bands + 1, sides, |band, side| {
            let slope = circle(band as f32 / sides as f32);
            let out = around(side as f32 / sides as f32) * slope.y - Vec3::Y * slope.x;
            Point(center + out * radii, color)
        })
    }

    pub(super) fn append(&mut self, vertices: &[Vertex], triangles: &[[u32; 3]], at: Affine3A) {
        let first = self.vertices.len() as u32;
        let [x, y, z] = [at.x_axis, at.y_axis, at.z_axis].map(Vec3::from);
        // The cofactors turn normals as the inverse transpose does, and exist for a flat placement too.
        let facing = at.matrix3.determinant().signum();
        let cofactors = [y.cross(z), z.cross(x), x.cross(y)].map(|it| it * facing);
        self.vertices.extend(vertices.iter().map(|vertex| {
            let normal: Vec3 =
                cofactors.iter().zip(vertex.normal).map(|(axis, it)| axis * it).sum();
            Vertex {
                position: at.transform_point3(vertex.position.into()).into(),
                normal: normal.normalize_or(Vec3::Y).into(),
                ..*vertex
            }
        }));
        let wound = |&[a, b, c]: &[u32; 3]| if facing < 0.0 { [a, c, b] } else { [a, b, c] };
        self.triangles.extend(triangles.iter().map(|it| wound(it).map(|corner| first + corner)));
    }

    pub(super) fn place(&mut self, other: &Self, at: Affine3A) {
        self.append(&other.vertices, &other.triangles, at);
    }

    pub(super) fn into_piece(self, finish: Finish) -> Result<Piece, FieldError> {
        let mesh = Mesh::new(self.vertices, self.triangles);
        let refuse = |error| FieldError::new("placement", format_args!("must be finite: {error}"));
        Ok(Piece { finish, mesh: mesh.map_err(refuse)? })
    }
}

/// The unit normal of a polygon, or zero if it has no area.
pub(super) fn normal_of(mut corners: impl Iterator<Item = Vec3>) -> Vec3 {
    let first = corners.next().unwrap_or_default();
    let add = |(sum, last): (Vec3, Vec3), it: Vec3| (sum + last.cross(it - first), it - first);
    corners.fold((Vec3::ZERO, Vec3::ZERO), add).0.normalize_or_zero()
}

/// The point so many turns round the unit circle.
pub(super) fn circle(turns: f32) -> Vec2 {
    let (sine, cosine) = sin_cos(turns * TAU);
    vec2(cosine, sine)
}

/// The level direction so many turns from x, counter-clockwise from above.
pub(super) fn around(turns: f32) -> Vec3 {
    let point = circle(turns);
    vec3(point.x, 0.0, -point.y)
}

pub(super) fn turned(axis: Vec3, turns: f32) -> Quat {
    let half = circle(turns / 2.0);
    Quat::from_vec4((axis * half.y).extend(half.x))
}
