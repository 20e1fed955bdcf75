//! Every primitive of the scene, gathered into one list of vertices.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{Affine3A, Mat4, Vec3};
use gltf::json::mesh::{Mode, Semantic};
use gltf::json::{Index, Mesh, Node, Skin};
use serde::Deserialize;
use warpweft_assets::{LoadError, decode_json};

use super::document::{Document, fault, item, known};
use super::primitive::{Source, attribute};
use super::root::Root;
use crate::model::Binding;
use crate::read::{Limit, MATERIALS, MORPH_OFFSETS, MORPHS, TRIANGLES, VERTICES};
use crate::{ModelVertex, Morph, MorphEffect, VertexOffset};

const BINDINGS: Limit = Limit(1 << 16, "joints in its skins");
/// What a primitive counts as, so that many nodes cannot show many empty ones for nothing.
const NUMBERS_A_PRIMITIVE: usize = 64;

#[derive(Default)]
pub(super) struct Meshes {
    pub(super) vertices: Vec<ModelVertex>,
    /// By material.
    pub(super) triangles: BTreeMap<Option<usize>, Vec<[u32; 3]>>,
    pub(super) bindings: Vec<Binding>,
    pub(super) morphs: Vec<Morph>,
    pub(super) morphs_of_nodes: BTreeMap<usize, Range<usize>>,
    pub(super) has_lines: bool,
    bindings_of_skins: BTreeMap<usize, Range<usize>>,
    names_of_morphs: BTreeMap<usize, Vec<String>>,
    triangle_count: usize,
    offset_count: usize,
}

/// Where exporters put the names of a mesh's morphs.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Extras {
    target_names: Vec<String>,
}

pub(super) fn stored_vertices(root: &Root) -> u64 {
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let positions =
        primitives.filter_map(|it| root.accessors.get(attribute(it, Semantic::Positions)?.value()));
    positions.fold(0, |sum, accessor| sum.saturating_add(accessor.count.0))
}

impl Meshes {
    /// Takes in a node's mesh, if it has one.
    pub(super) fn add(&mut self, document: &Document, index: usize) -> Result<(), LoadError> {
        let (root, node) = (&document.root, &document.root.nodes[index]);
        let Some(mesh_index) = node.mesh else { return Ok(()) };
        let mesh = item(&root.meshes, mesh_index, format_args!("nodes[{index}].mesh"))?;
        let morphs = self.add_morphs(node, mesh, mesh_index.value())?;
        self.morphs_of_nodes.insert(index, morphs.clone());
        let mut own_binding = None;

        for (number, primitive) in mesh.primitives.iter().enumerate() {
            document.spend(NUMBERS_A_PRIMITIVE + morphs.len())?;
            let field = format_args!("meshes[{mesh_index}].primitives[{number}]");
            let mode = known(primitive.mode, format_args!("{field}.mode"))?;
            if !matches!(mode, Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan) {
                self.has_lines = true;
                continue;
            }
            let Some(positions) = attribute(primitive, Semantic::Positions) else { continue };
            let (positions, _) =
                document.numbers(positions, &[3], format_args!("{field}: POSITION"))?;
            let (first, count) = (self.vertices.len(), positions.len() / 3);
            VERTICES.check(first + count)?;
            let mut source = Source { document, primitive, count, field: &field, corners: None };
            let mut triangles = source.triangles(mode)?;
            if attribute(primitive, Semantic::Normals).is_none() {
                VERTICES.check(first + 3 * triangles.len())?;
                source.unweld(&mut triangles);
            }
            let positions = source.spread(positions, 3)?;

            let skin = node.skin.filter(|_| attribute(primitive, Semantic::Joints(0)).is_some());
            let bindings = match (skin, own_binding.clone()) {
                (Some(skin), _) => self.bind_skin(document, skin, index)?,
                (None, Some(known)) => known,
                (None, None) => {
                    let binding = Binding::new(index, Affine3A::IDENTITY);
                    own_binding.insert(self.bind([binding])?).clone()
                }
            };
            let vertex =
                |position| ModelVertex::new(Vec3::from_slice(position), bindings.start as u16);
            self.vertices.extend(positions.chunks(3).map(vertex));
            source.paint(&mut self.vertices[first..])?;
            if skin.is_some() {
                source.weigh(&mut self.vertices[first..], bindings)?;
            }
            self.add_offsets(&source, first, morphs.clone())?;

            self.triangle_count += triangles.len();
            TRIANGLES.check(self.triangle_count)?;
            let own = self.triangles.entry(primitive.material.map(|it| it.value())).or_default();
            own.extend(triangles.iter().map(|corners| corners.map(|it| it + first as u32)));
            MATERIALS.check(self.triangles.len())?;
        }
        Ok(())
    }

