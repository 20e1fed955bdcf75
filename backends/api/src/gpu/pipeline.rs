//! A shader, with the fixed state around it.

use std::borrow::Cow;

use super::{ShaderId, TextureFormat, VertexLayout};

crate::slots::handle! {
    /// A pipeline on the GPU.
    PipelineId
}

/// What a colour is multiplied by in blending. The source is what the shader wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum BlendFactor {
    Zero,
    One,
    Source,
    OneMinusSource,
    SourceAlpha,
    OneMinusSourceAlpha,
    Destination,
    OneMinusDestination,
    DestinationAlpha,
    OneMinusDestinationAlpha,
}

/// How the two products are combined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlendOp {
    /// Source plus destination.
    Add,
    /// Source minus destination.
    Subtract,
    /// Destination minus source.
    ReverseSubtract,
}

/// The blending of the colour channels, or of alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlendPart {
    /// The factor on what the shader wrote.
    pub source: BlendFactor,
    /// The factor on what the target holds.
    pub destination: BlendFactor,
    /// How they are combined.
    pub op: BlendOp,
}

impl BlendPart {
    /// The sum of the two products.
    pub const fn sum(source: BlendFactor, destination: BlendFactor) -> Self {
        Self { source, destination, op: BlendOp::Add }
    }
}

/// How a shader's output meets what a target holds. The constants expect premultiplied alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blend {
    /// For red, green and blue.
    pub color: BlendPart,
    /// For alpha.
    pub alpha: BlendPart,
}

impl Blend {
    /// Overwrites.
    pub const REPLACE: Self = Self::both(BlendFactor::One, BlendFactor::Zero);
    /// Paints over.
    pub const ALPHA: Self = Self::both(BlendFactor::One, BlendFactor::OneMinusSourceAlpha);
    /// Adds light, and leaves alpha.
    pub const ADD: Self =
        Self { color: BlendPart::sum(BlendFactor::One, BlendFactor::One), ..Self::KEEP };
    /// Darkens, and leaves alpha.
    pub const MULTIPLY: Self = Self {
        color: BlendPart::sum(BlendFactor::Destination, BlendFactor::OneMinusSourceAlpha),
        ..Self::KEEP
    };
    /// Lightens without passing white.
    pub const SCREEN: Self = Self::both(BlendFactor::One, BlendFactor::OneMinusSource);
    /// Cuts a hole as deep as the source's alpha.
    pub const ERASE: Self = Self::both(BlendFactor::Zero, BlendFactor::OneMinusSourceAlpha);
    /// Changes no colour, for draws that write only depth.
    pub const KEEP: Self = Self::both(BlendFactor::Zero, BlendFactor::One);

    const fn both(source: BlendFactor, destination: BlendFactor) -> Self {
        let part = BlendPart::sum(source, destination);
        Self { color: part, alpha: part }
    }
}

/// How a fragment's depth must compare with the stored one for it to be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Compare {
    Never,
    Less,
    LessOrEqual,
    Equal,
    NotEqual,
    GreaterOrEqual,
    Greater,
    Always,
}

/// The use of a depth attachment. By default the nearer or equal fragment wins, and is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct DepthState {
    /// The test.
    pub compare: Compare,
    /// Whether a fragment that passes stores its depth.
    pub write: bool,
}

impl Default for DepthState {
    fn default() -> Self {
        Self { compare: Compare::LessOrEqual, write: true }
    }
}

impl DepthState {
    /// Sets [`compare`](Self::compare).
    pub fn with_compare(self, compare: Compare) -> Self {
        Self { compare, ..self }
    }

    /// Sets [`write`](Self::write).
    pub fn with_write(self, write: bool) -> Self {
        Self { write, ..self }
    }
}

/// Which triangles are left out. Front faces wind counter-clockwise in the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Cull {
    None,
    Back,
    Front,
}

/// What vertices make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topology {
    /// A triangle from each three.
    Triangles,
    /// A triangle from each vertex and the two before it.
    TriangleStrip,
    /// A line, one pixel wide, from each two.
    Lines,
}

/// A pipeline to make.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PipelineDesc {
    /// Names it in errors.
    pub label: Cow<'static, str>,
    /// Its shader.
    pub shader: ShaderId,
    /// A layout for each buffer that a draw gives, up to 8.
    pub buffers: Vec<VertexLayout>,
    /// What vertices make.
    pub topology: Topology,
    /// Which triangles are left out.
    pub cull: Cull,
    /// The blending, for every colour attachment.
    pub blend: Blend,
    /// The formats of the colour attachments of its passes: one for each output of the shader.
    pub targets: Vec<TextureFormat>,
    /// Present exactly when its passes have a depth attachment.
    pub depth: Option<DepthState>,
    /// The samples a pixel of its passes.
    pub samples: u32,
}

impl PipelineDesc {
    /// Triangles, none culled, that overwrite one RGBA target such as the screen.
    pub fn new(label: impl Into<Cow<'static, str>>, shader: ShaderId) -> Self {
        Self {
            label: label.into(),
            shader,
            buffers: Vec::new(),
            topology: Topology::Triangles,
            cull: Cull::None,
            blend: Blend::REPLACE,
            targets: vec![TextureFormat::Rgba8],
            depth: None,
            samples: 1,
        }
    }

    /// Appends to [`buffers`](Self::buffers).
    pub fn with_buffer(mut self, layout: VertexLayout) -> Self {
        self.buffers.push(layout);
        self
    }

    /// Sets [`topology`](Self::topology).
    pub fn with_topology(self, topology: Topology) -> Self {
        Self { topology, ..self }
    }

    /// Sets [`cull`](Self::cull).
    pub fn with_cull(self, cull: Cull) -> Self {
        Self { cull, ..self }
    }

    /// Sets [`blend`](Self::blend).
    pub fn with_blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// Sets [`targets`](Self::targets).
    pub fn with_targets(self, targets: &[TextureFormat]) -> Self {
        Self { targets: targets.to_vec(), ..self }
    }

    /// Sets [`depth`](Self::depth).
    pub fn with_depth(self, depth: DepthState) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Sets [`samples`](Self::samples).
    pub fn with_samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }
}
