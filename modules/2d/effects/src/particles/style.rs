//! What a kind of particle is like.

use std::f32::consts::TAU;
use std::ops::RangeInclusive;

use glam::Vec2;
use warpweft_assets::{Handle, Image};
use warpweft_procgen::Random;
use warpweft_stage::{Blend, Color, Layer, Region};

use crate::EffectsError;
use crate::error::{Checked, check, check_vector};

/// Where particles start, about their source.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Area {
    /// On it.
    #[default]
    Point,
    /// Within this radius.
    Disc(f32),
    /// In an upright box of this size.
    Box(Vec2),
}

impl Area {
    pub(super) fn pick(self, random: &mut Random) -> Vec2 {
        match self {
            Self::Point => Vec2::ZERO,
            Self::Disc(radius) => random.in_disc() * radius,
            Self::Box(size) => (Vec2::new(random.fraction(), random.fraction()) - 0.5) * size,
        }
    }
}

options! {
    /// A kind of particle, for [`Particles::define`](crate::Particles::define).
    ///
    /// Each particle draws its own value from each range. A *curve* is a list of values, spread evenly
    /// over its life.
    #[derive(Clone, Debug, PartialEq)]
    pub struct ParticleStyle {
        /// Where it starts.
        with_area => area: Area = Area::Point,
        /// How many seconds it lasts, from a thousandth to an hour.
        with_life => life: RangeInclusive<f32> = 0.5..=1.0,
        /// Its speed at first, in pixels a second.
        with_speed => speed: RangeInclusive<f32> = 20.0..=60.0,
        /// The angle of the fan in which it leaves, about its source's direction, from 0 to a whole turn.
        with_spread => spread: f32 = TAU,
        /// In radians a second. One that spins starts at any angle.
        with_spin => spin: RangeInclusive<f32> = 0.0..=0.0,
        /// In pixels a second each second.
        with_gravity => gravity: Vec2 = Vec2::ZERO,
        /// How fast it slows: its speed falls by a factor of e in `1 / drag` seconds.
        with_drag => drag: f32 = 0.0,
        /// A curve of the side of its square, or with an image of its scale.
        with_size => size: Vec<f32> = vec![1.0],
        /// A curve of its opacity, from 0 to 1.
        with_alpha => alpha: Vec<f32> = vec![1.0],
        /// A curve of its colour.
        with_tint => tint: Vec<Color> = vec![Color::WHITE],
        /// Whether curves jump from value to value, which keeps to a palette.
        with_stepped => stepped: bool = false,
        /// Without one, it is a square.
        with_image => image: Option<Handle<Image>> = None,
        /// The parts of the image that it shows in turn.
        with_frames => frames: Vec<Region> = vec![Region::ALL],
        /// Whether it keeps one frame, chosen at random, instead.
        with_random_frame => random_frame: bool = false,
        /// The layer that it is drawn in.
        with_layer => layer: Layer = Layer::World,
        /// Where it comes in that layer.
        with_depth => depth: f32 = 5.0,
        /// How it mixes with what is under it.
        with_blend => blend: Blend = Blend::Alpha,
    }
}

impl ParticleStyle {
    pub(super) fn check(&self) -> Checked {
        match self.area {
            Area::Point => {}
            Area::Disc(radius) => check("radius of the area", radius, 0.0..=1e9)?,
            Area::Box(size) => check_vector("size of the area", size)?,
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
