//! Breeding: events from a parallel walk, spawning, and rows that move between tables.

use serde::{Deserialize, Serialize};
use warpweft::prelude::*;

use crate::boid::Boid;
use crate::dice::{Dice, Purpose};
use crate::stamina::Stamina;
use crate::{Census, Flock, Position, Velocity};

pub(crate) const GROWING_SECONDS: f32 = 2.0;
/// The share of its losses that a flock makes up in a second.
const FERTILITY: f32 = 3.0;
/// The speed at which a chick leaves its parent, in pixels a second.
const LEAVING_SPEED: f32 = 40.0;

/// The seconds until a boid can breed. It is a table component, so the young have a table of their
/// own, which walks over adults never touch.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Young(pub f32);

/// A boid has bred.
#[derive(Event, Clone, Copy)]
pub(crate) struct Egg {
    pub(crate) flock: Flock,
    parent: Entity,
    position: Position,
    velocity: Velocity,
}

/// A flock breeds in proportion to what it has lost, which holds it near its usual size.
pub(crate) fn lay_eggs(
    mut adults: Query<(Entity, &Flock, &Position, &Velocity), Without<Young>>,
    mut eggs: EventWriter<Egg>,
    census: Res<Census>,
    dice: Dice,
    dt: Res<DeltaTime>,
) {
    let (dice, dt) = (dice.rolls(Purpose::Breeding), dt.seconds());
    let per_second = Flock::ALL.map(|flock| census.shortfall(flock) * FERTILITY);
    adults.par().for_each_into(&mut eggs, move |(parent, &flock, &position, &velocity), eggs| {
        if dice.of(parent).happens(per_second[flock as usize], dt) {
            eggs.push(Egg { flock, parent, position, velocity });
        }
    });
}

pub(crate) fn hatch(
    mut eggs: EventReader<Egg>,
    mut commands: Commands,
    census: Res<Census>,
    dice: Dice,
) {
    commands.reserve(census.busiest_step());
    let dice = dice.rolls(Purpose::Hatching);
    for egg in eggs.read() {
        let away = dice.of(egg.parent).direction_2d();
        let velocity = Velocity(egg.velocity.0 + away * LEAVING_SPEED);
        let chick = Boid::new(egg.flock, egg.position, velocity, Stamina(1.0));
        commands.spawn((chick, Young(GROWING_SECONDS)));
    }
}

/// Removing `Young` moves a boid's row to the adults' table.
pub(crate) fn grow_up(
    mut chicks: Query<(Entity, &mut Young)>,
    commands: &mut CommandQueue,
    census: Res<Census>,
    dt: Res<DeltaTime>,
) {
    commands.reserve(census.busiest_step());
    chicks.for_each(|(chick, young)| {
        young.0 -= dt.seconds();
        if young.0 <= 0.0 {
            commands.remove::<Young>(chick);
        }
    });
}
