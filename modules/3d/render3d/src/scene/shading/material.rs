//! How a surface looks, and when it is drawn.

use std::hash::{Hash, Hasher};

use glam::{Vec3, Vec4, vec3};
use warpweft_options::options;

use crate::{RenderError, ShaderPart};

/// An asset: shader parts, and how their result meets the picture. Materials whose parts differ only in
/// their values share one shader.
#[options]
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// Their hooks run in this order. If none has a light hook, the surface is unlit.
    #[no_setter]
    pub parts: Vec<ShaderPart>,
    /// When it is drawn, and how it mixes.
    #[no_setter]
    pub order: DrawOrder,
    /// Whether the backs of triangles show. They are lit as their fronts are.
    pub two_sided: bool,
    /// Whether it casts a shadow.
    pub casts_shadow: bool,
    /// The line around it.
    pub outline: Option<Outline>,
}

/// When a material is drawn. Within one of these, batches keep the order in which they were queued.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum DrawOrder {
    /// It hides what is behind it.
    #[default]
    Opaque,
    /// It is infinitely far, and is blended by its alpha wherever nothing opaque is.
    Background,
    /// It is opaque, and can read the picture so far from `behind_color` and `behind_depth`.
    Refracting,
    /// It is blended by its alpha, and leaves the depth as it is. A batch goes from far to near.
    Transparent,
}

/// A line of steady width on the screen, which thins beyond 40 m.
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    /// It multiplies the surface's own colour.
    #[default(vec3(0.14, 0.11, 0.14))]
    pub tint: Vec3,
    /// In 720ths of the picture's height, and a pixel at least.
    #[default(1.25)]
    pub width: f32,
}

impl Material {
    /// One that is opaque and one-sided, casts a shadow, and has no outline.
    pub fn new(parts: impl IntoIterator<Item = ShaderPart>) -> Self {
        let parts = parts.into_iter().collect();
        Self {
            parts,
            order: DrawOrder::Opaque,
            two_sided: false,
            casts_shadow: true,
            outline: None,
        }
    }

    /// Appends to [`parts`](Self::parts).
    #[must_use]
    pub fn with_part(mut self, part: ShaderPart) -> Self {
        self.parts.push(part);
        self
    }

    /// Sets [`order`](Self::order). Any but an opaque one also stops its shadow, and its outline, whose
    /// hull would show through it.
    #[must_use]
    pub fn with_order(self, order: DrawOrder) -> Self {
        match order {
            DrawOrder::Opaque => Self { order, ..self },
            _ => Self { order, casts_shadow: false, outline: None, ..self },
        }
    }

    /// Changes a uniform of one of its parts.
    ///
    /// # Errors
    /// [`RenderError::Undeclared`].
    pub fn set_uniform(&mut self, name: &str, value: impl Into<Vec4>) -> Result<(), RenderError> {
        let known = self.parts.iter_mut().find_map(|part| part.uniform_mut(name));
        *known.ok_or_else(|| RenderError::Undeclared { name: name.into() })? = value.into();
        Ok(())
    }

    /// Hashes what its pipelines are made from, and none of the values.
    pub(crate) fn hash_code(&self, state: &mut impl Hasher) {
        self.parts.iter().for_each(|part| part.hash_code(state));
        (self.order, self.two_sided, self.casts_shadow, self.outline.is_some()).hash(state);
    }
}
