//! What a backend receives.

use super::{
    BufferDesc, BufferId, Draw, PassDesc, PipelineDesc, PipelineId, ShaderDesc, ShaderId,
    TexelRect, TextureDesc, TextureId,
};

/// One validated step for a [`Gpu`](super::Gpu). Only a [`DrawList`](super::DrawList) can make one.
///
/// Commands take effect in order. Between `BeginPass` and `EndPass` come only `SetViewport`, `SetScissor`
/// and `Draw`. A handle's index may be reused as soon as it has been deleted. A command added later comes
/// with a capability that is off by default, so a backend may ignore those that it does not know.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Command<'a> {
    /// The screen has this size, which is not zero, from here on.
    #[non_exhaustive]
    ResizeScreen { size: [u32; 2] },
    /// Make a buffer of zeros.
    #[non_exhaustive]
    CreateBuffer { id: BufferId, desc: &'a BufferDesc },
    /// Overwrite part of a buffer.
    #[non_exhaustive]
    WriteBuffer { id: BufferId, offset: usize, bytes: &'a [u8] },
    /// Free a buffer.
    #[non_exhaustive]
    DeleteBuffer { id: BufferId },
    /// Make a texture of zeros.
    #[non_exhaustive]
    CreateTexture { id: TextureId, desc: &'a TextureDesc },
    /// Overwrite part of a texture with rows that have no padding, top row first.
    #[non_exhaustive]
    WriteTexture { id: TextureId, rect: TexelRect, bytes: &'a [u8] },
    /// Remake a texture's smaller levels from its largest.
    #[non_exhaustive]
    GenerateMipmaps { id: TextureId },
    /// Free a texture.
    #[non_exhaustive]
    DeleteTexture { id: TextureId },
    /// Compile a shader, or answer [`GpuError::Shader`](super::GpuError::Shader).
    #[non_exhaustive]
    CreateShader { id: ShaderId, desc: &'a ShaderDesc },
    /// Free a shader. Its pipelines have been deleted.
    #[non_exhaustive]
    DeleteShader { id: ShaderId },
    /// Make a pipeline for the shader that `shader` describes.
    #[non_exhaustive]
    CreatePipeline { id: PipelineId, desc: &'a PipelineDesc, shader: &'a ShaderDesc },
    /// Free a pipeline.
    #[non_exhaustive]
    DeletePipeline { id: PipelineId },
    /// Free or forget every buffer, texture, shader and pipeline.
    #[non_exhaustive]
    DeleteAll,
    /// Start a pass to attachments of this size, with the viewport and the scissor covering them.
    #[non_exhaustive]
    BeginPass { desc: &'a PassDesc, size: [u32; 2] },
    /// Map clip space to this part of the attachments.
    #[non_exhaustive]
    SetViewport { rect: TexelRect },
    /// Draw only in this part of the attachments, which may be empty.
    #[non_exhaustive]
    SetScissor { rect: TexelRect },
    /// Draw at least one element and one instance.
    #[non_exhaustive]
    Draw { draw: Draw<'a> },
    /// End the pass, and resolve its attachments.
    #[non_exhaustive]
    EndPass,
    /// The last command of every submit: the screen is ready to be shown.
    #[non_exhaustive]
    EndFrame,
}
