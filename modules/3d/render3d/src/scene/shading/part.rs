//! A piece of a shader, with the values that it reads.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use glam::Vec4;
use warpweft_assets::{Handle, Image};
use warpweft_backend_api::ShaderType;

type Text = Cow<'static, str>;

/// GLSL that does one thing to a vertex, a surface or its light. A [`Material`](crate::Material) calls
/// the hooks of its parts in order.
///
/// | A part named `glow` defines | In | To |
/// |---|---|---|
/// | `void glow_vertex(inout Point point)` | its vertex source | move a vertex, in every pass |
/// | `void glow_surface(inout Surface surface)` | its fragment source | paint a pixel or `discard` it, in every pass |
/// | `void glow_light(Surface surface, inout vec3 color)` | its fragment source | add light |
///
/// Every part shares one name space, so start each name with the part's own.
///
/// ```
/// use warpweft_render3d::{Material, ShaderPart};
///
/// let glow = ShaderPart::new("glow")
///     .with_uniform("glow_color", [1.0, 0.4, 0.1, 0.0])
///     .with_fragment("void glow_light(Surface surface, inout vec3 color) { color += glow_color.rgb; }");
/// let ember = Material::new([ShaderPart::toon(), glow]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ShaderPart {
    pub(crate) name: Text,
    pub(crate) vertex: Text,
    pub(crate) fragment: Text,
    pub(crate) uniforms: Vec<(Text, Vec4)>,
    pub(crate) textures: Vec<Slot>,
    pub(crate) varyings: Vec<(Text, ShaderType)>,
    pub(crate) is_animated: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Slot {
    pub(crate) name: Text,
    pub(crate) image: Option<Handle<Image>>,
    pub(crate) is_data: bool,
}

impl ShaderPart {
    /// One with nothing in it yet. The name starts those of its hooks.
    pub fn new(name: impl Into<Text>) -> Self {
        let (vertex, fragment, uniforms, textures, varyings, is_animated) = Default::default();
        Self { name: name.into(), vertex, fragment, uniforms, textures, varyings, is_animated }
    }

    /// Sets its functions for the vertex stage.
    #[must_use]
    pub fn with_vertex(self, source: impl Into<Text>) -> Self {
        Self { vertex: source.into(), ..self }
    }

    /// Sets its functions for the fragment stage.
    #[must_use]
    pub fn with_fragment(self, source: impl Into<Text>) -> Self {
        Self { fragment: source.into(), ..self }
    }

    /// Declares a `vec4`, with its value. Declaring it again changes the value.
    #[must_use]
    pub fn with_uniform(mut self, name: impl Into<Text>, value: impl Into<Vec4>) -> Self {
        let (name, value) = (name.into(), value.into());
        match self.uniform_mut(&name) {
            Some(known) => *known = value,
            None => self.uniforms.push((name, value)),
        }
        self
    }

    /// Declares a texture that holds an image, filtered, repeating and with mipmaps. Its bytes are as
    /// stored, so pass its colours through `to_linear`.
    #[must_use]
    pub fn with_image(self, name: impl Into<Text>, image: Handle<Image>) -> Self {
        self.with_slot(Slot { name: name.into(), image: Some(image), is_data: false })
    }

    /// Declares a colour texture that a batch [binds](crate::GeometryBatch::set_texture). Unbound, it is
    /// white.
    #[must_use]
    pub fn with_texture(self, name: impl Into<Text>) -> Self {
        self.with_slot(Slot { name: name.into(), image: None, is_data: false })
    }

    /// The same for an unfiltered texture of any format.
    #[must_use]
    pub fn with_data_texture(self, name: impl Into<Text>) -> Self {
        self.with_slot(Slot { name: name.into(), image: None, is_data: true })
    }

    /// Declares a value that its vertex hook passes to the fragment stage.
    #[must_use]
    pub fn with_varying(mut self, name: impl Into<Text>, kind: ShaderType) -> Self {
        self.varyings.push((name.into(), kind));
        self
    }

    /// Sets whether it changes a shape with the time or the wind, so that its shadow is drawn in each frame
    /// in which those change.
    #[must_use]
    pub fn with_animated(self, animated: bool) -> Self {
        Self { is_animated: animated, ..self }
    }

    fn with_slot(mut self, slot: Slot) -> Self {
        self.textures.push(slot);
        self
    }

    pub(crate) fn uniform_mut(&mut self, name: &str) -> Option<&mut Vec4> {
        self.uniforms.iter_mut().find(|(known, _)| known == name).map(|(_, value)| value)
    }

    /// Hashes what a shader is made from, and none of the values.
    pub(crate) fn hash_code(&self, state: &mut impl Hasher) {
        (&self.name, &self.vertex, &self.fragment, &self.varyings).hash(state);
        self.uniforms.iter().for_each(|(name, _)| name.hash(state));
        self.textures.iter().for_each(|slot| (&slot.name, slot.is_data).hash(state));
    }
}
