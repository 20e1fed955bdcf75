//! A GPU that counts, and knows only what exists.

use std::collections::HashSet;
use std::mem;

use warpweft_backend_api::{
    BufferId, Capabilities, Command, DrawStats, Gpu, GpuError, PipelineId, ShaderId, Target,
    TextureId,
};

use crate::Probe;

pub(crate) type Watcher = Box<dyn FnMut(&Command<'_>) + Send>;

#[derive(Default)]
pub(crate) struct Ledger {
    buffers: HashSet<BufferId>,
    textures: HashSet<TextureId>,
    shaders: HashSet<ShaderId>,
    pipelines: HashSet<PipelineId>,
    frame: DrawStats,
    pub(crate) last_frame: DrawStats,
    pub(crate) max_draws: usize,
    pub(crate) submits: u64,
    pub(crate) watchers: Vec<Watcher>,
    pub(crate) broken_shaders: Vec<String>,
}

impl Ledger {
    pub(crate) fn lose_everything(&mut self) {
        self.buffers.clear();
        self.textures.clear();
        self.shaders.clear();
        self.pipelines.clear();
    }

    /// Whether everything that a command uses exists. The draw list sees to that, unless it has not been
    /// told of a lost context.
    fn can_run(&self, command: &Command<'_>) -> bool {
        let has = |target| match target {
            Target::Texture(id) => self.textures.contains(&id),
            _ => true,
        };
        match command {
            Command::WriteBuffer { id, .. } => self.buffers.contains(id),
            Command::WriteTexture { id, .. } | Command::GenerateMipmaps { id, .. } => {
                self.textures.contains(id)
            }
            Command::CreatePipeline { desc, .. } => self.shaders.contains(&desc.shader),
            Command::BeginPass { desc, .. } => {
                desc.colors().iter().all(|color| has(color.target) && color.resolve.is_none_or(has))
                    && desc.depth().map(Target::Texture).is_none_or(has)
            }
            Command::Draw { draw, .. } => {
                self.pipelines.contains(&draw.pipeline)
                    && draw.buffers.iter().chain(&draw.indices).all(|id| self.buffers.contains(id))
                    && draw.textures.iter().all(|id| self.textures.contains(id))
            }
            _ => true,
        }
    }

    fn run(&mut self, command: Command<'_>) -> Result<(), GpuError> {
        if !self.can_run(&command) {
            return Err(GpuError::Device(
                "a command uses something that was lost with the context; call `DrawList::lose_context` on \
                 `PlatformEvent::ContextLost`, and rebuild"
                    .into(),
            ));
        }
        match command {
            Command::CreateBuffer { id, .. } => _ = self.buffers.insert(id),
            Command::CreateTexture { id, .. } => _ = self.textures.insert(id),
            Command::CreatePipeline { id, .. } => _ = self.pipelines.insert(id),
            Command::CreateShader { id, desc, .. } => {
                self.shaders.insert(id);
                if self.broken_shaders.iter().any(|label| *label == desc.label) {
                    return Err(GpuError::Shader {
                        label: desc.label.to_string(),
                        log: "the probe broke it".into(),
                    });
                }
            }
            Command::DeleteBuffer { id, .. } => _ = self.buffers.remove(&id),
            Command::DeleteTexture { id, .. } => _ = self.textures.remove(&id),
            Command::DeleteShader { id, .. } => _ = self.shaders.remove(&id),
            Command::DeletePipeline { id, .. } => _ = self.pipelines.remove(&id),
            Command::DeleteAll { .. } => self.lose_everything(),
            Command::WriteBuffer { bytes, .. } | Command::WriteTexture { bytes, .. } => {
                self.frame.uploads += 1;
                self.frame.uploaded_bytes += bytes.len();
            }
            Command::BeginPass { .. } => self.frame.passes += 1,
            Command::Draw { draw, .. } => {
                self.frame.draws += 1;
                self.frame.instances += draw.instances.len() as u64;
            }
            Command::EndFrame { .. } => self.end_frame(),
            _ => {}
        }
        Ok(())
    }

    fn end_frame(&mut self) {
        self.frame.buffers = self.buffers.len();
        self.frame.textures = self.textures.len();
        self.frame.shaders = self.shaders.len();
        self.frame.pipelines = self.pipelines.len();
        self.max_draws = self.max_draws.max(self.frame.draws);
        self.last_frame = mem::take(&mut self.frame);
        self.submits += 1;
    }
}

pub(crate) struct HeadlessGpu {
    pub(crate) probe: Probe,
    pub(crate) capabilities: Capabilities,
}

impl Gpu for HeadlessGpu {
    fn capabilities(&self) -> Capabilities {
        self.capabilities
    }

    fn execute(&mut self, command: Command<'_>) -> Result<(), GpuError> {
        // Watchers run outside the lock, so that they can use the probe.
        let mut watchers = mem::take(&mut self.probe.state().gpu.watchers);
        watchers.iter_mut().for_each(|watch| watch(&command));
        let ledger = &mut self.probe.state().gpu;
        watchers.append(&mut ledger.watchers);
        ledger.watchers = watchers;
        ledger.run(command)
    }
}
