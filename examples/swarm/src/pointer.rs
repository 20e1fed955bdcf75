//! The player: input as a resource, and a click as an event.

use glam::Vec2;
use warpweft_ecs::prelude::*;

use crate::census::{Cause, Died};
use crate::dice::{Dice, Purpose};
use crate::flocking::Courses;
use crate::{Census, Flock, Position, SKY, Tally, Velocity};

/// In pixels.
const LURE_RADIUS: f32 = 240.0;
const SCATTER_RADIUS: f32 = 170.0;
const KILL_RADIUS: f32 = 36.0;
/// In pixels a second, at the pointer. Both fade to nothing at their radius.
const LURE_SPEED: f32 = 170.0;
const SCATTER_SPEED: f32 = 700.0;
/// The share of the boids within the radius that a click kills.
const KILL_SHARE: f32 = 0.5;

/// The mouse or a finger: all of the game's input. Checksums take in only what it does.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
#[resource(cosmetic)]
pub struct Pointer {
    /// Where it is, if anywhere. Outside the sky it does nothing.
    pub position: Option<Vec2>,
    /// Whether its button is down.
    pub pressed: bool,
}

impl Pointer {
    fn in_sky(&self) -> Option<Vec2> {
        self.position.filter(|at| at.cmpge(Vec2::ZERO).all() && at.cmple(SKY).all())
    }
}

/// Whether the button was down in the last step.
#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct WasPressed(pub(crate) bool);

/// The button has gone down at this point.
#[derive(Event, Clone, Copy)]
pub(crate) struct Click(Vec2);

pub(crate) fn detect_clicks(
    pointer: Res<Pointer>,
    mut was_pressed: ResMut<WasPressed>,
    mut clicks: EventWriter<Click>,
    mut tally: ResMut<Tally>,
) {
    if pointer.pressed
        && !was_pressed.0
        && let Some(point) = pointer.in_sky()
    {
        clicks.send(Click(point));
        tally.clicks += 1;
    }
    was_pressed.0 = pointer.pressed;
}

/// Bends the courses of the cells near the pointer, which costs nothing for each boid.
pub(crate) fn attract(pointer: Res<Pointer>, mut courses: ResMut<Courses>) {
    let Some(point) = pointer.in_sky() else { return };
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
    (census, dice): (Res<Census>, Res<Dice>),
) {
    commands.reserve(census.busiest_step());
    let Some(&Click(point)) = clicks.read().last() else { return };
    boids.for_each(|(boid, &flock, position, velocity)| {
        let away = position.0 - point;
        if away.length_squared() > SCATTER_RADIUS * SCATTER_RADIUS {
            return;
        }
        velocity.0 += away.normalize_or_zero() * fade(away, SCATTER_RADIUS) * SCATTER_SPEED;
        if away.length() < KILL_RADIUS
            && !census.is_endangered(flock)
            && dice.of(boid, Purpose::Blast).fraction() < KILL_SHARE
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
