//! Telling which entities are in view.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warpweft_ecs::prelude::*;
use warpweft_runtime::math::clamp;
use warpweft_stage::{Camera, Rect};
use warpweft_transform::{Transform2d, WorldTransform2d};

/// Says whether an entity is near the camera's view, so that a game can skip work that nobody would see.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(cosmetic, requires(Transform2d))]
pub struct Cull {
    /// How far outside the view its origin may be. One that is negative or not a number counts as 0.
    pub reach: f32,
    is_in_view: bool,
}

impl Cull {
    /// One that counts as in view until the camera next moves.
    pub fn new(reach: f32) -> Self {
        Self { reach, is_in_view: true }
    }

    /// Whether it was in view after the latest `When::Camera`.
    pub fn is_in_view(&self) -> bool {
        self.is_in_view
    }
}

pub(super) fn cull(camera: Res<Camera>, mut all: Query<(Mut<Cull>, &WorldTransform2d)>) {
    let seen = camera.view().visible();
    all.for_each(|(mut cull, place)| {
        let is_in_view = is_near(seen, place.position(), cull.reach);
        if cull.is_in_view != is_in_view {
            cull.is_in_view = is_in_view;
        }
    });
}

fn is_near(seen: Rect, point: Vec2, reach: f32) -> bool {
    let reach = clamp(reach, 0.0, f32::MAX);
    Rect { min: seen.min - reach, max: seen.max + reach }.contains(point)
}
