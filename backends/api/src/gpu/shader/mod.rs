//! Shaders: a descriptor, and GLSL without declarations.

mod glsl;
#[cfg(feature = "naga")]
mod naga;
mod validate;

use std::borrow::Cow;

pub use glsl::{Dialect, ShaderStage};

#[cfg(feature = "naga")]
pub use self::naga::check_shader;

type Text = Cow<'static, str>;

crate::slots::handle! {
    /// A shader on the GPU.
    ShaderId
}

/// The GLSL type of an attribute, a uniform or a varying.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ShaderType {
    Float,
    Vec2,
    Vec3,
    Vec4,
    /// Not for attributes.
    Int,
    /// Not for uniforms.
    Uint,
    /// Not for uniforms.
    UVec4,
    /// Column by column. For uniforms only.
    Mat4,
}

impl ShaderType {
    /// Its size in bytes.
    pub const fn size(self) -> usize {
        match self {
            Self::Float | Self::Int | Self::Uint => 4,
            Self::Vec2 => 8,
            Self::Vec3 => 12,
            Self::Vec4 | Self::UVec4 => 16,
            Self::Mat4 => 64,
        }
    }

    pub(super) const fn is_integer(self) -> bool {
        matches!(self, Self::Int | Self::Uint | Self::UVec4)
    }
}

/// An attribute or a varying.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variable {
    /// Its name in the source.
    pub name: Text,
    /// Its type.
    pub kind: ShaderType,
}

/// A value that is the same throughout a draw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Uniform {
    /// Its name in the source.
    pub name: Text,
    /// Its type, or that of its elements.
    pub kind: ShaderType,
    /// Its length, if it is an array.
    pub array: Option<u32>,
}

impl Uniform {
    /// The bytes that it takes in [`Draw::uniforms`](super::Draw::uniforms).
    pub fn size(&self) -> usize {
        self.kind.size().saturating_mul(self.array.unwrap_or(1) as usize)
    }
}

/// A `sampler2D` of a shader.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextureSlot {
    /// Its name in the source.
    pub name: Text,
    /// Whether it takes unfiltered textures of any format, in place of colour textures with any filter.
    pub data: bool,
}

/// A shader's interface and its source. The backend writes the declarations and `main`.
///
/// The vertex source defines `vec4 vertex()`, which returns a position in clip space, and the fragment
/// source `void fragment()`. Both may define other functions and constants. Uniforms and textures are
/// visible in both. The vertex stage also has the `int`s `vertex_index`, and `instance_index`, which counts
/// from zero in every draw. A texture cannot be passed to a function of your own.
///
/// ```
/// use warpweft_backend_api::{ShaderDesc, ShaderType};
///
/// let shader = ShaderDesc::new("tinted picture")
///     .with_attribute("corner", ShaderType::Vec2)
///     .with_uniform("tint", ShaderType::Vec4)
///     .with_texture("picture")
///     .with_varying("uv", ShaderType::Vec2)
///     .with_output("color")
///     .with_vertex("vec4 vertex() { uv = corner; return vec4(corner * 2.0 - 1.0, 0.0, 1.0); }")
///     .with_fragment("void fragment() { color = texture(picture, uv) * tint; }");
/// assert_eq!(shader.uniforms_size(), 16);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShaderDesc {
    /// Names it in errors.
    pub label: Text,
    /// The inputs of the vertex stage, up to 16. Each has its position here as its location.
    pub attributes: Vec<Variable>,
    /// The uniforms, up to 224 vectors' worth.
    pub uniforms: Vec<Uniform>,
    /// The textures, up to 16.
    pub textures: Vec<TextureSlot>,
    /// What the vertex stage passes to the fragment stage, up to 15. Integers are not interpolated.
    pub varyings: Vec<Variable>,
    /// The `vec4` outputs, one for each colour attachment, up to 4.
    pub outputs: Vec<Text>,
    /// The source of the vertex stage.
    pub vertex: Text,
    /// The source of the fragment stage.
    pub fragment: Text,
}

impl ShaderDesc {
    /// A shader with nothing in it yet.
    pub fn new(label: impl Into<Text>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    /// Appends to [`attributes`](Self::attributes).
    pub fn with_attribute(mut self, name: impl Into<Text>, kind: ShaderType) -> Self {
        self.attributes.push(Variable { name: name.into(), kind });
        self
    }

    /// Appends to [`uniforms`](Self::uniforms).
    pub fn with_uniform(mut self, name: impl Into<Text>, kind: ShaderType) -> Self {
        self.uniforms.push(Uniform { name: name.into(), kind, array: None });
        self
    }

    /// Appends an array of `Vec4` or `Mat4` to [`uniforms`](Self::uniforms).
    pub fn with_uniform_array(
        mut self,
        name: impl Into<Text>,
        kind: ShaderType,
        length: u32,
    ) -> Self {
        self.uniforms.push(Uniform { name: name.into(), kind, array: Some(length) });
        self
    }

    /// Appends a colour texture to [`textures`](Self::textures).
    pub fn with_texture(mut self, name: impl Into<Text>) -> Self {
        self.textures.push(TextureSlot { name: name.into(), data: false });
        self
    }

    /// Appends an unfiltered texture of any format, such as depth or floats, to [`textures`](Self::textures).
    pub fn with_data_texture(mut self, name: impl Into<Text>) -> Self {
        self.textures.push(TextureSlot { name: name.into(), data: true });
        self
    }

    /// Appends to [`varyings`](Self::varyings).
    pub fn with_varying(mut self, name: impl Into<Text>, kind: ShaderType) -> Self {
        self.varyings.push(Variable { name: name.into(), kind });
        self
    }

    /// Appends to [`outputs`](Self::outputs).
    pub fn with_output(mut self, name: impl Into<Text>) -> Self {
        self.outputs.push(name.into());
        self
    }

    /// Sets [`vertex`](Self::vertex).
    pub fn with_vertex(self, source: impl Into<Text>) -> Self {
        Self { vertex: source.into(), ..self }
    }

    /// Sets [`fragment`](Self::fragment).
    pub fn with_fragment(self, source: impl Into<Text>) -> Self {
        Self { fragment: source.into(), ..self }
    }

    /// The length that [`Draw::uniforms`](super::Draw::uniforms) must have.
    pub fn uniforms_size(&self) -> usize {
        self.uniforms.iter().map(Uniform::size).fold(0, usize::saturating_add)
    }
}
