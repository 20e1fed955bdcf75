//! Which entity is under a point.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warpweft_ecs::prelude::*;

use crate::draw::{Instance, Key};
use crate::{Layer, Layers, Rect, View};

/// Lets [`Picking`] find an entity's sprite, shape or text.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[component(cosmetic)]
pub struct Pickable;

/// Where the [`Pickable`] entities were when this world was last drawn, which is what the player is
/// pointing at. An entity that it names may have been despawned since.
#[derive(Resource, Debug, Default)]
#[resource(left_out)]
pub struct Picking {
    pub(crate) hits: Vec<Hit>,
}

#[derive(Debug)]
pub(crate) struct Hit {
    pub(crate) entity: Entity,
    pub(crate) layer: Layer,
    pub(crate) key: Key,
    pub(crate) clip: Option<Rect>,
    pub(crate) view: View,
    pub(crate) area: Instance,
}

impl Picking {
    /// The topmost entity at a point of the screen, in physical pixels.
    pub fn at(&self, point: Vec2) -> Option<Entity> {
        self.all_at(point).next()
    }

    /// Every entity at a point of the screen, from the top down. A shape counts by its figure, even
    /// where that is hollow, and the rest by their rectangles.
    pub fn all_at(&self, point: Vec2) -> impl Iterator<Item = Entity> {
        let mut last = None;
        let under = self.hits.iter().rev().filter(move |hit| {
            let at = hit.view.to_layer(point);
            hit.view.viewport.contains(point)
                && hit.clip.is_none_or(|clip| clip.contains(at))
                && hit.area.contains(at)
        });
        under.map(|hit| hit.entity).filter(move |&entity| last.replace(entity) != Some(entity))
    }

    pub(crate) fn sort(&mut self, layers: &Layers) {
        self.hits.sort_unstable_by_key(|&Hit { layer, key, .. }| match layer {
            Layer::Additive(_) => (false, Key::last_at(layers.depth(layer)), key),
            _ => (layer == Layer::Screen, key, key),
        });
    }
}
