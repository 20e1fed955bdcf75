//! Plants that lean in the wind, a strip at a time.

use std::f32::consts::TAU;

use glam::{Affine2, Vec2, vec2};
use serde::{Deserialize, Serialize};
use warpweft_assets::Assets;
use warpweft_climate::{ClimateModule, Wind};
use warpweft_ecs::prelude::*;
use warpweft_options::options;
use warpweft_procgen::{Noise, PositionHash};
use warpweft_runtime::math::{clamp, saturate, sin};
use warpweft_runtime::{Module, Settings, Setup};
use warpweft_stage::{Camera, Canvas, Depth, Filter, Layer, Rect, Sprite};
use warpweft_transform::{Transform2d, WorldTransform2d};

use super::add_drawing;
use super::picture::Picture;
use super::scene_time::SceneTime;
use super::surface::overlap;

/// Draws each [`SwayProp`]. It brings in the climate, for its [`Wind`].
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SwayModule;

impl Module for SwayModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.require::<ClimateModule>()?;
        add_drawing(setup, draw.named("sway"))
    }
}

/// A sprite whose strips shift by whole pixels in the wind. It takes the place of a `Sprite` on its entity,
/// and is sorted as one thing, by the entity's own [`Depth`] and y.
#[options]
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(cosmetic, requires(Transform2d))]
pub struct SwayProp {
    /// What it shows. With no image, that is nothing.
    pub sprite: Sprite,
    /// The most that its top shifts, up to 64 pixels. The default is 2.
    pub reach: f32,
    /// The share of its height, from the foot, that never moves, from 0 to 1. The default is 0.25.
    pub rooted: f32,
    /// The rows in a strip, at least 1. The default is 2.
    pub strip: u16,
    /// The speed of wind in which it shifts by its whole reach, from 0.001 up. The default is 5.
    pub full_wind: f32,
    /// The seconds in which it swings there and back, from 0.1 to 3,600. The default is 1.8.
    pub period: f32,
    /// With its position, this says where in that swing it starts.
    pub seed: u64,
}

impl SwayProp {
    /// One that shows a sprite, which has its foot at the bottom of its picture.
    pub fn new(sprite: Sprite) -> Self {
        Self { sprite, reach: 2.0, rooted: 0.25, strip: 2, full_wind: 5.0, period: 1.8, seed: 0 }
    }

    /// How far its top is shifted, as a share of its reach. It leans with the wind, and swings about that.
    fn lean(&self, position: Vec2, wind: &Wind, time: &SceneTime) -> f32 {
        let push =
            (wind.at(position) / clamp(self.full_wind, 1e-3, f32::MAX)).clamp_length_max(1.0);
        let start = PositionHash::new(self.seed).at(position);
        let swing = sin(TAU * (start + time.cycle(clamp(self.period, 0.1, 3600.0))));
        0.55 * push.x + 0.45 * push.length() * swing
    }

    /// Runs of a picture's rows, from the top, each with how far it is shifted.
    fn runs(&self, rows: u16, at_top: f32) -> impl Iterator<Item = (u16, u16, f32)> {
        let (strip, loose) = (self.strip.max(1), f32::from(rows) * (1.0 - saturate(self.rooted)));
        let next = move |top: u16| top.saturating_add(strip).min(rows);
        let shift = move |top: u16| {
            let height = saturate(1.0 - f32::from(top) / loose);
            if f32::from(next(top)) > loose { 0.0 } else { (at_top * height).round() }
        };
        let mut end = 0;
        std::iter::from_fn(move || {
            let (top, own) = (end, shift(end));
            // Shifts only shrink toward the foot, so after one of 0 the rest are too.
            end = if own == 0.0 { rows } else { next(end) };
            while end < rows && shift(end) == own {
                end = next(end);
            }
            (top < rows).then_some((top, end, own))
        })
    }
}

fn draw(
    props: Query<(&SwayProp, &WorldTransform2d, Option<&Depth>)>,
    (wind, camera, time): (Res<Wind>, Res<Camera>, Res<SceneTime>),
    (assets, settings): (Outside<Assets>, Outside<Settings>),
    mut canvas: OutsideMut<Canvas>,
) {
    let visible = camera.view().visible();
    let is_still = settings.reduced_motion || settings.reduced_effects;

    for (prop, place, depth) in &props {
        let (sprite, reach) = (&prop.sprite, clamp(prop.reach, 0.0, 64.0));
        let image = sprite.image.as_ref().and_then(|image| assets.get(image));
        let Some(picture) = image.and_then(|image| Picture::of(sprite, image, place.affine()))
        else {
            continue;
        };
        let margin = vec2(reach.ceil(), 0.0);
        if !overlap(
            Rect { min: picture.bounds.min - margin, max: picture.bounds.max + margin },
            visible,
        ) {
            continue;
        }

        let at_top = if is_still { 0.0 } else { reach * prop.lean(place.position(), &wind, &time) };
        let pen = canvas.pen(Layer::World).with_depth(depth.map_or(0.0, |depth| depth.0));
        let mut pen = pen.with_y(place.position().y).with_filter(Filter::Nearest);
        let mut quads = pen.quads(sprite.image.as_ref());
        for (top, end, shift) in prop.runs(picture.size.y as u16, at_top) {
            let (region, map) = picture.rows(top, end);
            quads.push_mapped(
                Affine2::from_translation(vec2(shift, 0.0)) * map,
                region,
                sprite.color,
            );
        }
    }
}
