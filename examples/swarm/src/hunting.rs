//! Predators: a walk with two outputs, and look-ups by entity.

use serde::{Deserialize, Serialize};
use warpweft::prelude::*;

use crate::census::{Cause, Died};
use crate::dice::{Dice, Purpose};
use crate::fear::FEAR_RADIUS;
use crate::flocking::Survey;
use crate::grid::Grid;
use crate::{Census, Flock, Mood, Position, SKY, Tired, Velocity};

/// Pixels a second.
const SPEED: f32 = 135.0;
/// Radians a second, roughly.
const TURNING: f32 = 1.6;
/// How far ahead a predator looks, in pixels.
const SIGHT: f32 = 60.0;
const BITE_RADIUS: f32 = 20.0;
/// The chance per second that a boid within a bite is caught.
const FRESH_RISK: f32 = 2.0;
const TIRED_RISK: f32 = 8.0;

/// A hunter.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Predator {
    /// The flock that it chases. It eats from any.
    pub prey: Flock,
    /// How many boids it has eaten.
    pub meals: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct Threat {
    predator: Entity,
    position: Vec2,
    /// From the centre of the cell.
    distance_squared: f32,
}

/// The nearest predator to each cell that has one near. It is made afresh in every step.
#[derive(Resource)]
#[resource(left_out)]
pub(crate) struct Threats(pub(crate) Grid<Option<Threat>>);

impl Threats {
    /// A predator within `radius` of a point, and the way from it to the point.
    #[inline]
    pub(crate) fn within(&self, radius: f32, point: Vec2) -> Option<(Entity, Vec2)> {
        let threat = self.0.at(point).as_ref()?;
        let away = point - threat.position;
        (away.length_squared() < radius * radius).then_some((threat.predator, away))
    }
}

pub(crate) fn mark_threats(
    predators: Query<(Entity, &Position), With<Predator>>,
    mut threats: ResMut<Threats>,
) {
    threats.0.clear();
    for (predator, &Position(position)) in &predators {
        threats.0.around(position, FEAR_RADIUS, |nearest, way| {
            let distance_squared = way.length_squared();
            if nearest.is_none_or(|other| distance_squared < other.distance_squared) {
                *nearest = Some(Threat { predator, position, distance_squared });
            }
        });
    }
}

/// A predator turns to the side on which its prey is thicker.
pub(crate) fn steer_predators(
    mut predators: Query<(&Predator, &Position, &mut Velocity)>,
    survey: Res<Survey>,
    dt: Res<DeltaTime>,
) {
    predators.for_each(|(predator, position, velocity)| {
        let ahead = velocity.0.normalize_or(Vec2::X);
        let [left, right] = [ahead.perp(), -ahead.perp()].map(|side| {
            let spot = position.0 + (ahead + side * 0.6) * SIGHT;
            survey.density(predator.prey, spot.rem_euclid(SKY))
        });
        let turn = (left - right).clamp(-1.0, 1.0) * TURNING * dt.seconds();
        velocity.0 = (ahead + ahead.perp() * turn).normalize() * SPEED;
    });
}

/// Each boid decides whether it is caught, so none is eaten twice. `Has` asks about a component
/// without requiring it.
pub(crate) fn catch_boids(
    mut boids: Query<(Entity, &Flock, &Position, &Mood, Has<Tired>)>,
    (commands, mut deaths): (&mut CommandQueue, EventWriter<Died>),
    (threats, census): (Res<Threats>, Res<Census>),
    (dice, dt): (Dice, Res<DeltaTime>),
) {
    commands.reserve(census.busiest_step());
    let (outputs, dice) = ((commands, &mut deaths), dice.rolls(Purpose::Hunting));
    boids.par().for_each_into(outputs, |row, (commands, deaths)| {
        let (boid, &flock, position, &mood, tired) = row;
        if mood == Mood::Afraid
            && let Some((predator, _)) = threats.within(BITE_RADIUS, position.0)
            && !census.is_endangered(flock)
        {
            let risk = if tired { TIRED_RISK } else { FRESH_RISK };
            if dice.of(boid).happens(risk, dt.seconds()) {
                commands.despawn(boid);
                deaths.push(Died { flock, cause: Cause::EatenBy(predator) });
            }
        }
    });
}

/// A system can return an error, which the world reports with the system's name.
pub(crate) fn feed_predators(
    mut deaths: EventReader<Died>,
    mut predators: Query<&mut Predator>,
) -> SystemResult {
    for death in deaths.read() {
        if let Cause::EatenBy(predator) = death.cause {
            predators.get_mut(predator)?.meals += 1;
        }
    }
    Ok(())
}