    fn bind(&mut self, more: impl IntoIterator<Item = Binding>) -> Result<Range<usize>, LoadError> {
        let first = self.bindings.len();
        self.bindings.extend(more);
        BINDINGS.check(self.bindings.len()).map(|()| first..self.bindings.len())
    }

    fn bind_skin(
        &mut self,
        document: &Document,
        index: Index<Skin>,
        node: usize,
    ) -> Result<Range<usize>, LoadError> {
        if let Some(known) = self.bindings_of_skins.get(&index.value()) {
            return Ok(known.clone());
        }
        let skin = item(&document.root.skins, index, format_args!("nodes[{node}].skin"))?;
        BINDINGS.check(skin.joints.len())?;
        let field = format_args!("skins[{index}]");
        let inverses = match skin.inverse_bind_matrices {
            Some(it) => document.numbers(it, &[16], format_args!("{field}.inverseBindMatrices"))?.0,
            None => Mat4::IDENTITY.to_cols_array().repeat(skin.joints.len()),
        };
        let (joints, matrices) = (skin.joints.len(), inverses.len() / 16);
        if joints == 0 || matrices < joints {
            return Err(fault(
                field,
                format_args!("it has {joints} joints and {matrices} matrices"),
            ));
        }
        for &joint in &skin.joints {
            item(&document.root.nodes, joint, format_args!("{field}.joints"))?;
        }
        let range =
            self.bind(skin.joints.iter().zip(inverses.chunks(16)).map(|(joint, inverse)| {
                Binding::new(joint.value(), Affine3A::from_mat4(Mat4::from_cols_slice(inverse)))
            }))?;
        self.bindings_of_skins.insert(index.value(), range.clone());
        Ok(range)
    }

    fn add_morphs(
        &mut self,
        node: &Node,
        mesh: &Mesh,
        index: usize,
    ) -> Result<Range<usize>, LoadError> {
        let counts = mesh.primitives.iter().filter_map(|it| Some(it.targets.as_ref()?.len()));
        let (first, count) = (self.morphs.len(), counts.max().unwrap_or(0));
        MORPHS.check(first + count)?;
        let names = self.names_of_morphs.entry(index).or_insert_with(|| {
            let extras =
                mesh.extras.as_ref().and_then(|it| decode_json::<Extras>(it.get().as_bytes()).ok());
            extras.map_or(Vec::new(), |extras| extras.target_names)
        });
        let weights = node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
        self.morphs.extend((0..count).map(|target| Morph {
            // Each node that shows the mesh has a copy, so a name must not be of any length.
            name: names.get(target).map_or(String::new(), |name| name.chars().take(256).collect()),
            rest_weight: weights.get(target).copied().filter(|it| it.is_finite()).unwrap_or(0.0),
            effect: MorphEffect::Vertices(Vec::new()),
        }));
        Ok(first..first + count)
    }

    fn add_offsets(
        &mut self,
        source: &Source,
        first: usize,
        morphs: Range<usize>,
    ) -> Result<(), LoadError> {
        for (target, morph) in
            source.primitive.targets.iter().flatten().zip(&mut self.morphs[morphs])
        {
            let MorphEffect::Vertices(offsets) = &mut morph.effect else { continue };
            let positions = source.column(target.positions, &[3], "a target's POSITION")?;
            let normals = source.column(target.normals, &[3], "a target's NORMAL")?;
            let before = offsets.len();
            for index in 0..positions.len().max(normals.len()) {
                let [position, normal] = [&positions, &normals]
                    .map(|it| it.get(index).map_or(Vec3::ZERO, Vec3::from_slice));
                if position != Vec3::ZERO || normal != Vec3::ZERO {
                    offsets.push(VertexOffset { vertex: (first + index) as u32, position, normal });
                }
            }
            self.offset_count += offsets.len() - before;
            MORPH_OFFSETS.check(self.offset_count)?;
        }
        Ok(())
    }
}
