//! The player: input as a resource, and a click as an event.

use warpweft::prelude::*;

use crate::census::{Cause, Died};
use crate::dice::{Dice, Purpose};
use crate::flocking::Courses;
use crate::{Census, Flock, Position, Tally, Velocity};

/// In pixels.
const LURE_RADIUS: f32 = 240.0;
pub(crate) const SCATTER_RADIUS: f32 = 170.0;
pub(crate) const KILL_RADIUS: f32 = 36.0;
/// In pixels a second, at the pointer. Both fade to nothing at their radius.
const LURE_SPEED: f32 = 170.0;
const SCATTER_SPEED: f32 = 700.0;
/// The share of the boids within the radius that a click kills.
const KILL_SHARE: f32 = 0.5;

/// The mouse or a finger: all of a step's input.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pointer {
    /// Where it is, if it is in the sky.
    pub(crate) position: Option<Vec2>,
    pub(crate) clicks: bool,
}

/// The button has gone down at this point.
#[derive(Event, Clone, Copy)]
pub(crate) struct Click(pub(crate) Vec2);

pub(crate) fn detect_clicks(
    players: Res<StepInputs<Pointer>>,
    mut clicks: EventWriter<Click>,
    mut tally: ResMut<Tally>,
) {
    for point in players.iter().filter(|pointer| pointer.clicks).filter_map(|it| it.position) {
        clicks.send(Click(point));
        tally.clicks += 1;
    }
}

/// Bends the courses of the cells near the pointer, which costs nothing for each boid.
pub(crate) fn attract(players: Res<StepInputs<Pointer>>, mut courses: ResMut<Courses>) {
    let Some(point) = players[0].position else { return };
    courses.0.around(point, LURE_RADIUS, |courses, way| {
        let lure = way.normalize_or_zero() * fade(way, LURE_RADIUS) * LURE_SPEED;
        courses.iter_mut().for_each(|course| *course += lure);
    });
}

/// Kills some of the boids under a click, and throws the others back.
pub(crate) fn blast(
    mut clicks: EventReader<Click>,
    mut boids: Query<(Entity, &Flock, &Position, &mut Velocity)>,
    (commands, mut deaths): (&mut CommandQueue, EventWriter<Died>),
    (census, dice): (Res<Census>, Dice),
) {
    commands.reserve(census.busiest_step());
    let Some(&Click(point)) = clicks.read().last() else { return };
    let dice = dice.rolls(Purpose::Blast);
    boids.for_each(|(boid, &flock, position, velocity)| {
        let away = position.0 - point;
        if away.length_squared() > SCATTER_RADIUS * SCATTER_RADIUS {
            return;
        }
        velocity.0 += away.normalize_or_zero() * fade(away, SCATTER_RADIUS) * SCATTER_SPEED;
        if away.length() < KILL_RADIUS
            && !census.is_endangered(flock)
            && dice.of(boid).chance(KILL_SHARE)
        {
            commands.despawn(boid);
            deaths.send(Died { flock, cause: Cause::Blast });
        }
    });
}

/// From 1 for no distance, to 0 at `radius`.
fn fade(way: Vec2, radius: f32) -> f32 {
    (1.0 - way.length() / radius).max(0.0)
}
