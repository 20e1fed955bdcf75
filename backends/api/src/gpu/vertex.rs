//! How attributes lie in a buffer.

use std::borrow::Cow;

use super::ShaderType;

/// How an attribute is stored. `Unorm` is read as 0 to 1, `Snorm` as -1 to 1, `Uint` as whole numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum VertexFormat {
    Float,
    Float2,
    Float3,
    Float4,
    Unorm8x4,
    Snorm8x4,
    Unorm16x2,
    Unorm16x4,
    Uint8x4,
    Uint16x4,
    Uint32,
}

impl VertexFormat {
    /// Its size in bytes.
    pub const fn size(self) -> usize {
        match self {
            Self::Float
            | Self::Unorm8x4
            | Self::Snorm8x4
            | Self::Unorm16x2
            | Self::Uint8x4
            | Self::Uint32 => 4,
            Self::Float2 | Self::Unorm16x4 | Self::Uint16x4 => 8,
            Self::Float3 => 12,
            Self::Float4 => 16,
        }
    }

    /// The type that a shader declares for it.
    pub const fn shader_type(self) -> ShaderType {
        match self {
            Self::Float => ShaderType::Float,
            Self::Float2 | Self::Unorm16x2 => ShaderType::Vec2,
            Self::Float3 => ShaderType::Vec3,
            Self::Float4 | Self::Unorm8x4 | Self::Snorm8x4 | Self::Unorm16x4 => ShaderType::Vec4,
            Self::Uint8x4 | Self::Uint16x4 => ShaderType::UVec4,
            Self::Uint32 => ShaderType::Uint,
        }
    }
}

/// When a buffer moves on to its next element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VertexStep {
    /// With each vertex.
    Vertex,
    /// With each instance.
    Instance,
}

/// One field of a buffer's elements.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VertexAttribute {
    /// The shader's name for it. A shader that has no such attribute passes it over.
    pub name: Cow<'static, str>,
    /// How it is stored.
    pub format: VertexFormat,
    /// Bytes from the start of the element.
    pub offset: usize,
}

/// The fields of a buffer's elements, in the order of a `#[repr(C)]` struct.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VertexLayout {
    /// When the buffer moves on.
    pub step: VertexStep,
    /// The size of an element in bytes: a multiple of 4, up to 252.
    pub stride: usize,
    /// The fields.
    pub attributes: Vec<VertexAttribute>,
}

impl VertexLayout {
    /// An element for each vertex.
    pub fn per_vertex() -> Self {
        Self { step: VertexStep::Vertex, stride: 0, attributes: Vec::new() }
    }

    /// An element for each instance.
    pub fn per_instance() -> Self {
        Self { step: VertexStep::Instance, ..Self::per_vertex() }
    }

    /// Appends a field.
    pub fn with(mut self, name: impl Into<Cow<'static, str>>, format: VertexFormat) -> Self {
        self.attributes.push(VertexAttribute { name: name.into(), format, offset: self.stride });
        self.with_padding(format.size())
    }

    /// Appends bytes that no shader reads.
    pub fn with_padding(self, bytes: usize) -> Self {
        Self { stride: self.stride.saturating_add(bytes), ..self }
    }
}
