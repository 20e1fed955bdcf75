//! Darkness over the view, by itself or as the shade of night.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warpweft_climate::DayClock;
use warpweft_ecs::prelude::*;
use warpweft_options::options;
use warpweft_procgen::Random;
use warpweft_runtime::math::{clamp, saturate};
use warpweft_runtime::{Clock, Module, Setup, When};
use warpweft_stage::{Blend, Color, Layer, Rect};
use warpweft_transform::WorldTransform2d;

use super::playing::beats;
use super::scene_time::SceneTime;
use super::surface::{Studio, overlap};
use super::veil::{Cloth, Grain, Veil};
use super::{Hole, PassingLights, add_drawing};
use crate::Bayer;

/// Gives a world a [`Darkness`] and its [`PassingLights`], unless it has them, and draws them.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct DarknessModule;

impl Module for DarknessModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.world().init_resource::<Darkness>();
        setup.world().init_resource::<PassingLights>();
        setup.add_system(When::Timers, age.named("darkness: age"));
        add_drawing(setup, draw.named("darkness"))
    }
}

/// A sheet over the world, at one texel for each of its pixels, that each [`Hole`] opens in dithered
/// levels. The default is the shade of night, in a deep blue.
#[options]
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[resource(cosmetic)]
pub struct Darkness {
    /// Its colour and its opacity where no light falls.
    pub color: Color,
    /// Scales that opacity, from 0 to 1. At 0 it costs nothing. The default is 1.
    pub amount: f32,
    /// Whether the [`DayClock`]'s `night` scales it too. With no clock it is always night.
    pub follows_clock: bool,
    /// The levels of light in a hole, from 1 to 16. The default is 4.
    pub levels: u8,
    /// The share of a hole's radius within which the light does not fall, up to 0.99. The default is 0.3.
    pub core: f32,
    /// The share of each level that is dithered into the next, from 0.01 to 1. The default is 0.5.
    pub softness: f32,
    /// The dither, which lies on the world's grid.
    pub pattern: Bayer,
    /// How many times in a second a flickering hole changes, up to 240. The default is 12.
    pub flicker_rate: f32,
    /// Each hole flickers by a stream of this.
    pub random: Random,
    /// How it mixes with the world. The default is `Alpha`.
    pub blend: Blend,
    /// Its depth in the world layer. The default is 1,000.
    pub depth: f32,
}

impl Default for Darkness {
    fn default() -> Self {
        Self::night_shade(Color::rgba(14, 14, 82, 180))
    }
}

impl Darkness {
    /// One that is the same at any hour, as in a cave.
    pub fn new(color: Color) -> Self {
        Self {
            color,
            amount: 1.0,
            follows_clock: false,
            levels: 4,
            core: 0.3,
            softness: 0.5,
            pattern: Bayer::default(),
            flicker_rate: 12.0,
            random: Random::new(0),
            blend: Blend::Alpha,
            depth: 1000.0,
        }
    }

    /// One that comes through dusk and goes through dawn, by the [`DayClock`].
    pub fn night_shade(color: Color) -> Self {
        Self { follows_clock: true, ..Self::new(color) }
    }
}

fn age(mut lights: ResMut<PassingLights>, clock: Outside<Clock>) {
    lights.playing.advance(clock.delta(), drop);
}

fn draw(
    (darkness, passing): (Res<Darkness>, Res<PassingLights>),
    (day, time): (Option<Res<DayClock>>, Res<SceneTime>),
    holes: Query<(Entity, &Hole, &WorldTransform2d)>,
    mut studio: Studio,
    mut veil: Scratch<Veil>,
) {
    let night = day.map_or(1.0, |day| day.night());
    let amount = saturate(darkness.amount) * if darkness.follows_clock { night } else { 1.0 };
    let color = darkness.color.faded(amount);
    if color.a == 0 {
        return;
    }

    let (visible, is_reduced) = (studio.visible(Layer::World), studio.settings.reduced_effects);
    let beat = beats(time.0, clamp(darkness.flicker_rate, 0.0, 240.0));
    let mut cut = |hole: &Hole, position: Vec2, stream: u64| {
        let wobble =
            if is_reduced { 0.5 } else { darkness.random.stream(stream).stream(beat).fraction() };
        let mut opening = hole.opening(position, night, wobble);
        // A light's colour is at its full while the dark is still coming, and is nothing by day.
        opening.color = opening.color.faded(2.0 * amount);
        if opening.intensity > 0.0
            && overlap(Rect::around(opening.center, 2.0 * opening.radii), visible)
        {
            veil.openings.push(opening);
        }
    };
    for (entity, hole, place) in &holes {
        cut(hole, place.position(), entity.index().into());
    }
    for light in passing.playing.all().iter().filter(|_| !is_reduced) {
        let ((position, hole), left) = (light.effect, 1.0 - light.age as f32 / light.seconds);
        cut(&hole.with_intensity(saturate(hole.intensity) * left), position, !light.serial);
    }

    let Darkness { levels, core, softness, pattern, blend, depth, .. } = *darkness;
    let grain = Grain::new(levels, core, softness, pattern);
    veil.draw(Cloth { color, grain, layer: Layer::World, depth, blend }, &mut studio);
}
