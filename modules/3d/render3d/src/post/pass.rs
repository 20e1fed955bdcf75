//! A pass that a game adds.

use std::borrow::Cow;

use glam::Vec4;
use warpweft_options::options;

use crate::RenderError;

type Text = Cow<'static, str>;

/// GLSL that defines `vec3 shade(vec2 uv)`, which gives each pixel's colour. It can read the textures
/// `picture` and `picture_depth`, and the light, the view and the wind as a material does.
#[options]
#[derive(Clone, Debug, PartialEq)]
pub struct PostPass {
    /// A pass that is off is still compiled, so that it is ready.
    pub enabled: bool,
    pub(super) name: Text,
    pub(super) stage: PostStage,
    pub(super) source: Text,
    pub(super) uniforms: Vec<(Text, Vec4)>,
}

/// Where in the chain a [`PostPass`] runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PostStage {
    /// After the sight and before bloom. Colours are linear light, and may pass 1.
    Light,
    /// After the grade and before anti-aliasing. Colours are as the screen shows them.
    Display,
}

impl PostPass {
    /// One that is on. Errors give its name.
    pub fn new(name: impl Into<Text>, stage: PostStage, source: impl Into<Text>) -> Self {
        Self {
            enabled: true,
            name: name.into(),
            stage,
            source: source.into(),
            uniforms: Vec::new(),
        }
    }

    /// Declares a `vec4`, with its value.
    #[must_use]
    pub fn with_uniform(mut self, name: impl Into<Text>, value: impl Into<Vec4>) -> Self {
        self.uniforms.push((name.into(), value.into()));
        self
    }

    /// Changes a uniform.
    ///
    /// # Errors
    /// [`RenderError::Undeclared`].
    pub fn set_uniform(&mut self, name: &str, value: impl Into<Vec4>) -> Result<(), RenderError> {
        let known = self.uniforms.iter_mut().find(|(known, _)| known == name);
        known.ok_or_else(|| RenderError::Undeclared { name: name.into() })?.1 = value.into();
        Ok(())
    }

    pub(super) fn has_code_of(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|pass| pass.uniforms.iter().map(|(name, _)| name));
        (self.stage, &self.source) == (other.stage, &other.source) && ours.eq(theirs)
    }
}
