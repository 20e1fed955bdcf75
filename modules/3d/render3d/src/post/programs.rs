//! The chain's pipelines. They all take the same textures.

use warpweft_backend_api::{
    Blend, DrawList, GpuError, PipelineDesc, PipelineId, ShaderDesc, ShaderType, TextureFormat,
};

use super::tuning::Tuning;
use super::{PostPass, PostStage};
use crate::scene::{COMMON, Globals, covering, picture_format};

const SURVEY: &str = include_str!("glsl/survey.glsl");
const AIR: &str = include_str!("glsl/air.glsl");
const BLOOM: &str = include_str!("glsl/bloom.glsl");
const FINISH: &str = include_str!("glsl/finish.glsl");
const EDGES: &str = include_str!("glsl/edges.glsl");

/// All are made at once, so that switching an effect or a tier never compiles a shader.
#[derive(Clone, Copy)]
pub(super) struct Programs {
    pub(super) survey: PipelineId,
    pub(super) soften: PipelineId,
    pub(super) air: PipelineId,
    pub(super) bloom_pick: PipelineId,
    pub(super) bloom_down: PipelineId,
    pub(super) bloom_up: PipelineId,
    pub(super) finish: PipelineId,
    /// Both in one, for when nothing comes between them.
    pub(super) air_and_finish: PipelineId,
    pub(super) edges: PipelineId,
}

impl Programs {
    pub(super) fn new(list: &mut DrawList) -> Result<Self, GpuError> {
        let (bytes, light) = (TextureFormat::Rgba8, picture_format(list));
        let mut make = |name: &str, sources: &[&str], color: &str, format, blend| {
            let shader = Tuning::declare_uniforms(shader(format!("post: {name}"), sources, color));
            pipeline(shader, format, blend, list)
        };
        let (set, add) = (Blend::REPLACE, Blend::ADD);
        let (finished, fused) = ("finished(texture(picture, picture_uv).rgb)", "finished(aired())");
        Ok(Self {
            survey: make("survey", &[SURVEY], "surveyed()", bytes, set)?,
            soften: make("soften", &[SURVEY], "softened()", bytes, set)?,
            air: make("air", &[SURVEY, AIR], "aired()", light, set)?,
            bloom_pick: make("bloom pick", &[BLOOM], "picked()", light, set)?,
            bloom_down: make("bloom down", &[BLOOM], "blurred(1.0)", light, set)?,
            bloom_up: make("bloom up", &[BLOOM], "blurred(0.8)", light, add)?,
            finish: make("finish", &[FINISH], finished, bytes, set)?,
            air_and_finish: make("air and finish", &[SURVEY, AIR, FINISH], fused, bytes, set)?,
            edges: make("edges", &[EDGES], "smoothed()", bytes, set)?,
        })
    }
}

/// Those of the game's passes. They are keyed by their code and never freed, as materials' are.
#[derive(Default)]
pub(super) struct OwnPrograms(Vec<(PostPass, Result<PipelineId, GpuError>)>);

impl OwnPrograms {
    pub(super) fn get(
        &mut self,
        pass: &PostPass,
        list: &mut DrawList,
    ) -> Result<PipelineId, GpuError> {
        if let Some((_, made)) = self.0.iter().find(|(known, _)| known.has_code_of(pass)) {
            return made.clone();
        }
        let sources = ["\n#line 1\n", pass.source.trim_start_matches('\u{feff}')];
        let shader = shader(format!("post: {}", pass.name), &sources, "shade(picture_uv)");
        let shader = (pass.uniforms.iter())
            .fold(shader, |shader, (name, _)| shader.with_uniform(name.clone(), ShaderType::Vec4));
        let format = match pass.stage {
            PostStage::Light => picture_format(list),
            PostStage::Display => TextureFormat::Rgba8,
        };
        let made = pipeline(shader, format, Blend::REPLACE, list);
        self.0.push((pass.clone(), made.clone()));
        made
    }
}

/// One that writes the expression `color`. Its `picture_aside` is the survey or the bloom.
fn shader(label: String, sources: &[&str], color: &str) -> ShaderDesc {
    let sources = COMMON.concat() + &sources.concat();
    Globals::declare(covering(ShaderDesc::new(label)))
        .with_texture("picture")
        .with_data_texture("picture_depth")
        .with_texture("picture_aside")
        .with_texture("grade_table")
        .with_output("picture_out")
        .with_fragment(format!(
            "{sources}\nvoid fragment() {{ picture_out = vec4({color}, 1.0); }}"
        ))
}

fn pipeline(
    shader: ShaderDesc,
    format: TextureFormat,
    blend: Blend,
    list: &mut DrawList,
) -> Result<PipelineId, GpuError> {
    let desc = PipelineDesc::new(shader.label.clone(), list.create_shader(shader)?);
    list.create_pipeline(desc.with_targets(&[format]).with_blend(blend))
}
