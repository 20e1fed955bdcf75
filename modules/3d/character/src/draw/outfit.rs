//! A model as the renderer takes it.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4, vec4};
use warpweft_assets::{Assets, Handle, Image, Revision};
use warpweft_backend_api::VertexFormat::{Float, Float2, Float3, Float4, Uint16x4, Unorm16x4};
use warpweft_backend_api::{DrawList, VertexLayout};
use warpweft_ecs::SystemResult;
use warpweft_render3d::{DrawOrder, Geometry, Material, Outline, ShaderPart};
use warpweft_runtime::Services;

use super::table::Table;
use crate::{AlphaMode, Edge, ImageWrap, Model, ModelMaterial, ModelVertex, SphereMap};

pub(super) struct Outfit {
    pub(super) geometry: Handle<Geometry>,
    /// Each material, with its range of the indices.
    pub(super) coats: Vec<(Handle<Material>, Range<u32>)>,
    /// For each vertex in turn, how each of its morphs moves it.
    pub(super) offsets: Table,
    images: Vec<Handle<Image>>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Corner {
    vertex: ModelVertex,
    hull: Vec3,
    /// The start and the end of its entries in the table of offsets.
    entries: [f32; 2],
}

impl Outfit {
    pub(super) fn new(
        handle: &Handle<Model>,
        revision: Revision,
        assets: &mut Assets,
    ) -> Option<Self> {
        let model = assets.get(handle)?;
        let corner = |&vertex| Corner { vertex, ..Corner::zeroed() };
        let mut corners: Vec<_> = model.vertices.iter().map(corner).collect();
        weld_hulls(&mut corners);
        let offsets = list_offsets(model, &mut corners);
        let geometry = geometry(&corners, &model.triangles);
        let (images, materials) = (model.images.clone(), model.materials.clone());

        // The outfit of an earlier revision may not have been freed yet, so its names must differ.
        let name = |part: usize| format!("{} {revision:?} {part}", handle.path());
        let images: Vec<_> = images
            .into_iter()
            .enumerate()
            .map(|(index, image)| assets.add(&name(index), image))
            .collect();
        let is_seen = |it: &&ModelMaterial| {
            !it.triangles.is_empty() && (it.color.w > 0.0 || it.alpha_mode == AlphaMode::Opaque)
        };
        let coats = materials.iter().filter(is_seen).enumerate().map(|(index, it)| {
            (
                assets.add(&name(index), coat(it, &images)),
                3 * it.triangles.start..3 * it.triangles.end,
            )
        });
        let coats = coats.collect();
        Some(Self { geometry: assets.add(&name(0), geometry), coats, offsets, images })
    }

