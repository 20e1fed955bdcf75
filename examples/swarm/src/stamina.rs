//! Tiring: a sparse tag, added and removed by commands.

use serde::{Deserialize, Serialize};
use warpweft::prelude::*;

use crate::{Census, Mood, Velocity};

/// Stamina spent or regained in a second.
const CRUISING_COST: f32 = 0.04;
const FLEEING_COST: f32 = 0.6;
const RECOVERY: f32 = 1.0;
/// The share of its speed that a tired boid loses in a second.
const DRAG: f32 = 0.8;

/// From 1, when a boid is rested, to 0.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Stamina(pub(crate) f32);

/// Marks a boid that is slow, and easy to catch, until it has rested. It comes and goes often, so
/// it is sparse: adding it moves no row.
#[derive(Component, Clone, Copy, Debug)]
#[component(sparse)]
pub struct Tired;

/// Each range of a parallel walk has its own queue, and they are joined in row order.
pub(crate) fn tire(
    mut boids: Query<(Entity, &Mood, &mut Stamina), Without<Tired>>,
    commands: &mut CommandQueue,
    census: Res<Census>,
    dt: Res<DeltaTime>,
) {
    let dt = dt.seconds();
    commands.reserve(census.busiest_step());
    boids.par().for_each_into(commands, move |(boid, &mood, stamina), commands| {
        stamina.0 -= dt * if mood == Mood::Afraid { FLEEING_COST } else { CRUISING_COST };
        if stamina.0 <= 0.0 {
            commands.insert(boid, Tired);
        }
    });
}

/// This walk takes time for the tired boids alone.
pub(crate) fn rest(
    mut boids: Query<(Entity, &mut Stamina, &mut Velocity), With<Tired>>,
    commands: &mut CommandQueue,
    census: Res<Census>,
    dt: Res<DeltaTime>,
) {
    let dt = dt.seconds();
    commands.reserve(census.busiest_step());
    boids.par().for_each_into(commands, move |(boid, stamina, velocity), commands| {
        velocity.0 *= 1.0 - DRAG * dt;
        stamina.0 += RECOVERY * dt;
        if stamina.0 >= 1.0 {
            commands.remove::<Tired>(boid);
        }
    });
}
