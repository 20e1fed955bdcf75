//! Meshes as components.

use glam::Vec4;
use serde::{Deserialize, Serialize};
use warpweft_assets::{Assets, Handle, Mesh};
use warpweft_ecs::prelude::*;
use warpweft_options::options;
use warpweft_transform::{Transform3d, WorldTransform3d};

use crate::{Material, RenderQueue};

/// A mesh at its entity's place. All that share a mesh and a material are one draw in each pass.
#[options]
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(cosmetic, requires(Transform3d))]
pub struct MeshInstance {
    /// Its shape.
    pub mesh: Handle<Mesh>,
    /// Its look.
    pub material: Handle<Material>,
    /// A linear colour and an opacity, which multiply those of its vertices.
    pub tint: Vec4,
}

impl MeshInstance {
    /// One with no tint.
    pub fn new(mesh: Handle<Mesh>, material: Handle<Material>) -> Self {
        Self { mesh, material, tint: Vec4::ONE }
    }
}

/// Makes a [`MeshInstance`] glow in the sight mode, wherever nothing hides it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[component(cosmetic)]
pub struct Marked;

pub(crate) fn queue_entities(
    entities: Query<(Entity, &MeshInstance, &WorldTransform3d, Option<&Marked>)>,
    assets: Outside<Assets>,
    mut queue: ResMut<RenderQueue>,
    mut order: Scratch<Vec<([usize; 2], Entity)>>,
) -> SystemResult {
    order.clear();
    order.extend(entities.iter().filter_map(
        |(entity, MeshInstance { mesh, material, .. }, ..)| {
            let (mesh, material) = (assets.revision(mesh), assets.revision(material));
            Some(([material?.index(), mesh?.index()], entity))
        },
    ));
    order.sort_unstable_by_key(|&(key, entity)| (key, entity.index()));
    for alike in order.chunk_by(|a, b| a.0 == b.0) {
        let (_, first, ..) = entities.get(alike[0].1)?;
        let mut batch = queue.meshes(&first.mesh, &first.material);
        for &(_, entity) in alike {
            let (_, instance, placed, marked) = entities.get(entity)?;
            batch.push_marked(placed.affine(), instance.tint, marked.is_some());
        }
    }
    Ok(())
}
