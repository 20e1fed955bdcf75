//! The lights that open the darkness.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use warpweft_ecs::prelude::*;
use warpweft_options::options;
use warpweft_runtime::math::{clamp, saturate};
use warpweft_stage::Color;
use warpweft_transform::Transform2d;

use super::playing::Playing;
use super::surface::snapped;
use super::veil::Opening;

/// Opens the [`Darkness`](crate::Darkness) round its entity.
#[options]
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(cosmetic, requires(Transform2d))]
pub struct Hole {
    /// How far it reaches to either side, up to 16,384 pixels.
    pub radius: f32,
    /// The share of the levels that it opens, from 0 to 1. The default is 1.
    pub intensity: f32,
    /// What takes the place of the darkness. Its opacity says how strongly it tints: about a quarter suits
    /// a warm light. The default is transparent.
    pub color: Color,
    /// The most that its radius shrinks at random, as a share from 0 to 1. The default is 0.
    pub flicker: f32,
    /// How many times wider than tall it is, from 1/16 to 16. The default is 1.
    pub squash: f32,
    /// From the entity's position to its middle.
    pub offset: Vec2,
    /// It is off until the day clock's `night` passes this, which is at most 0.9, and fully on 0.1 later.
    /// At the default of 0, or with no clock, it is always on.
    pub from_night: f32,
}

impl Hole {
    /// How much `night` passes while a light comes on.
    const KINDLING: f32 = 0.1;

    /// A steady one of no colour, which is always on.
    pub fn new(radius: f32) -> Self {
        let (color, offset) = (Color::TRANSPARENT, Vec2::ZERO);
        Self { radius, intensity: 1.0, color, flicker: 0.0, squash: 1.0, offset, from_night: 0.0 }
    }

    /// A lamp or a window, which comes on at dusk, when `night` is 0.25.
    pub fn lamp(radius: f32, color: Color) -> Self {
        Self::new(radius).with_color(color).with_from_night(0.25)
    }

    /// What it cuts when `wobble`, from 0 to 1, is how much of its flicker shows.
    pub(super) fn opening(&self, position: Vec2, night: f32, wobble: f32) -> Opening {
        let from_night = clamp(self.from_night, 0.0, 1.0 - Self::KINDLING);
        let on =
            if from_night > 0.0 { saturate((night - from_night) / Self::KINDLING) } else { 1.0 };
        let radius = clamp(self.radius, 0.0, 16_384.0) * (1.0 - saturate(self.flicker) * wobble);
        Opening {
            center: snapped(position + self.offset),
            radii: vec2(radius, radius / clamp(self.squash, 1.0 / 16.0, 16.0)),
            intensity: saturate(self.intensity) * on,
            color: self.color,
        }
    }
}

/// Holes with no entity that fade and are gone, as for a spell or a clash of blades. Reduced effects hide
/// them, since they flash.
#[options]
#[derive(Resource, Clone, Debug)]
#[resource(left_out)]
pub struct PassingLights {
    /// The most that shine at once. One more ends the oldest.
    #[default(64)]
    pub limit: usize,
    pub(super) playing: Playing<(Vec2, Hole)>,
}

impl PassingLights {
    /// Starts one that fades evenly over a time of up to an hour.
    pub fn start(&mut self, position: Vec2, seconds: f32, hole: Hole) {
        self.playing.start((position, hole), seconds, self.limit);
    }

    /// How many are shining.
    pub fn len(&self) -> usize {
        self.playing.all().len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}
