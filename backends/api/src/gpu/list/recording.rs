//! Commands as they wait for a submit.

use std::ops::Range;
use std::sync::Arc;

use super::staging::Staging;
use crate::gpu::{
    BufferDesc, BufferId, Command, Draw, PassDesc, PipelineDesc, PipelineId, ShaderDesc, ShaderId,
    TexelRect, TextureDesc, TextureId,
};

/// A [`Command`] that owns its descriptors, and keeps its slices in the [`Recording`].
pub(super) enum Recorded {
    Plain(Command<'static>),
    CreateBuffer(BufferId, BufferDesc),
    WriteBuffer {
        id: BufferId,
        offset: usize,
        bytes: Range<usize>,
    },
    WriteShared {
        id: BufferId,
        offset: usize,
        data: Arc<dyn AsRef<[u8]> + Send + Sync>,
        length: usize,
    },
    CreateTexture(TextureId, TextureDesc),
    WriteTexture {
        id: TextureId,
        rect: TexelRect,
        bytes: Range<usize>,
    },
    CreateShader(ShaderId, Arc<ShaderDesc>),
    CreatePipeline(PipelineId, Arc<PipelineDesc>, Arc<ShaderDesc>),
    BeginPass {
        index: usize,
        size: [u32; 2],
    },
    Draw {
        draw: Draw<'static>,
        buffers: Range<usize>,
        textures: Range<usize>,
        uniforms: Range<usize>,
    },
}

#[derive(Default)]
pub(super) struct Recording {
    pub(super) staging: Staging,
    commands: Vec<Recorded>,
    passes: Vec<PassDesc>,
    buffers: Vec<BufferId>,
    textures: Vec<TextureId>,
}

impl Recording {
    pub(super) fn push(&mut self, command: Recorded) {
        self.commands.push(command);
    }

    pub(super) fn push_plain(&mut self, command: Command<'static>) {
        self.push(Recorded::Plain(command));
    }

    pub(super) fn push_pass(&mut self, desc: PassDesc, size: [u32; 2]) {
        self.push(Recorded::BeginPass { index: self.passes.len(), size });
        self.passes.push(desc);
    }

    pub(super) fn push_draw(&mut self, draw: Draw<'_>) {
        self.commands.push(Recorded::Draw {
            buffers: append(&mut self.buffers, draw.buffers),
            textures: append(&mut self.textures, draw.textures),
            uniforms: self.staging.push(draw.uniforms),
            draw: Draw {
                indices: draw.indices,
                instances: draw.instances,
                ..Draw::new(draw.pipeline, draw.elements)
            },
        });
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Command<'_>> {
        self.commands.iter().map(|recorded| match *recorded {
            Recorded::Plain(ref command) => command.clone(),
            Recorded::CreateBuffer(id, ref desc) => Command::CreateBuffer { id, desc },
            Recorded::WriteBuffer { id, offset, ref bytes } => {
                Command::WriteBuffer { id, offset, bytes: self.staging.get(bytes) }
            }
            Recorded::WriteShared { id, offset, ref data, length } => {
                // `as_ref` is the user's code, and only `length` bytes were found to fit.
                let bytes = (**data).as_ref();
                Command::WriteBuffer { id, offset, bytes: &bytes[..length.min(bytes.len())] }
            }
            Recorded::CreateTexture(id, ref desc) => Command::CreateTexture { id, desc },
            Recorded::WriteTexture { id, rect, ref bytes } => {
                Command::WriteTexture { id, rect, bytes: self.staging.get(bytes) }
            }
            Recorded::CreateShader(id, ref desc) => Command::CreateShader { id, desc },
            Recorded::CreatePipeline(id, ref desc, ref shader) => {
                Command::CreatePipeline { id, desc, shader }
            }
            Recorded::BeginPass { index, size } => {
                Command::BeginPass { desc: &self.passes[index], size }
            }
            Recorded::Draw { ref draw, ref buffers, ref textures, ref uniforms } => Command::Draw {
                draw: Draw {
                    buffers: &self.buffers[buffers.clone()],
                    textures: &self.textures[textures.clone()],
                    uniforms: self.staging.get(uniforms),
                    ..draw.clone()
                },
            },
        })
    }

    pub(super) fn clear(&mut self) {
        self.staging.clear();
        self.commands.clear();
        self.passes.clear();
        self.buffers.clear();
        self.textures.clear();
    }
}

fn append<T: Copy>(pool: &mut Vec<T>, items: &[T]) -> Range<usize> {
    pool.extend_from_slice(items);
    pool.len() - items.len()..pool.len()
}
