//! Where a thing is drawn, and over what.

use serde::{Deserialize, Serialize};
use warpweft_ecs::{Component, Resource};
use warpweft_options::options;
use warpweft_transform::Transform2d;

use crate::Rect;

/// The layer that an entity and its descendants are drawn in. Without one, it is the world.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[component(cosmetic)]
#[non_exhaustive]
pub enum Layer {
    /// Seen through the [`Camera`](crate::Camera).
    #[default]
    World,
    /// Over the world and fixed to the window, from its top left corner.
    Screen,
    /// In the world, where it adds light. Sums need no order, so it is never sorted, and what is in
    /// it shares a batch. [`Layers`] says at which depth.
    Additive(LayerName),
    /// Seen only through a [`RenderTarget`](crate::RenderTarget).
    Offscreen(LayerName),
}

impl Layer {
    /// The additive layer of this name.
    pub const fn additive(name: &str) -> Self {
        Self::Additive(LayerName::new(name))
    }

    /// The offscreen layer of this name.
    pub const fn offscreen(name: &str) -> Self {
        Self::Offscreen(LayerName::new(name))
    }

    /// The layer whose coordinates this one uses.
    pub(crate) fn space(self) -> Self {
        if matches!(self, Self::Additive(_)) { Self::World } else { self }
    }
}

/// The name of a layer, as a hash that is the same in every release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LayerName(u64);

impl LayerName {
    /// FNV-1a.
    const fn new(name: &str) -> Self {
        let (mut hash, mut rest) = (0xcbf2_9ce4_8422_2325_u64, name.as_bytes());
        while let [byte, later @ ..] = rest {
            (hash, rest) = ((hash ^ *byte as u64).wrapping_mul(0x0100_0000_01b3), later);
        }
        Self(hash)
    }
}

/// Higher is drawn over lower. It adds to the depth of the ancestors, and is 0 where there is none.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[component(cosmetic)]
pub struct Depth(pub f32);

/// What an entity shares with all its descendants.
#[options]
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(cosmetic, requires(Transform2d))]
pub struct Group {
    /// Whether any of them is drawn.
    #[default(true)]
    pub visible: bool,
    /// Multiplies the opacity of each, from 0 to 1.
    #[default(1.0)]
    pub opacity: f32,
    /// Cuts off what lies outside. It is in the entity's own space. If that is turned, the cut is
    /// along the upright rectangle that holds it.
    pub clip: Option<Rect>,
    /// Whether they are sorted as one thing, at the entity's depth and y, so that nothing else comes
    /// between them. Their own depths then order them among their siblings, and a negative one goes
    /// behind its parent.
    #[default(true)]
    pub together: bool,
}

/// How the world layer orders things of equal depth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Sorting {
    /// By entity index, which is the order of spawning until slots are reused.
    #[default]
    Depth,
    /// What is lower on the screen is in front, by the y of each entity's origin.
    Y,
}

/// How a world's layers are ordered.
#[derive(Resource, Clone, Debug, Default)]
#[resource(left_out)]
pub struct Layers {
    /// How the world layer orders things of equal depth.
    pub sorting: Sorting,
    depths: Vec<(Layer, f32)>,
}

impl Layers {
    /// Puts an additive layer over everything in the world of up to this depth, and under the rest.
    /// One that is given no depth is over the whole world.
    pub fn set_depth(&mut self, additive: Layer, depth: f32) {
        self.depths.retain(|&(layer, _)| layer != additive);
        self.depths.push((additive, depth));
    }

    pub(crate) fn depth(&self, additive: Layer) -> f32 {
        self.depths.iter().find(|entry| entry.0 == additive).map_or(f32::MAX, |entry| entry.1)
    }
}
