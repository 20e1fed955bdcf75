//! Chimney smoke.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use warpweft_ecs::Component;
use warpweft_options::options;
use warpweft_runtime::math::{clamp, saturate};
use warpweft_stage::{Canvas, Color};
use warpweft_transform::Transform2d;

use super::air::{Air, FURTHEST, length, pen, stream_at, time, wave};
use super::brush::Brush;
use crate::dither;

/// Marks the mouth of a chimney, for [`Smoke`]. Its puffs depend on where it is, so it should not move.
#[options]
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(cosmetic, requires(Transform2d))]
pub struct Chimney {
    /// Whether it smokes.
    #[default(true)]
    pub lit: bool,
}

/// Puffs that rise from each [`Chimney`], swell, bend with the wind and dither away.
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Smoke {
    /// How long each lasts.
    #[default(4.5)]
    pub seconds: f32,
    /// How far it rises.
    #[default(40.0)]
    pub rise: f32,
    /// The radius that it swells to, from 1 to 16.
    #[default(5.0)]
    pub radius: f32,
    /// The lit side and the shaded one.
    #[default([Color::rgba(240, 237, 232, 225), Color::rgba(178, 180, 198, 225)])]
    pub colors: [Color; 2],
    /// Where it comes in the world layer.
    #[default(20.0)]
    pub depth: f32,
}

/// How many a chimney has in the air.
const PUFFS: f32 = 7.0;
/// The share of the wind's speed that a puff ends with.
const BLOWN: f32 = 0.8;

impl Smoke {
    pub(super) fn draw(
        &self,
        chimneys: impl Iterator<Item = Vec2>,
        air: &Air,
        canvas: &mut Canvas,
    ) {
        let (seconds, rise, widest) =
            (time(self.seconds), length(self.rise), clamp(self.radius, 1.0, 16.0));
        let count = (PUFFS * air.kept).ceil() as u64;
        let (near, gap) = (air.near(FURTHEST + rise + widest), seconds / count.max(1) as f32);
        let mut pen = pen(canvas, self.depth);
        let mut brush = air.brush(pen.quads(None));
        for mouth in chimneys.filter(|&mouth| near.contains(mouth)) {
            let mut random = stream_at(&air.random.named("smoke"), mouth.as_ivec2());
            let (newest, since) = air.round(gap, random.fraction());
            for older in (0..count).rev() {
                let mut random = random.stream(newest.wrapping_sub(older));
                let age = since + older as f32 * gap;
                let lived = age / seconds;
                let wind = air.wind(mouth, age) * seconds * BLOWN / 2.0;
                let bend = wind.clamp_length_max(FURTHEST) * vec2(1.0, 0.3) * lived * lived;
                let curl = 3.5 * lived * wave(lived + random.fraction());
                let at = mouth + bend + vec2(curl, -rise * lived * (1.25 - 0.25 * lived));
                let radius =
                    1.2 + (widest * random.within(0.7_f32..1.0) - 1.0) * lived * (2.0 - lived);
                if air.near(radius + 1.0).contains(at) {
                    let at = if air.snaps { at.floor() } else { at };
                    self.puff(at, radius, saturate((1.0 - lived) * 2.2), &mut brush);
                }
            }
        }
    }

    /// A ball that is lit from the top left. `left` is the share of its pixels that remain.
    fn puff(&self, middle: Vec2, radius: f32, left: f32, brush: &mut Brush) {
        // It shrinks at the last. A little over a whole radius gives the roundest outline.
        let radius = (radius * saturate(0.4 + left * 2.4)).round() + 0.3;
        // Whole, a chequer, or a quarter. Three quarters would look like a net.
        let (reach, level) = (radius as i16, [4, 8, 16][((left * 3.0) as usize).min(2)]);
        for (x, y) in (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x, y))) {
            let offset = vec2(x.into(), y.into());
            if offset.length() <= radius && dither::rank(x as u32, y as u32) < level {
                let is_shaded = (offset + vec2(0.3, 0.45) * radius).length() > radius;
                brush.dot(middle + offset, self.colors[usize::from(is_shaded)]);
            }
        }
    }
}
