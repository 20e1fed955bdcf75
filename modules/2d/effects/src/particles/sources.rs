//! Where particles come from.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warpweft_ecs::prelude::*;
use warpweft_options::options;
use warpweft_procgen::Random;
use warpweft_runtime::{Name, Settings};
use warpweft_transform::{Transform2d, WorldTransform2d};

use super::Particles;
use crate::error::{Checked, check, check_vector};
use crate::lateness::Lateness;

/// Asks for some particles at once. A replay knows it by its step, its style and its key.
#[derive(Event, Clone, Debug, PartialEq)]
#[event(cosmetic)]
pub struct Burst {
    #[event(key)]
    pub(super) style: Name,
    #[event(key)]
    key: u64,
    pub(super) at: Vec2,
    pub(super) direction: Vec2,
    pub(super) count: u32,
}

impl Burst {
    /// Particles of a style, aimed up from a point.
    pub fn new(style: impl Into<Name>, at: Vec2, count: u32) -> Self {
        Self { style: style.into(), key: 0, at, direction: Vec2::NEG_Y, count }
    }

    /// Aims it along a vector of any length. One that has none, or is not finite, counts as up.
    #[must_use]
    pub fn with_direction(self, direction: Vec2) -> Self {
        Self { direction, ..self }
    }

    /// Tells it from others of its step and style, as by the bits of the entity that it comes from.
    #[must_use]
    pub fn with_key(self, key: u64) -> Self {
        Self { key, ..self }
    }
}

/// Makes particles at a steady rate, along the entity's path. They do not follow it afterwards.
#[options]
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(cosmetic, requires(Transform2d))]
pub struct ParticleEmitter {
    /// The name of their style.
    pub style: Name,
    /// How many a second, from 0 to a million. Fractions carry over from frame to frame.
    pub rate: f32,
    /// Where they are aimed, in the entity's own space.
    pub direction: Vec2,
}

impl ParticleEmitter {
    /// One that is aimed up.
    pub fn new(style: impl Into<Name>, rate: f32) -> Self {
        Self { style: style.into(), rate, direction: Vec2::NEG_Y }
    }
}

/// What emitters remember. It is kept apart from them, so that a restore does not make them emit again.
#[derive(Resource, Default)]
#[resource(left_out)]
pub(super) struct Flows {
    /// Those of the last frame, sorted by entity.
    last: Vec<Flow>,
    next: Vec<Flow>,
}

#[derive(Clone)]
struct Flow {
    entity: Entity,
    place: Vec2,
    /// The share of a particle that is owed.
    owed: f64,
    /// Its own, so that the order in which emitters take turns does not matter.
    random: Random,
}

impl Flow {
    /// A particle that is owed to within this share is born, so that rounding does not put it off.
    const SLACK: f64 = 1e-4;
    /// A move of more pixels than this in a second is a jump, and leaves no trail.
    const FASTEST: f32 = 4000.0;

    /// Emits over some seconds, giving each particle the age and the place of its own moment.
    fn run(
        &mut self,
        (emitter, place): (&ParticleEmitter, &WorldTransform2d),
        (seconds, kept): (f32, f32),
        particles: &mut Particles,
    ) -> Checked {
        let (to, direction) =
            (place.position(), place.affine().transform_vector2(emitter.direction));
        check("rate of an emitter", emitter.rate, 0.0..=1e6)?;
        check_vector("place of an emitter", to)?;
        let from = std::mem::replace(&mut self.place, to);
        let from = if from.distance(to) <= Self::FASTEST * seconds { from } else { to };

        let rate = f64::from(emitter.rate * kept);
        let owed = self.owed + rate * f64::from(seconds);
        let count = (owed + Self::SLACK) as u32;
        self.owed = owed - f64::from(count);
        let births = (1..=count).map(|number| {
            let age = (((owed - f64::from(number)) / rate) as f32).max(0.0).min(seconds);
            (to.lerp(from, age / seconds.max(f32::MIN_POSITIVE)), age)
        });
        particles.add(&emitter.style, direction, births, &mut self.random)
    }
}

/// A source that is refused spares the others.
pub(super) fn emit(
    (mut particles, mut flows): (ResMut<Particles>, ResMut<Flows>),
    mut bursts: EventReader<Burst>,
    emitters: Query<(Entity, &ParticleEmitter, &WorldTransform2d)>,
    (lateness, settings): (Lateness, Outside<Settings>),
) -> SystemResult {
    let (seconds, kept) = (lateness.clock.delta(), particles.kept_share(settings.reduced_effects));
    particles.advance(seconds);

    let mut outcome = Ok(());
    for (step, burst) in bursts.read_with_steps() {
        let count = (f64::from(burst.count) * f64::from(kept)).ceil() as u32;
        outcome = outcome.and(particles.burst_at_age(burst, count, lateness.of(step)));
    }

    let Flows { last, next } = &mut *flows;
    for (entity, emitter, place) in &emitters {
        let mut flow = match last.binary_search_by_key(&entity, |flow| flow.entity) {
            Ok(index) => last[index].clone(),
            Err(_) => {
                let random = particles.random.stream(entity.to_bits());
                Flow { entity, place: place.position(), owed: 0.0, random }
            }
        };
        outcome = outcome.and(flow.run((emitter, place), (seconds, kept), &mut particles));
        next.push(flow);
    }
    next.sort_unstable_by_key(|flow| flow.entity);
    std::mem::swap(last, next);
    next.clear();
    Ok(outcome?)
}
