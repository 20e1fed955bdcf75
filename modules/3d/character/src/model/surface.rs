//! Vertices and materials.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

/// A corner of a model's triangles, before any bone has moved it.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct ModelVertex {
    /// In the space of its mesh.
    pub position: Vec3,
    /// Of unit length, unless it is in no triangle.
    pub normal: Vec3,
    /// From an image's top left.
    pub uv: Vec2,
    /// Linear, with straight alpha, out of 65,535.
    pub color: [u16; 4],
    /// Indices into [`Pose::skin`](crate::Pose::skin).
    pub bindings: [u16; 4],
    /// How much each of those moves it. They add up to 1.
    pub weights: [f32; 4],
}

impl ModelVertex {
    /// A white one, with no normal yet, that follows one binding.
    pub(crate) fn new(position: Vec3, binding: u16) -> Self {
        let (color, bindings, weights) = ([u16::MAX; 4], [binding; 4], [1.0, 0.0, 0.0, 0.0]);
        Self { position, color, bindings, weights, ..Self::zeroed() }
    }

    /// Keeps the four heaviest. If none has any weight, it follows what it did.
    pub(crate) fn bind(&mut self, influences: &mut [(u16, f32)]) {
        influences.sort_by(|a, b| b.1.total_cmp(&a.1));
        let kept = || influences.iter().take(4).filter(|(_, weight)| *weight > 0.0);
        let total: f64 = kept().map(|&(_, weight)| f64::from(weight)).sum();
        for (slot, &(binding, weight)) in kept().enumerate() {
            (self.bindings[slot], self.weights[slot]) =
                (binding, (f64::from(weight) / total) as f32);
        }
    }

    pub(crate) fn influences(&self) -> impl Iterator<Item = (usize, f32)> {
        self.bindings.map(usize::from).into_iter().zip(self.weights).filter(|it| it.1 > 0.0)
    }
}

/// A vertex that has no normal takes the mean of its triangles'.
pub(super) fn fill_in_normals(vertices: &mut [ModelVertex], triangles: &[[u32; 3]]) {
    let mut sums = vec![Vec3::ZERO; vertices.len()];
    for corners in triangles {
        let [a, b, c] = corners.map(|corner| vertices[corner as usize].position);
        corners.iter().for_each(|&corner| sums[corner as usize] += (b - a).cross(c - a));
    }
    for (vertex, sum) in vertices.iter_mut().zip(sums) {
        vertex.normal = vertex.normal.normalize_or(sum.normalize_or_zero());
    }
}

/// How a range of a model's triangles looks. Images are indices into [`Model::images`](crate::Model::images).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ModelMaterial {
    /// It may be empty.
    pub name: String,
    /// Of [`Model::triangles`](crate::Model::triangles).
    pub triangles: Range<u32>,
    /// Linear, with straight alpha.
    pub color: Vec4,
    /// The light that it gives off.
    pub emission: Vec3,
    /// It multiplies the colour.
    pub image: Option<usize>,
    /// What that image shows past its edges, across and down.
    pub wrap: [ImageWrap; 2],
    /// An image that is looked up by the normal as the eye sees it.
    pub sphere: Option<SphereMap>,
    /// An image that tints it, from full light at the top to shade at the bottom.
    pub toon: Option<usize>,
    /// What its alpha means.
    pub alpha_mode: AlphaMode,
    /// Whether the backs of its triangles show.
    pub two_sided: bool,
    /// Whether it casts a shadow.
    pub casts_shadow: bool,
    /// The line around it.
    pub edge: Edge,
}

impl Default for ModelMaterial {
    fn default() -> Self {
        Self {
            name: String::new(),
            triangles: 0..0,
            color: Vec4::ONE,
            emission: Vec3::ZERO,
            image: None,
            wrap: [ImageWrap::Repeat; 2],
            sphere: None,
            toon: None,
            alpha_mode: AlphaMode::Opaque,
            two_sided: false,
            casts_shadow: true,
            edge: Edge::Usual,
        }
    }
}

/// What an image shows past an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImageWrap {
    /// Itself again.
    Repeat,
    /// Itself again, with every other copy mirrored.
    Mirror,
    /// That edge.
    Clamp,
}

/// What a material's alpha means.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum AlphaMode {
    /// Nothing.
    Opaque,
    /// There is a hole wherever it is less than this.
    Cut(f32),
    /// It is an opacity.
    Blended,
}

/// An image that stands for reflections.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SphereMap {
    /// It multiplies the colour.
    Multiply(usize),
    /// It is added to the colour.
    Add(usize),
}

/// The line around a material.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edge {
    /// It has none.
    None,
    /// The renderer's own, in a dark shade of the surface.
    Usual,
    /// One that the file describes.
    Inked {
        /// Linear.
        color: Vec3,
        /// As a multiple of the usual one's.
        width: f32,
    },
}
