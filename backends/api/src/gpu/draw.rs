//! One draw call.

use std::ops::Range;

use bytemuck::NoUninit;

use super::{BufferId, PipelineId, TextureId};

/// Everything that one draw call needs. Nothing carries over from the draw before.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draw<'a> {
    /// The shader and the fixed state.
    pub pipeline: PipelineId,
    /// The vertices to draw, or with an index buffer, the indices.
    pub elements: Range<u32>,
    /// The elements of the per-instance buffers to draw. The default is `0..1`.
    pub instances: Range<u32>,
    /// A buffer for each layout of the pipeline.
    pub buffers: &'a [BufferId],
    /// The index buffer.
    pub indices: Option<BufferId>,
    /// A texture for each that the shader declares.
    pub textures: &'a [TextureId],
    /// The shader's uniforms in order, with no padding. A backend receives them aligned to 16 bytes.
    pub uniforms: &'a [u8],
}

impl<'a> Draw<'a> {
    /// One instance of these vertices or indices.
    pub fn new(pipeline: PipelineId, elements: Range<u32>) -> Self {
        Self {
            pipeline,
            elements,
            instances: 0..1,
            buffers: &[],
            indices: None,
            textures: &[],
            uniforms: &[],
        }
    }

    /// Sets [`instances`](Self::instances).
    pub fn with_instances(self, instances: Range<u32>) -> Self {
        Self { instances, ..self }
    }

    /// Sets [`buffers`](Self::buffers).
    pub fn with_buffers(self, buffers: &'a [BufferId]) -> Self {
        Self { buffers, ..self }
    }

    /// Sets [`indices`](Self::indices).
    pub fn with_indices(self, indices: BufferId) -> Self {
        Self { indices: Some(indices), ..self }
    }

    /// Sets [`textures`](Self::textures).
    pub fn with_textures(self, textures: &'a [TextureId]) -> Self {
        Self { textures, ..self }
    }

    /// Sets [`uniforms`](Self::uniforms) from a `#[repr(C)]` struct or an array.
    pub fn with_uniforms(self, uniforms: &'a impl NoUninit) -> Self {
        Self { uniforms: bytemuck::bytes_of(uniforms), ..self }
    }
}
