//! Triangles in three dimensions, as plain data.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use warpweft_runtime::math::Vec3;

use crate::LoadError;

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct Vertex {
    /// In metres, right-handed, with y up.
    pub position: [f32; 3],
    /// With a length of 1.
    pub normal: [f32; 3],
    /// From the top left of a texture.
    pub uv: [f32; 2],
    /// sRGB, with straight alpha.
    pub color: [u8; 4],
    /// How much the wind moves it: 0 at a root, and about 1 at a tip.
    pub sway: f32,
}

impl Vertex {
    /// A white one that holds still.
    pub fn new(position: Vec3, normal: Vec3) -> Self {
        Self { position: position.into(), normal: normal.into(), color: [255; 4], ..Self::zeroed() }
    }

    fn is_finite(&self) -> bool {
        let numbers = self.position.iter().chain(&self.normal).chain(&self.uv);
        numbers.chain([&self.sway]).all(|number| number.is_finite())
    }
}

/// Triangles that wind counter-clockwise, seen from the front. Making one sorts its vertices, so make a
/// large one on a job.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Mesh {
    vertices: Vec<Vertex>,
    triangles: Vec<[u32; 3]>,
    #[serde(skip)]
    welded_normals: Vec<[i8; 4]>,
    #[serde(skip)]
    bounds: [Vec3; 2],
}

#[derive(Deserialize)]
#[serde(rename = "Mesh")]
struct Unchecked {
    vertices: Vec<Vertex>,
    triangles: Vec<[u32; 3]>,
}

impl TryFrom<Unchecked> for Mesh {
    type Error = LoadError;

    fn try_from(Unchecked { vertices, triangles }: Unchecked) -> Result<Self, LoadError> {
        Self::new(vertices, triangles)
    }
}

impl Mesh {
    /// Triangles of indices into `vertices`.
    ///
    /// # Errors
    /// If an index is past the last vertex, or a number is not finite.
    pub fn new(vertices: Vec<Vertex>, triangles: Vec<[u32; 3]>) -> Result<Self, LoadError> {
        let count = vertices.len();
        if let Some(at) = vertices.iter().position(|vertex| !vertex.is_finite()) {
            return Err(LoadError::Invalid(format!("vertex {at} has a number that is not finite")));
        }
        let indices = triangles.as_flattened();
        if let Some(at) = indices.iter().position(|&index| index as usize >= count) {
            let (triangle, index) = (at / 3, indices[at]);
            let message =
                format!("triangle {triangle} names vertex {index}, and there are {count}");
            return Err(LoadError::Invalid(message));
        }
        let positions = || vertices.iter().map(|vertex| Vec3::from(vertex.position));
        let bounds = [Vec3::min, Vec3::max].map(|end| positions().reduce(end).unwrap_or_default());
        Ok(Self { welded_normals: weld_normals(&vertices), bounds, vertices, triangles })
    }

    /// Its corners.
    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    /// Its triangles.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// The least and the greatest corner of the box around it.
    pub fn bounds(&self) -> [Vec3; 2] {
        self.bounds
    }

    /// For each vertex, the mean normal of all that share its position, in 127ths, and then a zero.
    /// An outline that is pushed along these does not split at a sharp edge.
    pub fn welded_normals(&self) -> &[[i8; 4]] {
        &self.welded_normals
    }
}

fn weld_normals(vertices: &[Vertex]) -> Vec<[i8; 4]> {
    // Adding zero makes one zero of the two.
    let place = |&index: &usize| vertices[index].position.map(|number| (number + 0.0).to_bits());
    let mut order: Vec<_> = (0..vertices.len()).collect();
    order.sort_by_key(place);
    let mut welded = vec![[0; 4]; vertices.len()];
    for sharers in order.chunk_by(|a, b| place(a) == place(b)) {
        let sum: Vec3 = sharers.iter().map(|&index| Vec3::from(vertices[index].normal)).sum();
        let normal = (sum.normalize_or_zero() * 127.0).round().extend(0.0).to_array();
        sharers.iter().for_each(|&index| welded[index] = normal.map(|number| number as i8));
    }
    welded
}