    pub(super) fn free(mut self, services: &mut Services) -> SystemResult {
        self.offsets.free(services.get_mut::<DrawList>()?);
        let assets = services.get_mut::<Assets>()?;
        assets.remove(&self.geometry);
        self.coats.iter().for_each(|(material, _)| _ = assets.remove(material));
        self.images.iter().for_each(|image| _ = assets.remove(image));
        Ok(())
    }
}

/// Vertices at one place push their outline one way, so that it does not tear at a crease.
fn weld_hulls(corners: &mut [Corner]) {
    // Adding zero makes one zero of the two.
    let place =
        |it: &ModelVertex| ((it.position + 0.0).to_array().map(f32::to_bits), it.bindings[0]);
    let mut order: Vec<_> = corners.iter().map(|it| place(&it.vertex)).zip(0_usize..).collect();
    order.sort_unstable();
    for sharers in order.chunk_by(|a, b| a.0 == b.0) {
        let sum: Vec3 = sharers.iter().map(|&(_, index)| corners[index].vertex.normal).sum();
        sharers.iter().for_each(|&(_, index)| corners[index].hull = sum.normalize_or_zero());
    }
}

/// An entry is two texels: a position with the morph's index, and a normal.
fn list_offsets(model: &Model, corners: &mut [Corner]) -> Table {
    let morphs = model.morphs.iter().enumerate();
    let mut entries: Vec<_> = morphs
        .flat_map(|(index, morph)| morph.vertex_offsets().iter().map(move |it| (it, index)))
        .collect();
    entries.sort_by_key(|(offset, _)| offset.vertex);
    let mut table = Table::default();
    for own in entries.chunk_by(|a, b| a.0.vertex == b.0.vertex) {
        let first = table.texels.len() / 2;
        corners[own[0].0.vertex as usize].entries = [first as f32, (first + own.len()) as f32];
        for (offset, morph) in own {
            table.texels.extend([offset.position.extend(*morph as f32), offset.normal.extend(0.0)]);
        }
    }
    table
}

fn geometry(corners: &[Corner], triangles: &[[u32; 3]]) -> Geometry {
    let corner = (VertexLayout::per_vertex())
        .with("skin_position", Float3)
        .with("skin_normal", Float3)
        .with("skin_uv", Float2)
        .with("skin_color", Unorm16x4)
        .with("skin_bindings", Uint16x4)
        .with("skin_weights", Float4)
        .with("skin_hull", Float3)
        .with("skin_entries", Float2);
    let instance = (VertexLayout::per_instance())
        .with("skin_root", Float3)
        .with("skin_mark", Float)
        .with("skin_tint", Float4)
        .with("skin_starts", Float2)
        .with_padding(size_of::<f32>());
    let part = ShaderPart::new("skin")
        .with_vertex(include_str!("skin.vert"))
        .with_data_texture("skin_poses")
        .with_data_texture("skin_offsets");
    Geometry::new(part, corners.len() as u32)
        .with_vertices(corner, corners)
        .with_indices(triangles.as_flattened().to_vec())
        .with_instances(instance)
}

fn coat(material: &ModelMaterial, images: &[Handle<Image>]) -> Material {
    let (sphere, is_added) = match material.sphere {
        Some(SphereMap::Multiply(image)) => (Some(image), false),
        Some(SphereMap::Add(image)) => (Some(image), true),
        None => (None, false),
    };
    let (order, cut) = match material.alpha_mode {
        AlphaMode::Opaque => (DrawOrder::Opaque, -1.0),
        AlphaMode::Cut(cut) => (DrawOrder::Opaque, cut),
        AlphaMode::Blended => (DrawOrder::Transparent, -1.0),
    };
    let usual = Outline::default();
    let (outline, is_inked) = match material.edge {
        Edge::None => (None, false),
        Edge::Usual => (Some(usual), false),
        Edge::Inked { color, width } => {
            (Some(usual.with_tint(color).with_width(usual.width * width)), true)
        }
    };
    let [across, down] = material.wrap.map(|wrap| match wrap {
        ImageWrap::Repeat => [0.0, 0.0],
        ImageWrap::Clamp => [1.0, 0.0],
        ImageWrap::Mirror => [1.0, 1.0],
    });
    let part = ShaderPart::new("coat")
        .with_fragment(include_str!("coat.frag"))
        .with_uniform("coat_color", material.color)
        .with_uniform("coat_emission", Vec4::from((material.emission, 0.0)))
        .with_uniform("coat_wrap", [across[0], down[0], across[1], down[1]])
        .with_uniform("coat_style", vec4(cut, is_added.into(), is_inked.into(), 0.0));
    // A slot with no image is white, so that every material has the same shader.
    let slots =
        [("coat_image", material.image), ("coat_sphere", sphere), ("coat_toon", material.toon)];
    let part = slots.into_iter().fold(part, |part, (slot, image)| match image {
        Some(image) => part.with_image(slot, images[image].clone()),
        None => part.with_texture(slot),
    });
    Material::new([part, ShaderPart::rim().with_uniform("rim_tint", [0.3; 4])])
        .with_two_sided(material.two_sided)
        .with_casts_shadow(material.casts_shadow)
        .with_outline(outline)
        .with_order(order)
}
