//! What a rig looks like.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use warpweft_ecs::Component;
use warpweft_stage::{Shape, Sprite};
use warpweft_transform::Transform2d;

/// The shapes and images that are drawn on the bones of an entity's
/// [`PosePlayer`](crate::PosePlayer). Clones share them.
///
/// It is drawn as one thing, with the `Layer`, `Depth`, `Blend` and `Effect` that a sprite on the
/// entity would have, and the visibility and opacity of its `Group`s.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(cosmetic)]
pub struct Skin(Arc<[SkinPart]>);

impl Skin {
    /// A skin of these parts, from the back to the front.
    pub fn new(parts: impl IntoIterator<Item = SkinPart>) -> Self {
        Self(parts.into_iter().collect())
    }

    /// This skin with one more part in front, such as a thing that a hand holds.
    #[must_use]
    pub fn with_part(&self, part: SkinPart) -> Self {
        Self::new(self.0.iter().cloned().chain([part]))
    }

    /// The parts, from the back to the front.
    pub fn parts(&self) -> &[SkinPart] {
        &self.0
    }
}

/// A shape or an image on a bone. Its space has x along the bone, from the bone's start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SkinPart {
    pub(super) bone: usize,
    pub(super) look: Look,
    pub(super) transform: Transform2d,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Look {
    Shape(Shape),
    Sprite(Sprite),
}

impl SkinPart {
    /// A shape.
    pub fn shape(bone: usize, shape: Shape) -> Self {
        Self { bone, look: Look::Shape(shape), transform: Transform2d::IDENTITY }
    }

    /// An image, or an [atlas's frame](crate::AtlasFrame::sprite), with its pivot on the bone's start.
    pub fn sprite(bone: usize, sprite: Sprite) -> Self {
        Self { bone, look: Look::Sprite(sprite), transform: Transform2d::IDENTITY }
    }

    /// Moves, turns and scales it on its bone.
    #[must_use]
    pub fn with_transform(self, transform: Transform2d) -> Self {
        Self { transform, ..self }
    }

    /// The bone that it is on. It is not drawn on a rig that lacks that.
    pub fn bone(&self) -> usize {
        self.bone
    }
}
