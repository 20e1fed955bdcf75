//! Changes of shape that are mixed in by weight.

use glam::Vec3;

use super::pmx::MorphChange;

/// A change such as a smile or a blink.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Morph {
    /// Several meshes of a glTF file may each have a morph of one name.
    pub name: String,
    /// Its weight until a clip or the game sets one.
    pub rest_weight: f32,
    /// What it does at a weight of 1.
    pub effect: MorphEffect,
}

/// What a [`Morph`] does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum MorphEffect {
    /// It moves vertices. They are in rising order, and each comes once.
    Vertices(Vec<VertexOffset>),
    /// It adds a share of its weight to each of these morphs, unless that is a group too.
    Group(Vec<(usize, f32)>),
    /// One of PMX's other kinds, which are kept and not applied.
    Other(Vec<MorphChange>),
}

/// How far a morph moves one vertex.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct VertexOffset {
    /// Its index.
    pub vertex: u32,
    /// What is added to its position.
    pub position: Vec3,
    /// What is added to its normal.
    pub normal: Vec3,
}

impl Morph {
    pub(crate) fn vertex_offsets(&self) -> &[VertexOffset] {
        match &self.effect {
            MorphEffect::Vertices(offsets) => offsets,
            _ => &[],
        }
    }
}
