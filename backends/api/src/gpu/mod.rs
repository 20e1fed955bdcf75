//! Drawing: plain commands, validated once for every backend.

mod buffer;
mod command;
mod draw;
mod error;
mod list;
mod pass;
mod pipeline;
mod shader;
mod texture;
mod vertex;

pub use buffer::{BufferDesc, BufferId, BufferKind, IndexFormat};
pub use command::Command;
pub use draw::Draw;
pub use error::{GpuError, Rule};
pub use list::{DrawList, DrawStats, Pass};
pub use pass::{ColorAttachment, PassDesc, Target};
pub use pipeline::{
    Blend, BlendFactor, BlendOp, BlendPart, Compare, Cull, DepthState, PipelineDesc, PipelineId,
    Topology,
};
#[cfg(feature = "naga")]
pub use shader::check_shader;
pub use shader::{
    Dialect, ShaderDesc, ShaderId, ShaderStage, ShaderType, TextureSlot, Uniform, Variable,
};
pub use texture::{Filter, Pixels, TexelRect, TextureDesc, TextureFormat, TextureId, Wrap};
pub use vertex::{VertexAttribute, VertexFormat, VertexLayout, VertexStep};

/// Something that draws. It receives only what one [`DrawList`] has validated.
///
/// Every backend adapts to these conventions:
///
/// - In clip space y is up, and depth goes from 0, near, to 1. Front faces wind counter-clockwise.
/// - Everything else starts at the top left: uploads, texture coordinates, `gl_FragCoord`, viewports,
///   scissors and read-back, in textures and on the screen alike.
/// - Alpha is premultiplied.
/// - Nothing converts colours. The screen shows its bytes as sRGB, and blending works on stored values.
/// - New buffers and textures hold zeros.
pub trait Gpu {
    /// What this backend can do. It never changes.
    fn capabilities(&self) -> Capabilities;

    /// Carries out one command. After an error the frame's other commands still come, and those that
    /// use something that could not be made should do nothing.
    fn execute(&mut self, command: Command<'_>) -> Result<(), GpuError>;

    /// Fills `pixels` with the RGBA rows of `source`, which is `size` pixels large, top row first.
    /// This waits for the commands so far.
    fn read_pixels(
        &mut self,
        source: Target,
        size: [u32; 2],
        pixels: &mut [u8],
    ) -> Result<(), GpuError> {
        let _ = (source, size, pixels);
        Err(crate::Unsupported("reading pixels back").into())
    }
}

/// The limits of a backend. By default, what is safe to assume of any, with nothing optional.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capabilities {
    /// The most pixels along a side of a texture. The default is 4,096.
    pub max_texture_size: u32,
    /// The most bytes in a buffer. The default is 256 MiB.
    pub max_buffer_size: usize,
    /// Whether targets can have four samples a pixel.
    pub multisampling: bool,
    /// Whether [`TextureFormat::Rgba16Float`] can be drawn to.
    pub float_targets: bool,
    /// Whether the backend makes real pixels, which [`DrawList::read_pixels`] can fetch.
    pub read_back: bool,
}

impl Default for Capabilities {
    fn default() -> Self {
        Self {
            max_texture_size: 4096,
            max_buffer_size: 256 << 20,
            multisampling: false,
            float_targets: false,
            read_back: false,
        }
    }
}

impl Capabilities {
    /// Sets [`max_texture_size`](Self::max_texture_size).
    pub fn with_max_texture_size(self, max_texture_size: u32) -> Self {
        Self { max_texture_size, ..self }
    }

    /// Sets [`max_buffer_size`](Self::max_buffer_size).
    pub fn with_max_buffer_size(self, max_buffer_size: usize) -> Self {
        Self { max_buffer_size, ..self }
    }

    /// Sets [`multisampling`](Self::multisampling).
    pub fn with_multisampling(self, multisampling: bool) -> Self {
        Self { multisampling, ..self }
    }

    /// Sets [`float_targets`](Self::float_targets).
    pub fn with_float_targets(self, float_targets: bool) -> Self {
        Self { float_targets, ..self }
    }

    /// Sets [`read_back`](Self::read_back).
    pub fn with_read_back(self, read_back: bool) -> Self {
        Self { read_back, ..self }
    }
}
