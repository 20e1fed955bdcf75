//! The pipelines of each pair of a geometry and a material.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};

use warpweft_assets::{Assets, Handle};
use warpweft_backend_api::{
    Blend, Cull, DepthState, DrawList, PipelineDesc, PipelineId, TextureFormat,
};

use super::targets::picture_format;
use super::{Copies, Shape};
use crate::scene::geometry::Interface;
use crate::scene::shading::{Variant, compose};
use crate::{DrawOrder, Material, RenderError};

/// Each has a second pipeline for mirrored instances, whose triangles wind the other way.
#[derive(Clone, Copy)]
pub(crate) struct Program {
    pub(crate) lit: [PipelineId; 2],
    pub(crate) shadow: Option<[PipelineId; 2]>,
    pub(crate) outline: Option<[PipelineId; 2]>,
}

/// They are keyed by their code and never freed, so a material that comes back compiles nothing.
#[derive(Default)]
pub(crate) struct Programs {
    material_codes: Copies<u64>,
    by_codes: HashMap<(u64, u64), Result<Program, RenderError>>,
}

impl Programs {
    /// Every pipeline is made the first time, whether or not a pass needs it yet.
    pub(crate) fn get<'a>(
        &mut self,
        shape: &Shape,
        handle: &Handle<Material>,
        assets: &'a Assets,
        list: &mut DrawList,
    ) -> Result<Option<(Program, &'a Material)>, RenderError> {
        let code = self.material_codes.get_or_make(handle, assets, |material| {
            let mut hasher = DefaultHasher::new();
            material.hash_code(&mut hasher);
            hasher.finish()
        });
        let Some((&code, material)) = code.zip(assets.get(handle)) else { return Ok(None) };
        let make = || Program::new(&shape.interface, material, list);
        let program = self.by_codes.entry((shape.code, code)).or_insert_with(make).clone()?;
        Ok(Some((program, material)))
    }
}

impl Program {
    fn new(
        geometry: &Interface,
        material: &Material,
        list: &mut DrawList,
    ) -> Result<Self, RenderError> {
        let mut make = |variant| pipelines(geometry, material, variant, list);
        Ok(Self {
            lit: make(Variant::Lit)?,
            shadow: material.casts_shadow.then(|| make(Variant::Shadow)).transpose()?,
            outline: material.outline.map(|_| make(Variant::Outline)).transpose()?,
        })
    }
}

fn pipelines(
    geometry: &Interface,
    material: &Material,
    variant: Variant,
    list: &mut DrawList,
) -> Result<[PipelineId; 2], RenderError> {
    let shader = compose(geometry, material, variant)?;
    let (label, format) = (shader.label.clone(), [picture_format(list)]);
    let targets: &[TextureFormat] = if variant == Variant::Shadow { &[] } else { &format };
    let is_blended = variant == Variant::Lit
        && matches!(material.order, DrawOrder::Background | DrawOrder::Transparent);
    // The picture's alpha is the post chain's, and blending must leave it.
    let blend = if is_blended {
        Blend { color: Blend::ALPHA.color, ..Blend::KEEP }
    } else {
        Blend::REPLACE
    };
    let desc = (geometry.layouts().cloned())
        .fold(PipelineDesc::new(label, list.create_shader(shader)?), PipelineDesc::with_buffer)
        .with_topology(geometry.topology)
        .with_targets(targets)
        .with_blend(blend)
        .with_depth(DepthState::default().with_write(!is_blended));
    let [upright, mirrored] = match variant {
        Variant::Outline => [Cull::Front, Cull::Back],
        Variant::Lit if !material.two_sided => [Cull::Back, Cull::Front],
        _ => return Ok([list.create_pipeline(desc)?; 2]),
    };
    Ok([
        list.create_pipeline(desc.clone().with_cull(upright))?,
        list.create_pipeline(desc.with_cull(mirrored))?,
    ])
}
