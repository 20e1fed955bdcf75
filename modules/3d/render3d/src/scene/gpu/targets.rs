//! What the scene is drawn into.

use warpweft_backend_api::{
    Compare, DepthState, Draw, DrawList, Filter, GpuError, Pass, PassDesc, PipelineDesc,
    PipelineId, ShaderDesc, ShaderType, TextureDesc, TextureFormat, TextureId,
};

/// Linear light. Where floats cannot be drawn to, it clips at 1 and has bands in the dark.
pub(crate) fn picture_format(list: &DrawList) -> TextureFormat {
    if list.capabilities().float_targets {
        TextureFormat::Rgba16Float
    } else {
        TextureFormat::Rgba8
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Picture {
    pub(crate) color: TextureId,
    pub(crate) depth: TextureId,
}

impl Picture {
    pub(crate) fn pass(self) -> PassDesc {
        PassDesc::new(self.color).with_depth(self.depth)
    }
}

#[derive(Default)]
pub(crate) struct Targets {
    /// The scene starts in one. It goes on in the other if something must read what is behind it.
    colors: [Option<TextureId>; 2],
    depths: [Option<TextureId>; 2],
    shadow_atlas: Option<TextureId>,
    /// A hash of all that the atlas was last drawn from.
    pub(crate) shadows_drawn: Option<u64>,
    copier: Option<PipelineId>,
}

impl Targets {
    pub(crate) fn picture(
        &mut self,
        index: usize,
        size: [u32; 2],
        list: &mut DrawList,
    ) -> Result<Picture, GpuError> {
        let color = TextureDesc::target("3D picture", size).with_format(picture_format(list));
        let depth = TextureDesc::target("3D depth", size).with_format(TextureFormat::Depth);
        Ok(Picture {
            color: keep_texture(&mut self.colors[index], color.with_filter(Filter::Linear), list)?,
            depth: keep_texture(&mut self.depths[index], depth, list)?,
        })
    }

    pub(crate) fn shadow_atlas(
        &mut self,
        size: [u32; 2],
        list: &mut DrawList,
    ) -> Result<TextureId, GpuError> {
        let desc = TextureDesc::target("shadow atlas", size).with_format(TextureFormat::Depth);
        if self.shadow_atlas.and_then(|id| list.texture(id)) != Some(&desc) {
            self.shadows_drawn = None;
        }
        keep_texture(&mut self.shadow_atlas, desc, list)
    }

    /// The pipeline for [`copy`].
    pub(crate) fn copier(&mut self, list: &mut DrawList) -> Result<PipelineId, GpuError> {
        if let Some(copier) = self.copier {
            return Ok(copier);
        }
        let shader = covering(ShaderDesc::new("copy the 3D picture"))
            .with_texture("colors")
            .with_data_texture("depths")
            .with_output("color")
            .with_fragment(include_str!("copy.frag"));
        let desc = PipelineDesc::new(shader.label.clone(), list.create_shader(shader)?)
            .with_targets(&[picture_format(list)])
            .with_depth(DepthState::default().with_compare(Compare::Always));
        Ok(*self.copier.insert(list.create_pipeline(desc)?))
    }
}

/// Has a shader's three vertices cover its target. Its fragments get `picture_uv`.
pub(crate) fn covering(shader: ShaderDesc) -> ShaderDesc {
    shader.with_varying("picture_uv", ShaderType::Vec2).with_vertex(include_str!("cover.vert"))
}

/// Fills a pass's colour and depth from another picture.
pub(crate) fn copy(from: Picture, copier: PipelineId, pass: &mut Pass<'_>) -> Result<(), GpuError> {
    pass.draw(Draw::new(copier, 0..3).with_textures(&[from.color, from.depth]))
}

/// The texture in a slot, which is made anew if it does not match the descriptor.
pub(crate) fn keep_texture(
    slot: &mut Option<TextureId>,
    desc: TextureDesc,
    list: &mut DrawList,
) -> Result<TextureId, GpuError> {
    if let Some(stale) = slot.take_if(|id| list.texture(*id) != Some(&desc)) {
        list.delete_texture(stale);
    }
    Ok(match *slot {
        Some(texture) => texture,
        None => *slot.insert(list.create_texture(desc)?),
    })
}
