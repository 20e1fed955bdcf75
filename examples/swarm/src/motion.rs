//! Movement: the plainest parallel walk.

use serde::{Deserialize, Serialize};
use warpweft::prelude::*;

/// The size of the sky, in pixels. Its edges wrap around.
pub const SKY: Vec2 = Vec2::new(1280.0, 720.0);

/// A place in the sky, between zero and [`SKY`].
#[derive(Component, Inspect, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Position(pub Vec2);

/// Pixels a second.
#[derive(Component, Inspect, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Velocity(pub Vec2);

/// Moves boids and predators alike: a query matches every table that has its components.
pub(crate) fn advance(mut bodies: Query<(&mut Position, &Velocity)>, dt: Res<DeltaTime>) {
    let dt = dt.seconds();
    bodies.par().for_each(move |(position, velocity)| {
        let moved = position.0 + velocity.0 * dt;
        position.0 = Vec2::new(wrap(moved.x, SKY.x), wrap(moved.y, SKY.y));
    });
}

/// Nothing crosses the sky in one step, so this needs no division.
fn wrap(value: f32, size: f32) -> f32 {
    let under = if value < 0.0 { size } else { 0.0 };
    let over = if value >= size { size } else { 0.0 };
    value + under - over
}
