//! What a kind of particle is like.

use std::f32::consts::TAU;
use std::ops::RangeInclusive;

use glam::Vec2;
use warpweft_assets::{Handle, Image};
use warpweft_options::options;
use warpweft_procgen::Random;
use warpweft_stage::{Blend, Color, Layer, Region};

use crate::EffectsError;
use crate::error::{Checked, check, check_vector};

/// Where particles start, about their source.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum SpawnArea {
    /// On it.
    #[default]
    Point,
    /// Within this radius.
    Disc(f32),
    /// In an upright box of this size.
    Box(Vec2),
}

impl SpawnArea {
    pub(super) fn pick(self, random: &mut Random) -> Vec2 {
        match self {
            Self::Point => Vec2::ZERO,
            Self::Disc(radius) => random.in_disc() * radius,
            Self::Box(size) => (Vec2::new(random.fraction(), random.fraction()) - 0.5) * size,
        }
    }
}

/// A kind of particle, for [`Particles::define`](crate::Particles::define).
///
/// Each particle draws its own value from each range. A *curve* is a list of values, spread evenly
/// over its life.
#[options]
#[derive(Clone, Debug, PartialEq)]
pub struct ParticleStyle {
    /// Where it starts.
    #[default(SpawnArea::Point)]
    pub area: SpawnArea,
    /// How many seconds it lasts, from a thousandth to an hour.
    #[default(0.5..=1.0)]
    pub life: RangeInclusive<f32>,
    /// Its speed at first, in pixels a second.
    #[default(20.0..=60.0)]
    pub speed: RangeInclusive<f32>,
    /// The angle of the fan in which it leaves, about its source's direction, from 0 to a whole turn.
    #[default(TAU)]
    pub spread: f32,
    /// In radians a second. One that spins starts at any angle.
    #[default(0.0..=0.0)]
    pub spin: RangeInclusive<f32>,
    /// In pixels a second each second.
    #[default(Vec2::ZERO)]
    pub gravity: Vec2,
    /// How fast it slows: its speed falls by a factor of e in `1 / drag` seconds.
    #[default(0.0)]
    pub drag: f32,
    /// A curve of the side of its square, or with an image of its scale.
    #[default(vec![1.0])]
    pub size: Vec<f32>,
    /// A curve of its opacity, from 0 to 1.
    #[default(vec![1.0])]
    pub alpha: Vec<f32>,
    /// A curve of its colour.
    #[default(vec![Color::WHITE])]
    pub tint: Vec<Color>,
    /// Whether curves jump from value to value, which keeps to a palette.
    #[default(false)]
    pub stepped: bool,
    /// Without one, it is a square.
    pub image: Option<Handle<Image>>,
    /// The parts of the image that it shows in turn.
    #[default(vec![Region::ALL])]
    pub frames: Vec<Region>,
    /// Whether it keeps one frame, chosen at random, instead.
    #[default(false)]
    pub random_frame: bool,
    /// The layer that it is drawn in.
    #[default(Layer::World)]
    pub layer: Layer,
    /// Where it comes in that layer.
    #[default(5.0)]
    pub depth: f32,
    /// How it mixes with what is under it.
    #[default(Blend::Alpha)]
    pub blend: Blend,
}

impl ParticleStyle {
    pub(super) fn check(&self) -> Checked {
        match self.area {
            SpawnArea::Point => {}
            SpawnArea::Disc(radius) => check("radius of the area", radius, 0.0..=1e9)?,
            SpawnArea::Box(size) => check_vector("size of the area", size)?,
        }
        for (least, most, range, [floor, ceiling]) in [
            ("shortest life", "longest life", &self.life, [1e-3, 3600.0]),
            ("least speed", "most speed", &self.speed, [-1e6, 1e6]),
            ("least spin", "most spin", &self.spin, [-1e4, 1e4]),
        ] {
            check(least, *range.start(), floor..=ceiling)?;
            check(most, *range.end(), *range.start()..=ceiling)?;
        }
        check("spread", self.spread, 0.0..=TAU)?;
        check_vector("gravity", self.gravity)?;
        check("drag", self.drag, 0.0..=1e3)?;
        check("depth", self.depth, f32::MIN..=f32::MAX)?;
        self.size.iter().try_for_each(|&size| check("size", size, 0.0..=1e6))?;
        self.alpha.iter().try_for_each(|&alpha| check("alpha", alpha, 0.0..=1.0))?;
        let lists = [
            ("sizes", self.size.len()),
            ("alphas", self.alpha.len()),
            ("tints", self.tint.len()),
            ("frames", self.frames.len()),
        ];
        let empty = lists.iter().find(|&&(_, count)| count == 0);
        empty.map_or(Ok(()), |(what, _)| Err(EffectsError::Empty(what)))
    }

    /// A curve's value at a share of a life.
    #[inline]
    pub(super) fn along<T: Copy>(
        &self,
        curve: &[T],
        share: f32,
        mix: impl Fn(T, T, f32) -> T,
    ) -> T {
        if self.stepped || curve.len() == 1 {
            return step(curve, share);
        }
        let place = share * (curve.len() - 1) as f32;
        let index = (place as usize).min(curve.len() - 2);
        mix(curve[index], curve[index + 1], place - index as f32)
    }
}

/// The value whose equal part of a life this share is in.
#[inline]
pub(super) fn step<T: Copy>(values: &[T], share: f32) -> T {
    values[((share * values.len() as f32) as usize).min(values.len() - 1)]
}
