//! What a file becomes, whatever its format.

mod bone;
mod clip;
mod morph;
pub mod pmx;
mod surface;

use glam::{Affine3A, Vec3};
use warpweft_assets::Image;

pub use bone::Bone;
pub(crate) use bone::{Binding, Local, Skeleton};
pub use clip::ModelClip;
pub(crate) use clip::{Channel, Curve, Target, slerp};
pub use morph::{Morph, MorphEffect, VertexOffset};
pub use surface::{AlphaMode, Edge, ImageWrap, ModelMaterial, ModelVertex, SphereMap};

use crate::Pose;

/// An asset: triangles, their materials, and the bones, morphs and clips that move them.
///
/// Its space is in metres, with y up, and it faces -z. Its origin is the file's, which is under its feet.
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) name: String,
    pub(crate) format: ModelFormat,
    pub(crate) vertices: Vec<ModelVertex>,
    pub(crate) triangles: Vec<[u32; 3]>,
    pub(crate) materials: Vec<ModelMaterial>,
    pub(crate) images: Vec<Image>,
    pub(crate) skeleton: Skeleton,
    pub(crate) bindings: Vec<Binding>,
    pub(crate) morphs: Vec<Morph>,
    pub(crate) clips: Vec<ModelClip>,
    pub(crate) warnings: Vec<String>,
}

/// What a model was read from, with what that format alone holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ModelFormat {
    /// A `.gltf` or `.glb` file.
    #[non_exhaustive]
    Gltf {
        /// Over all primitives, however often the scene shows each.
        stored_vertices: u64,
        /// How many joints each skin has.
        skins: Vec<usize>,
    },
    /// A `.pmx` file.
    #[non_exhaustive]
    Pmx {
        /// The author's notes, which often hold the terms of use.
        comment: String,
        /// They are not simulated.
        rigid_bodies: Vec<pmx::RigidBody>,
        /// What ties those together.
        joints: Vec<pmx::Joint>,
    },
}

impl Model {
    /// What the file calls it, which may be nothing.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it was read from.
    pub fn format(&self) -> &ModelFormat {
        &self.format
    }

    /// All of its vertices. [`Pose::vertex`] says where one is.
    pub fn vertices(&self) -> &[ModelVertex] {
        &self.vertices
    }

    /// Anticlockwise from the front, and in the order of their materials.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// Each has a range of the triangles.
    pub fn materials(&self) -> &[ModelMaterial] {
        &self.materials
    }

    /// The pictures that its materials use.
    pub fn images(&self) -> &[Image] {
        &self.images
    }

    /// In the file's order. Every node of a glTF file is one.
    pub fn bones(&self) -> &[Bone] {
        &self.skeleton.bones
    }

    /// The index of the earliest bone with this name.
    pub fn bone(&self, name: &str) -> Option<usize> {
        self.bones().iter().position(|bone| bone.name == name)
    }

    /// In the file's order.
    pub fn morphs(&self) -> &[Morph] {
        &self.morphs
    }

    /// In the file's order.
    pub fn clips(&self) -> &[ModelClip] {
        &self.clips
    }

    /// The index of the earliest clip with this name.
    pub fn clip(&self, name: &str) -> Option<usize> {
        self.clips.iter().position(|clip| clip.name() == name)
    }

    /// What was missing or left out, such as a texture. Each is also in the log.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// How it stands with no clip and no bone turned.
    pub fn rest_pose(&self) -> Pose {
        let mut pose = Pose::default();
        pose.reset(self);
        pose.settle(self);
        pose
    }

    /// Works out what follows from a reader's lists, whose indices it has checked.
    pub(crate) fn finished(mut self) -> Self {
        surface::fill_in_normals(&mut self.vertices, &self.triangles);
        let mut slack = vec![Vec3::ZERO; self.vertices.len()];
        for offset in self.morphs.iter().flat_map(Morph::vertex_offsets) {
            slack[offset.vertex as usize] += offset.position.abs();
        }
        for (vertex, slack) in self.vertices.iter().zip(slack) {
            for (binding, _) in vertex.influences() {
                self.bindings[binding].take_in(vertex.position - slack, vertex.position + slack);
            }
        }
        self
    }

    /// From the space of the vertices to the model's, for each binding, given where the bones are.
    pub(crate) fn skin(&self, bones: &[Affine3A]) -> impl Iterator<Item = Affine3A> {
        self.bindings.iter().map(|binding| binding.matrix(bones))
    }
}
