//! glTF 2.0.
//!
//! The `gltf` crate splits the container and parses the document. Its validator and its readers index
//! lists unchecked, so every reference is followed here, through [`Document`].

mod clips;
mod document;
mod materials;
mod meshes;
mod primitive;
mod root;

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4, vec3};
use gltf::json::Node;
use warpweft_assets::LoadError;

use super::album::Album;
use super::{BONES, Fetch};
use crate::model::{Local, Skeleton};
use crate::{Bone, Model, ModelFormat};
use document::{Document, fault, item};
use meshes::Meshes;
use root::Root;

pub(super) const MARK: &[u8] = b"glTF";
/// The extensions that are read.
const EXTENSIONS: [&str; 2] = ["KHR_mesh_quantization", "KHR_texture_transform"];

pub(super) fn read<'a>(bytes: &'a [u8], fetch: Fetch<'a>) -> Result<Model, LoadError> {
    let document = Document::open(bytes, fetch)?;
    let root = &document.root;
    let skeleton = skeleton(root)?;
    let scene = match root.scene {
        Some(scene) => Some(item(&root.scenes, scene, "scene")?),
        None => root.scenes.first(),
    };

    let mut meshes = Meshes::default();
    let mut is_shown = vec![scene.is_none(); root.nodes.len()];
    let mut waiting = scene.map_or(Vec::new(), |scene| scene.nodes.clone());
    while let Some(index) = waiting.pop() {
        let node = item(&root.nodes, index, "scenes: nodes")?;
        if !std::mem::replace(&mut is_shown[index.value()], true) {
            waiting.extend(node.children.iter().flatten());
        }
    }
    for node in (0..root.nodes.len()).filter(|&node| is_shown[node]) {
        meshes.add(&document, node)?;
    }
    let clips = clips::read(&document, &meshes.morphs_of_nodes)?;

    let (mut album, mut materials, mut triangles) = (Album::default(), Vec::new(), Vec::new());
    for (index, own) in meshes.triangles {
        let mut material = materials::read(&document, index, &mut album)?;
        material.triangles = triangles.len() as u32..(triangles.len() + own.len()) as u32;
        materials.push(material);
        triangles.extend(own);
    }
    if meshes.has_lines {
        album.warnings.push("its points and lines are left out".into());
    }
    for name in root.extensions_required.iter().filter(|name| !EXTENSIONS.contains(&name.as_str()))
    {
        album.warnings.push(format!("it needs {name}, which is not read, so it may look wrong"));
    }
    let skins = root.skins.iter().map(|skin| skin.joints.len()).collect();
    let model = Model {
        name: scene.and_then(|scene| scene.name.clone()).unwrap_or_default(),
        format: ModelFormat::Gltf { stored_vertices: meshes::stored_vertices(root), skins },
        vertices: meshes.vertices,
        triangles,
        materials,
        images: album.images,
        skeleton,
        bindings: meshes.bindings,
        morphs: meshes.morphs,
        clips,
        warnings: album.warnings,
    };
    Ok(keep_fronts(model.finished()))
}

/// A mirror turns a triangle inside out, so its corners are reversed. Missing normals must have been
/// worked out by now, since the mirror acts on those as well.
fn keep_fronts(mut model: Model) -> Model {
    let rest = model.skeleton.at_rest();
    let is_mirror: Vec<_> = model.skin(&rest).map(|it| it.matrix3.determinant() < 0.0).collect();
    for corners in &mut model.triangles {
        if is_mirror[usize::from(model.vertices[corners[0] as usize].bindings[0])] {
            corners.swap(1, 2);
        }
    }
    model
}

fn skeleton(root: &Root) -> Result<Skeleton, LoadError> {
    BONES.check(root.nodes.len())?;
    let bone = |node: &Node| Bone::new(node.name.clone().unwrap_or_default(), None, local(node));
    let mut bones: Vec<_> = root.nodes.iter().map(bone).collect();
    for (parent, node) in root.nodes.iter().enumerate() {
        let Local { position, scale, .. } = bones[parent].rest;
        if !(position.is_finite() && scale.is_finite()) {
            return Err(fault(format_args!("nodes[{parent}]"), "its transform is not finite"));
        }
        for &child in node.children.iter().flatten() {
            let field = format_args!("nodes[{parent}].children");
            item(&root.nodes, child, field)?;
            if bones[child.value()].parent.replace(parent).is_some() {
                return Err(fault(field, format_args!("node {child} has a parent already")));
            }
        }
    }
    // glTF's front is +z.
    let half_turn = Affine3A::from_scale(vec3(-1.0, 1.0, -1.0));
    Skeleton::new(bones, half_turn)
        .map_err(|node| fault(format_args!("nodes[{node}]"), "it is its own ancestor"))
}

fn local(node: &Node) -> Local {
    let (scale, rotation, position) = match node.matrix {
        Some(matrix) => Mat4::from_cols_array(&matrix).to_scale_rotation_translation(),
        None => (
            node.scale.map_or(Vec3::ONE, Vec3::from),
            Quat::from_array(node.rotation.unwrap_or_default().0),
            node.translation.unwrap_or_default().into(),
        ),
    };
    Local { position, rotation: Quat::from_vec4(Vec4::from(rotation).normalize_or(Vec4::W)), scale }
}
