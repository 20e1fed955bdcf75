//! What every part of the ambience is a function of.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, ivec2, vec2};
use warpweft_climate::WeatherKind;
use warpweft_procgen::Random;
use warpweft_runtime::Settings;
use warpweft_runtime::math::{clamp, sin};
use warpweft_stage::{Canvas, Layer, Pen, Rect};

use super::Climate;

/// The side of the squares that things are scattered over.
const SQUARE: f32 = 64.0;
/// In a view of more squares than this, they are too small to see.
const MOST_SQUARES: f32 = 8192.0;
/// The wind carries nothing further, so that the squares that matter are known.
pub(super) const FURTHEST: f32 = 96.0;

/// Lengths are in the ambience's own pixels.
pub(super) struct Air<'a> {
    pub(super) now: f64,
    pub(super) seen: Rect,
    pub(super) pixel: f32,
    pub(super) snaps: bool,
    /// The share of things that reduced effects leave.
    pub(super) kept: f32,
    pub(super) settings: &'a Settings,
    pub(super) random: &'a Random,
    pub(super) climate: &'a Climate<'a>,
}

/// Things that come and go all over the world.
#[derive(Clone, Copy)]
pub(super) struct Scatter {
    pub(super) density: f32,
    /// How long each lasts, before another takes its turn elsewhere.
    pub(super) seconds: f32,
    /// How far from its home one can be seen.
    pub(super) reach: f32,
}

/// One of those things.
pub(super) struct Speck {
    pub(super) home: Vec2,
    pub(super) age: f32,
    /// Gives the same numbers in each frame of its life.
    pub(super) random: Random,
}

impl Air<'_> {
    /// The intensity of one kind of weather.
    pub(super) fn weather(&self, kind: WeatherKind) -> f32 {
        let weather = self.climate.local.now();
        if weather.kind() == kind { weather.intensity() } else { 0.0 }
    }

    /// The wind at a point, as it was some seconds ago.
    pub(super) fn wind(&self, point: Vec2, ago: f32) -> Vec2 {
        let mut wind = *self.climate.wind;
        wind.advance((self.now - self.climate.stepped.seconds) as f32 - ago);
        wind.at(point * self.pixel) / self.pixel
    }

    /// The number of the round that something which repeats is in, and the seconds into that round.
    pub(super) fn round(&self, seconds: f32, head_start: f32) -> (u64, f32) {
        let rounds = self.now / f64::from(seconds) + f64::from(head_start);
        (rounds as u64, rounds.fract() as f32 * seconds)
    }

    /// The view, and what lies within some reach of it.
    pub(super) fn near(&self, reach: f32) -> Rect {
        Rect { min: self.seen.min - reach, max: self.seen.max + reach }
    }

    /// Those that may be in view. A lower density leaves some of the same ones.
    pub(super) fn scatter(&self, random: Random, scatter: Scatter) -> impl Iterator<Item = Speck> {
        let near = self.near(scatter.reach);
        let each = clamp(scatter.density, 0.0, 200.0) * self.kept * (SQUARE * SQUARE / 10_000.0);
        let is_worth_it = each > 0.0 && (near.size() / SQUARE).element_product() <= MOST_SQUARES;
        let squares = is_worth_it.then(|| squares(near, Vec2::splat(SQUARE))).into_iter().flatten();
        let slots = squares.flat_map(move |square| {
            let random = stream_at(&random, square);
            (0..each.ceil() as u16).map(move |slot| (square, slot, random.stream(slot.into())))
        });
        slots.filter_map(move |(square, slot, mut random)| {
            let (round, age) = self.round(scatter.seconds, random.fraction());
            let mut random = random.stream(round);
            let exists = f32::from(slot) + random.fraction() < each;
            let home = (square.as_vec2() + vec2(random.fraction(), random.fraction())) * SQUARE;
            (exists && near.contains(home)).then_some(Speck { home, age, random })
        })
    }
}

/// The squares of a grid that touch an area, row by row.
pub(super) fn squares(area: Rect, size: Vec2) -> impl Iterator<Item = IVec2> {
    let [first, last] = [area.min, area.max].map(|corner| (corner / size).floor().as_ivec2());
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)))
}

pub(super) fn stream_at(random: &Random, place: IVec2) -> Random {
    random.stream((place.x as u64) << 32 ^ u64::from(place.y as u32))
}

pub(super) fn pen(canvas: &mut Canvas, depth: f32) -> Pen<'_> {
    canvas.pen(Layer::World).with_depth(depth)
}

/// A sine of whole turns.
pub(super) fn wave(turns: f32) -> f32 {
    sin(turns * TAU)
}

pub(super) fn time(seconds: f32) -> f32 {
    clamp(seconds, 0.05, 600.0)
}

pub(super) fn speed(speed: f32) -> f32 {
    clamp(speed, 0.0, 1e3)
}

pub(super) fn length(length: f32) -> f32 {
    clamp(length, 0.0, 256.0)
}
