//! The validation layer in front of every drawing backend.

mod buffers;
mod draws;
mod passes;
mod pipelines;
mod recording;
mod staging;
mod textures;

use std::fmt;

use buffers::Buffer;
pub use passes::Pass;
use pipelines::{Pipeline, Shader};
use recording::Recording;
use textures::Texture;

use super::error::require;
use super::{Capabilities, Command, Gpu, GpuError, Pixels, Rule, Target, TextureFormat};
use crate::Unsupported;
use crate::slots::Slots;

/// Hands out handles, and validates and records commands into reused memory.
///
/// A call that returns an error has recorded nothing. Commands take effect in the order recorded, so a
/// buffer can be rewritten between two passes. One list feeds one [`Gpu`].
#[derive(Default)]
pub struct DrawList {
    capabilities: Capabilities,
    screen: Option<[u32; 2]>,
    /// The screen's size as the backend will know it after the commands so far, and as it knows it now.
    recorded_screen: Option<[u32; 2]>,
    submitted_screen: Option<[u32; 2]>,
    buffers: Slots<Buffer>,
    textures: Slots<Texture>,
    shaders: Slots<Shader>,
    pipelines: Slots<Pipeline>,
    recording: Recording,
    submits: u64,
    context: u64,
    stats: DrawStats,
}

/// The work of one submit, and what existed after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawStats {
    /// Passes.
    pub passes: usize,
    /// Draw calls.
    pub draws: usize,
    /// Instances, over all draws.
    pub instances: u64,
    /// Writes to buffers and textures.
    pub uploads: usize,
    /// The bytes of those writes.
    pub uploaded_bytes: usize,
    /// Live buffers.
    pub buffers: usize,
    /// Live textures.
    pub textures: usize,
    /// Live shaders.
    pub shaders: usize,
    /// Live pipelines.
    pub pipelines: usize,
}

impl DrawList {
    /// A list for a backend with these capabilities.
    pub fn new(capabilities: Capabilities) -> Self {
        Self { capabilities, ..Self::default() }
    }

    /// What the backend can do.
    pub fn capabilities(&self) -> Capabilities {
        self.capabilities
    }

    /// Says how large the screen is, in physical pixels. Commands recorded earlier are kept.
    ///
    /// While a side is zero, passes to the screen are validated and then left out.
    pub fn begin_frame(&mut self, screen_size: [u32; 2]) {
        self.screen = Some(screen_size);
    }

    /// The size given to [`begin_frame`](Self::begin_frame), or zeros before that.
    pub fn screen_size(&self) -> [u32; 2] {
        self.screen.unwrap_or_default()
    }

    /// The commands that wait for the next submit.
    pub fn commands(&self) -> impl Iterator<Item = Command<'_>> {
        self.recording.iter()
    }

    /// Hands the commands to the backend, and clears them. A command that fails spares the others.
    pub fn submit(&mut self, gpu: &mut dyn Gpu) -> Result<(), GpuError> {
        let mut errors = Vec::new();
        for command in self.recording.iter().chain([Command::EndFrame]) {
            let shader =
                if let Command::CreateShader { id, .. } = command { Some(id) } else { None };
            if let Err(error) = gpu.execute(command) {
                if let Some(shader) = shader.and_then(|id| self.shaders.get_mut(id.0)) {
                    shader.failed = true;
                }
                errors.push(error);
            }
        }
        self.discard();
        match errors.len() {
            0 | 1 => errors.pop().map_or(Ok(()), Err),
            _ => Err(GpuError::Several(errors)),
        }
    }

    /// Ends a frame as [`submit`](Self::submit) does, for a host that has no [`Gpu`] at all.
    pub fn discard(&mut self) {
        self.stats = self.count();
        self.recording.clear();
        self.submitted_screen = self.recorded_screen;
        self.submits += 1;
    }

    /// The counts of the last submit.
    pub fn stats(&self) -> DrawStats {
        self.stats
    }

    /// Kills every handle and drops the waiting commands, so that owners see it and rebuild.
    pub fn lose_context(&mut self) {
        self.buffers.clear();
        self.textures.clear();
        self.shaders.clear();
        self.pipelines.clear();
        self.recording.clear();
        self.recording.push_plain(Command::DeleteAll);
        (self.recorded_screen, self.submitted_screen) = (None, None);
        self.context += 1;
    }

    /// How many times the context has been lost. Handles made under another number are dead.
    pub fn context(&self) -> u64 {
        self.context
    }

    /// Waits for the GPU, and fetches the screen or an [`Rgba8`](TextureFormat::Rgba8) texture as the last
    /// submit left it.
    pub fn read_pixels(
        &self,
        gpu: &mut dyn Gpu,
        source: impl Into<Target>,
    ) -> Result<Pixels, GpuError> {
        if !self.capabilities.read_back {
            return Err(Unsupported("reading pixels back").into());
        }
        let source = source.into();
        let size = match source {
            Target::Screen => self.submitted_screen.ok_or_else(|| GpuError::Invalid {
                rule: Rule::TooEarly,
                cause:
                    "nothing has been drawn to the screen; submit a pass to it before reading it"
                        .into(),
            })?,
            Target::Texture(id) => {
                let Texture { desc, created } = self.live_texture(id)?;
                let label = &desc.label;
                require!(
                    *created < self.submits,
                    TooEarly,
                    "texture {label:?} is not made yet; submit first"
                );
                require!(
                    desc.format == TextureFormat::Rgba8 && desc.samples == 1,
                    Usage,
                    "texture {label:?} cannot be read back; draw or resolve it to an Rgba8 target and read that"
                );
                desc.size
            }
        };
        let mut rgba = vec![0; size[0] as usize * size[1] as usize * 4];
        gpu.read_pixels(source, size, &mut rgba)?;
        Ok(Pixels { size, rgba })
    }

    fn count(&self) -> DrawStats {
        let mut stats = DrawStats {
            buffers: self.buffers.len(),
            textures: self.textures.len(),
            shaders: self.shaders.len(),
            pipelines: self.pipelines.len(),
            ..DrawStats::default()
        };
        for command in self.commands() {
            match command {
                Command::BeginPass { .. } => stats.passes += 1,
                Command::Draw { draw } => {
                    stats.draws += 1;
                    stats.instances += draw.instances.len() as u64;
                }
                Command::WriteBuffer { bytes, .. } | Command::WriteTexture { bytes, .. } => {
                    stats.uploads += 1;
                    stats.uploaded_bytes += bytes.len();
                }
                _ => {}
            }
        }
        stats
    }
}

impl fmt::Debug for DrawList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DrawList")
            .field("screen", &self.screen)
            .field("waiting", &self.count())
            .finish_non_exhaustive()
    }
}

#[cold]
fn dead(kind: &str, index: usize) -> GpuError {
    let cause = format!("{kind} {index} was deleted, or lost with the context; create it again");
    GpuError::Invalid { rule: Rule::DeadHandle, cause }
}
