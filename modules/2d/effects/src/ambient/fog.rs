//! Banks of fog, in a few flat steps with dithered borders.

use glam::{Vec2, vec2};
use warpweft_assets::{Handle, Image, LoadError};
use warpweft_climate::WeatherKind;
use warpweft_options::options;
use warpweft_procgen::{Noise, Simplex};
use warpweft_runtime::math::{saturate, smoothstep};
use warpweft_stage::{Canvas, Color, Filter, Region};

use super::air::{Air, FURTHEST, Scatter, Speck, pen, time};
use crate::dither;

/// A haze, and banks that gather, drift with the wind and thin out. Under reduced motion they do not drift.
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    /// Banks.
    #[default(2.4)]
    pub density: f32,
    /// How long each lasts.
    #[default(24.0)]
    pub seconds: f32,
    /// The colour of a bank's heart, at full intensity.
    #[default(Color::rgba(226, 234, 242, 140))]
    pub color: Color,
    /// Where it comes in the world layer.
    #[default(40.0)]
    pub depth: f32,
}

/// The share of a bank's colour that lies over everything.
const HAZE: f32 = 0.4;
const WIDTH: u16 = 160;
const HEIGHT: u16 = 48;
const KINDS: u16 = 3;
const STEPS: f32 = 3.0;

/// A column of white banks.
pub(super) fn banks() -> Result<Image, LoadError> {
    let (noise, half) = (Simplex::new(3), vec2(WIDTH.into(), HEIGHT.into()) / 2.0);
    Image::from_fn(WIDTH.into(), (HEIGHT * KINDS).into(), |x, y| {
        let point = vec2(x as f32, y as f32);
        let inside = 1.0 - (vec2(point.x, point.y % f32::from(HEIGHT)) / half - 1.0).length();
        let level = saturate(inside * (1.35 + 0.8 * noise.at(point / vec2(56.0, 15.0)))) * STEPS;
        // Each step is flat, and is dithered only as it nears the next.
        let is_raised = (level.fract() - 0.4) / 0.6 * 16.0 > dither::rank(x, y) as f32 + 0.5;
        [255, 255, 255, ((level.floor() + f32::from(is_raised)) / STEPS * 255.0) as u8]
    })
}

impl Fog {
    pub(super) fn draw(&self, banks: &Handle<Image>, air: &Air, canvas: &mut Canvas) {
        let color = self.color.faded(air.weather(WeatherKind::Fog));
        if color.a == 0 {
            return;
        }
        let mut pen = pen(canvas, self.depth).with_filter(Filter::Nearest);
        pen.quads(None).push(air.wash(color.faded(HAZE)));

        let (size, seconds) = (vec2(WIDTH.into(), HEIGHT.into()), time(self.seconds));
        let scatter = Scatter { density: self.density, seconds, reach: (FURTHEST + size.x) / 2.0 };
        let specks = air.scatter(air.random.named("fog"), scatter);
        pen.quads(Some(banks)).extend(specks.map(|Speck { home, age, mut random }| {
            let wind = if air.settings.reduced_motion { Vec2::ZERO } else { air.wind(home, age) };
            let (path, lived) = ((wind * seconds * 0.4).clamp_length_max(FURTHEST), age / seconds);
            let color = color.faded(smoothstep(0.0, 1.0, lived.min(1.0 - lived) * 3.0));
            let region = Region::new(0, random.within(0..KINDS) * HEIGHT, WIDTH, HEIGHT);
            air.quad(home + path * (lived - 0.5) - size / 2.0, size, color).with_region(region)
        }));
    }
}
