//! The simulation. A particle keeps only how it began and its age, and the rest is a closed form of
//! those, so no frame rate can change its path.

use std::f32::consts::TAU;
use std::ops::RangeInclusive;

use glam::{FloatExt, Vec2};
use warpweft_ecs::Resource;
use warpweft_options::options;
use warpweft_procgen::Random;
use warpweft_runtime::Name;
use warpweft_runtime::math::{exp, saturate, sin_cos};
use warpweft_stage::{Color, Region};

use super::style::step;
use super::{Burst, ParticleStyle};
use crate::EffectsError;
use crate::error::{Checked, check_vector};

/// The room that each style starts with.
const USUAL_COUNT: usize = 256;

/// Every particle of a world, in a flat array for each style. It also works as a plain value, with no
/// world and no stage.
#[options]
#[derive(Resource, Clone, Debug)]
#[resource(left_out)]
pub struct Particles {
    /// The most that are alive at once, of all styles together. Past it, none is born.
    #[default(100_000)]
    pub budget: usize,
    /// The share of each rate and burst that is kept under reduced effects, clamped from 0 to 1.
    #[default(0.25)]
    pub reduced_share: f32,
    /// Where their chances come from.
    #[default(Random::new(0))]
    pub random: Random,
    flocks: Vec<Flock>,
}

/// A particle as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// Where its middle is.
    pub position: Vec2,
    /// In radians clockwise.
    pub rotation: f32,
    /// The side of its square, or the scale of its image.
    pub size: f32,
    /// Its tint, with its opacity.
    pub color: Color,
    /// The part of the image that it shows.
    pub frame: Region,
}

/// The particles of one style, oldest first.
#[derive(Clone, Debug)]
pub(super) struct Flock {
    name: Name,
    pub(super) style: ParticleStyle,
    seeds: Vec<Seed>,
}

#[derive(Clone, Copy, Debug)]
struct Seed {
    origin: Vec2,
    velocity: Vec2,
    age: f32,
    life: f32,
    spin: f32,
    /// From 0 to 1. It chooses the first angle, and a random frame.
    lot: f32,
}

impl Particles {
    /// Adds a style, or changes the one of that name along with its living particles.
    ///
    /// # Errors
    /// If a number is out of range or not finite, or a list is empty.
    pub fn define(&mut self, name: impl Into<Name>, style: ParticleStyle) -> Checked {
        style.check()?;
        let name = name.into();
        match self.flocks.iter_mut().find(|flock| flock.name == name) {
            Some(flock) => flock.style = style,
            None => self.flocks.push(Flock { name, style, seeds: Vec::with_capacity(USUAL_COUNT) }),
        }
        Ok(())
    }

    /// Makes a burst at once. In a world, send it as an event instead, which obeys reduced effects and
    /// is safe in a replay.
    ///
    /// # Errors
    /// If its style is unknown, or its place is not finite.
    pub fn burst(&mut self, burst: &Burst) -> Checked {
        self.burst_at_age(burst, burst.count, 0.0)
    }

    /// Ages them, and drops those whose lives are over. A time that is negative or not a number adds nothing.
    pub fn advance(&mut self, seconds: f32) {
        let seconds = seconds.max(0.0);
        for flock in &mut self.flocks {
            flock.seeds.retain_mut(|seed| {
                seed.age += seconds;
                seed.age < seed.life
            });
        }
    }

    /// How many are alive.
    pub fn len(&self) -> usize {
        self.flocks.iter().map(|flock| flock.seeds.len()).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each of them: style by style in the order of definition, and oldest first.
    pub fn iter(&self) -> impl Iterator<Item = Particle> {
        self.flocks.iter().flat_map(Flock::particles)
    }

    /// Removes them all, as on a change of place. The styles stay.
    pub fn clear(&mut self) {
        self.flocks.iter_mut().for_each(|flock| flock.seeds.clear());
    }

    pub(super) fn flocks(&self) -> impl Iterator<Item = &Flock> {
        self.flocks.iter().filter(|flock| !flock.seeds.is_empty())
    }

    pub(super) fn burst_at_age(&mut self, burst: &Burst, count: u32, age: f32) -> Checked {
        check_vector("place of a burst", burst.at)?;
        let mut random = Random::new(self.random.bits());
        let births = (0..count).map(|_| (burst.at, age));
        self.add(&burst.style, burst.direction, births, &mut random)
    }

    /// Adds one for each place and age, as far as the budget goes.
    pub(super) fn add(
        &mut self,
        name: &Name,
        direction: Vec2,
        births: impl Iterator<Item = (Vec2, f32)>,
        random: &mut Random,
    ) -> Checked {
        let room = self.budget.saturating_sub(self.len());
        let flock = self.flocks.iter_mut().find(|flock| flock.name == *name);
        let Flock { style, seeds, .. } =
            flock.ok_or_else(|| EffectsError::UnknownStyle(name.clone()))?;
        let direction = direction.normalize_or(Vec2::NEG_Y);
        let born = births.take(room).map(|(at, age)| {
            let origin = at + style.area.pick(random);
            let mut draw =
                |range: &RangeInclusive<f32>| range.start().lerp(*range.end(), random.fraction());
            let (sin, cos) = sin_cos(draw(&(-0.5..=0.5)) * style.spread);
            let velocity = direction.rotate(Vec2::new(cos, sin)) * draw(&style.speed);
            let (life, spin, lot) = (draw(&style.life), draw(&style.spin), draw(&(0.0..=1.0)));
            Seed { origin, velocity, age, life, spin, lot }
        });
        seeds.extend(born.filter(|seed| seed.age < seed.life));
        Ok(())
    }

    pub(super) fn kept_share(&self, is_reduced: bool) -> f32 {
        if is_reduced { saturate(self.reduced_share) } else { 1.0 }
    }
}

impl Flock {
    pub(super) fn particles(&self) -> impl Iterator<Item = Particle> {
        let style = &self.style;
        self.seeds.iter().map(move |&Seed { origin, velocity, age, life, spin, lot }| {
            let (lived, (coasted, fallen)) = (age / life, travel(age, style.drag));
            let alpha = style.along(&style.alpha, lived, f32::lerp);
            Particle {
                position: origin + velocity * coasted + style.gravity * fallen,
                rotation: if spin == 0.0 { 0.0 } else { lot * TAU + spin * age },
                size: style.along(&style.size, lived, f32::lerp),
                color: style.along(&style.tint, lived, Color::lerp).faded(alpha),
                frame: step(&style.frames, if style.random_frame { lot } else { lived }),
            }
        })
    }
}

/// How far a unit of first velocity, and a unit of gravity, have taken a particle against drag.
#[inline]
fn travel(age: f32, drag: f32) -> (f32, f32) {
    let slowing = age * drag;
    if slowing < 0.03 {
        // The series, where the exact form would lose its digits.
        let fallen = age * age * (0.5 - slowing / 6.0);
        return (age - drag * fallen, fallen);
    }
    let coasted = (1.0 - exp(-slowing)) / drag;
    (coasted, (age - coasted) / drag)
}
