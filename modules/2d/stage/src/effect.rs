//! How a thing's pixels are coloured, and mixed with those under it.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warpweft_assets::Handle;
use warpweft_backend_api::ShaderDesc;
use warpweft_ecs::Component;
use warpweft_options::options;

use crate::Color;

/// How an entity mixes with what is under it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[component(cosmetic)]
#[non_exhaustive]
pub enum Blend {
    /// It covers, as far as it is opaque.
    #[default]
    Alpha,
    /// It adds light. Many such things among others batch better in an
    /// [additive layer](crate::Layer::Additive).
    Add,
    /// It darkens.
    Multiply,
    /// It lightens, and never burns out.
    Screen,
    /// It cuts a hole, which is of use in a render target.
    Erase,
}

/// A passing change to how an entity and its descendants are drawn, such as the jolt and the flash of
/// a hit. It changes neither their order nor their batch.
#[options]
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(cosmetic)]
pub struct Accent {
    /// Moves them, in their layer.
    #[default(Vec2::ZERO)]
    pub offset: Vec2,
    /// Is painted over their sprites and shapes, within their outlines.
    #[default(Color::TRANSPARENT)]
    pub color: Color,
}

/// Colours an entity with a game's own shader. The entity is not drawn until that has loaded.
#[options]
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(cosmetic)]
pub struct Effect {
    /// If the GPU cannot compile it, that is reported, and the entity is drawn without it.
    pub shader: Handle<SpriteShader>,
    /// The shader's `params`. Entities share a batch only if these are equal. One that is not finite
    /// is 0.
    pub params: [f32; 4],
}

impl Effect {
    /// With parameters of 0.
    pub fn new(shader: Handle<SpriteShader>) -> Self {
        Self { shader, params: [0.0; 4] }
    }
}

/// GLSL that colours a pixel, as an asset. It loads from any text file.
///
/// It defines `vec4 effect(vec2 uv, vec4 tint)`. `uv` goes from 0 to 1 across the sprite, and colours
/// have premultiplied alpha. It can use:
///
/// | Name | Is |
/// |---|---|
/// | `vec4 image(vec2 uv)` | the sprite's region of its image, or white where there is none |
/// | `vec2 image_size()` | that region's size in its pixels |
/// | `vec4 params` | [`Effect::params`] |
/// | `float time` | game time in seconds, which wraps each hour |
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpriteShader(String);

impl SpriteShader {
    /// From its source.
    pub fn new(source: impl Into<String>) -> Self {
        Self(source.into())
    }

    /// The whole shader as the GPU gets it, for `check_shader` in a test.
    pub fn desc(&self) -> ShaderDesc {
        crate::gpu::shader_with(&self.0)
    }
}

/// The one that draws an entity with no [`Effect`].
impl Default for SpriteShader {
    fn default() -> Self {
        Self::new("vec4 effect(vec2 uv, vec4 tint) { return image(uv) * tint; }")
    }
}
