//! A dithered border that closes in on the view.

use std::f32::consts::{SQRT_2, TAU};

use serde::{Deserialize, Serialize};
use warpweft_ecs::prelude::*;
use warpweft_options::options;
use warpweft_runtime::math::{clamp, cos, saturate};
use warpweft_runtime::{Module, Setup};
use warpweft_stage::{Blend, Color, Layer};

use super::add_drawing;
use super::scene_time::SceneTime;
use super::surface::Studio;
use super::veil::{Cloth, Grain, Opening, Veil};
use crate::Bayer;

/// Gives a world a [`Vignette`], unless it has one, and draws it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct VignetteModule;

impl Module for VignetteModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.world().init_resource::<Vignette>();
        add_drawing(setup, draw.named("vignette"))
    }
}

/// Colours the edges of the view, in dithered levels. It is off until its strength is raised.
#[options]
#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[resource(cosmetic)]
pub struct Vignette {
    /// How far it has come in, from 0 to 1. At the default of 0 it costs nothing.
    #[default(0.0)]
    pub strength: f32,
    /// Its colour and its opacity at the outermost level. The default is a very dark violet.
    #[default(Color::rgba(29, 21, 40, 208))]
    pub color: Color,
    /// The share of the way to each edge that stays clear at full strength, from 0.05 to 1.
    #[default(0.65)]
    pub clear: f32,
    /// The share of its strength that it loses and regains in each period, from 0 to 1.
    #[default(0.0)]
    pub pulse: f32,
    /// The seconds of game time in that period, from 0.35 to 3,600.
    #[default(1.0)]
    pub period: f32,
    /// Its levels, from 1 to 16.
    #[default(4)]
    pub levels: u8,
    /// The dither, which lies on the layer's grid.
    pub pattern: Bayer,
    /// The layer that it is in. The default is the world.
    #[default(Layer::World)]
    pub layer: Layer,
    /// Its depth there. The default is 3,000, over the darkness.
    #[default(3000.0)]
    pub depth: f32,
}

fn draw(
    vignette: Res<Vignette>,
    time: Res<SceneTime>,
    mut studio: Studio,
    mut veil: Scratch<Veil>,
) {
    /// The clear middle's share of the opening.
    const CORE: f32 = 0.52;

    let Vignette { color, levels, pattern, layer, depth, .. } = *vignette;
    if saturate(vignette.strength) == 0.0 {
        return;
    }
    // The shortest period keeps it under three flashes a second.
    let phase = TAU * time.cycle(clamp(vignette.period, 0.35, 3600.0));
    let is_still = studio.settings.reduced_effects || studio.settings.reduced_motion;
    let ebb = if is_still { 0.5 } else { 0.5 - 0.5 * cos(phase) };
    let strength = saturate(vignette.strength) * (1.0 - saturate(vignette.pulse) * ebb);

    // With no strength, the clear ellipse passes through the corners.
    let clear = SQRT_2 + (clamp(vignette.clear, 0.05, 1.0) - SQRT_2) * strength.sqrt();
    let visible = studio.visible(layer);
    let radii = (visible.size() / 2.0 * clear / CORE).ceil();
    let opening =
        Opening { center: visible.center(), radii, intensity: 1.0, color: Color::TRANSPARENT };
    veil.openings.push(opening);
    let grain = Grain::new(levels, CORE, 1.0, pattern);
    veil.draw(Cloth { color, grain, layer, depth, blend: Blend::Alpha }, &mut studio);
}
