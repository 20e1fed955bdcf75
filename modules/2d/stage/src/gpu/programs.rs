//! The built-in shader and a game's own, each with a pipeline for each blend that is used.

use warpweft_assets::{Assets, Revision};
use warpweft_backend_api::{
    self as api, DrawList, GpuError, PipelineDesc, PipelineId, ShaderDesc, ShaderId, ShaderType,
    Topology, VertexFormat, VertexLayout,
};

use crate::{Blend, Effect, SpriteShader};

/// The uniforms of [`shader_with`], in order.
#[derive(Clone, Copy, bytemuck::NoUninit)]
#[repr(C)]
pub(super) struct Uniforms {
    pub(super) view: [f32; 4],
    pub(super) surface: [f32; 4],
    pub(super) params: [f32; 4],
    pub(super) time: f32,
}

/// The shader around an `effect` function, which comes first so that its errors have its own line
/// numbers.
pub(crate) fn shader_with(effect: &str) -> ShaderDesc {
    let (effect, rest) = (effect.trim_start_matches('\u{feff}'), include_str!("fragment.glsl"));
    ShaderDesc::new("stage")
        .with_attribute("stage_axes", ShaderType::Vec4)
        .with_attribute("stage_corner", ShaderType::Vec2)
        .with_attribute("stage_kind", ShaderType::UVec4)
        .with_attribute("stage_color", ShaderType::Vec4)
        .with_uniform("stage_view", ShaderType::Vec4)
        .with_uniform("stage_surface", ShaderType::Vec4)
        .with_uniform("params", ShaderType::Vec4)
        .with_uniform("time", ShaderType::Float)
        .with_texture("stage_sheet")
        .with_varying("stage_uv", ShaderType::Vec2)
        .with_varying("stage_tint", ShaderType::Vec4)
        .with_varying("stage_look", ShaderType::UVec4)
        .with_varying("stage_sides", ShaderType::Vec4)
        .with_varying("stage_anchor", ShaderType::Vec2)
        .with_output("stage_output")
        .with_vertex(include_str!("vertex.glsl"))
        .with_fragment(format!(
            "vec4 image(vec2 uv); vec2 image_size();\n#line 1\n{effect}\n{rest}"
        ))
}

#[derive(Default)]
pub(crate) struct Programs {
    /// Each shader, with the state of its asset. The built-in one has none.
    shaders: Vec<(Option<Revision>, ShaderId)>,
    pipelines: Vec<(ShaderId, Blend, PipelineId)>,
}

impl Programs {
    /// Deletes the shaders whose assets have changed or gone.
    pub(crate) fn sweep(&mut self, assets: &Assets, list: &mut DrawList) {
        self.shaders.retain(|&(revision, shader)| {
            revision.is_none_or(|revision| assets.is_current(revision))
                || !list.delete_shader(shader)
        });
        self.pipelines.retain(|&(shader, ..)| list.shader(shader).is_some());
    }

    /// An effect's shader, once it has loaded.
    pub(crate) fn effect(
        &mut self,
        effect: &Effect,
        assets: &Assets,
        list: &mut DrawList,
    ) -> Result<Option<ShaderId>, GpuError> {
        let handle = &effect.shader;
        let Some((revision, source)) = assets.revision(handle).zip(assets.get(handle)) else {
            return Ok(None);
        };
        let describe = || {
            let mut desc = source.desc();
            desc.label = handle.path().to_owned().into();
            desc
        };
        self.shader(Some(revision), describe, list).map(Some)
    }

    fn shader(
        &mut self,
        revision: Option<Revision>,
        describe: impl FnOnce() -> ShaderDesc,
        list: &mut DrawList,
    ) -> Result<ShaderId, GpuError> {
        if let Some(&(_, shader)) = self.shaders.iter().find(|known| known.0 == revision) {
            return Ok(shader);
        }
        let shader = list.create_shader(describe())?;
        self.shaders.push((revision, shader));
        Ok(shader)
    }

    pub(crate) fn pipeline(
        &mut self,
        effect: Option<ShaderId>,
        blend: Blend,
        list: &mut DrawList,
    ) -> Result<PipelineId, GpuError> {
        let shader = match effect.filter(|&shader| !list.shader_failed(shader)) {
            Some(shader) => shader,
            None => self.shader(None, || SpriteShader::default().desc(), list)?,
        };
        if let Some(known) =
            self.pipelines.iter().find(|known| (known.0, known.1) == (shader, blend))
        {
            return Ok(known.2);
        }
        let layout = VertexLayout::per_instance()
            .with("stage_axes", VertexFormat::Float4)
            .with("stage_corner", VertexFormat::Float2)
            .with("stage_kind", VertexFormat::Uint16x4)
            .with("stage_color", VertexFormat::Unorm8x4);
        let factors = match blend {
            Blend::Alpha => api::Blend::ALPHA,
            Blend::Add => api::Blend::ADD,
            Blend::Multiply => api::Blend::MULTIPLY,
            Blend::Screen => api::Blend::SCREEN,
            Blend::Erase => api::Blend::ERASE,
        };
        let desc = PipelineDesc::new("stage", shader).with_buffer(layout).with_blend(factors);
        let pipeline = list.create_pipeline(desc.with_topology(Topology::TriangleStrip))?;
        self.pipelines.push((shader, blend, pipeline));
        Ok(pipeline)
    }
}
