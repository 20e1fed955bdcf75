//! Butterflies by day, and fireflies by night.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use warpweft_climate::WeatherKind;
use warpweft_ecs::Component;
use warpweft_options::options;
use warpweft_runtime::math::saturate;
use warpweft_stage::{Canvas, Color};
use warpweft_transform::Transform2d;

use super::air::{Air, Scatter, Speck, length, pen, stream_at, time, wave};
use super::brush::{Picture, frame, stepped};

/// Marks a place that [`Butterflies`] circle. Its butterfly depends on where it is, so it should not move.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[component(cosmetic, requires(Transform2d))]
pub struct Flower;

/// They flutter round [`Flower`]s, and leave one by one as the light fails or the weather turns.
#[options]
#[derive(Clone, Debug, PartialEq)]
pub struct Butterflies {
    /// The share of flowers that have one.
    #[default(1.0)]
    pub share: f32,
    /// How wide they circle.
    #[default(11.0)]
    pub radius: f32,
    /// How long a circle takes, on average.
    #[default(5.0)]
    pub seconds: f32,
    /// Each has one of these pairs, for its upper wings and its lower.
    #[default(wings())]
    pub wings: Vec<[Color; 2]>,
    /// The colour of a body.
    #[default(Color::hex(0x3b2d3f))]
    pub body: Color,
    /// Where they come in the world layer.
    #[default(10.0)]
    pub depth: f32,
}

fn wings() -> Vec<[Color; 2]> {
    [[0xfff6e0, 0xd9c9b0], [0xffd95a, 0xf08a3c], [0xa8dcff, 0x5f93e0]]
        .map(|it| it.map(Color::hex))
        .into()
}

const OPEN: &Picture = &["00.00", "00200", ".121."];
const RAISED: &Picture = &[".0.0.", ".020.", "..2.."];
const SHUT: &Picture = &["..0..", "..1..", "..2.."];
const FLUTTER: [&Picture; 5] = [OPEN, OPEN, RAISED, SHUT, RAISED];

impl Butterflies {
    pub(super) fn draw(&self, flowers: impl Iterator<Item = Vec2>, air: &Air, canvas: &mut Canvas) {
        let gloom = air.climate.day.night().max(air.climate.local.now().intensity());
        let (out, radius) =
            (saturate(self.share) * air.kept * saturate(1.0 - gloom * 3.0), length(self.radius));
        let (near, random) = (air.near(radius * 1.3 + 16.0), air.random.named("butterflies"));
        let mut pen = pen(canvas, self.depth);
        let mut brush = air.brush(pen.quads(None));
        for flower in flowers.filter(|&flower| near.contains(flower)) {
            let mut random = stream_at(&random, flower.as_ivec2());
            let is_out = random.chance(out);
            let Some(&[upper, lower]) = random.pick(&self.wings).filter(|_| is_out) else {
                continue;
            };
            let lap = time(self.seconds) * random.within(0.8_f32..1.25);
            let way = if random.chance(0.5) { 1.0 } else { -1.0 };
            let mut turns = |seconds: f32| air.round(seconds, random.fraction()).1 / seconds;
            let (around, reach) = (turns(lap), radius * (1.0 + 0.3 * wave(turns(lap * 0.37))));
            let circle = vec2(way * wave(around), 0.55 * wave(around + 0.25)) * reach;
            let at = flower + circle - Vec2::Y * (7.0 + 1.5 * wave(turns(0.7)));
            brush.stamp(at, frame(&FLUTTER, turns(0.42) * 5.0), &[upper, lower, self.body], false);
        }
    }
}

/// Points of light that wander and blink. Under reduced effects they glow steadily.
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fireflies {
    /// How many there are at night.
    #[default(4.5)]
    pub density: f32,
    /// How far they wander.
    #[default(12.0)]
    pub radius: f32,
    /// The time from blink to blink.
    #[default(2.6)]
    pub seconds: f32,
    /// The point, and the glow about it.
    #[default([Color::hex(0xfbffc0), Color::hex(0xb9ec5a)])]
    pub colors: [Color; 2],
    /// Where they come in the world layer. It should be over any darkness.
    #[default(1500.0)]
    pub depth: f32,
}

/// From the dimmest.
const GLOW: [&Picture; 3] =
    [&["1"], &[".2.", "202", ".2."], &[".333.", "32123", "31013", "32123", ".333."]];
/// In a life.
const BLINKS: f32 = 3.0;

impl Fireflies {
    pub(super) fn draw(&self, air: &Air, canvas: &mut Canvas) {
        let wet = air.weather(WeatherKind::Rain) + air.weather(WeatherKind::Snow);
        let density =
            self.density * saturate(air.climate.day.night() * 1.5) * saturate(1.0 - wet * 3.0);
        let (radius, seconds) = (length(self.radius), time(self.seconds) * BLINKS);
        let scatter = Scatter { density, seconds, reach: radius + 4.0 };
        let [point, glow] = self.colors;
        let palette = [point, glow.faded(0.7), glow.faded(0.35), glow.faded(0.12)];
        let mut pen = pen(canvas, self.depth);
        let mut brush = air.brush(pen.quads(None));
        for Speck { home, age, mut random } in air.scatter(air.random.named("fireflies"), scatter) {
            let mut wander = || wave(age * random.within(0.06_f32..0.16) + random.fraction());
            let (at, lived) = (home + vec2(wander(), 0.7 * wander()) * radius, age / seconds);
            let brightness = ((wave(lived * BLINKS - 0.25) + 1.0) * 1.99) as usize;
            if air.settings.reduced_effects {
                let opacity = stepped(lived.min(1.0 - lived) * 6.0);
                brush.stamp(at, GLOW[1], &palette.map(|color| color.faded(opacity)), false);
            } else if brightness > 0 {
                brush.stamp(at, GLOW[brightness - 1], &palette, false);
            }
        }
    }
}
