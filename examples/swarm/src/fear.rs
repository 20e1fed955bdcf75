//! Fear: change tracking, which lets a system visit only the few boids whose mood has turned.

use serde::{Deserialize, Serialize};
use warpweft::prelude::*;

use crate::hunting::Threats;
use crate::{Flock, Position, Tally, Tint, Velocity};

/// How near a predator is when a boid notices it, in pixels.
pub(crate) const FEAR_RADIUS: f32 = 44.0;
/// Pixels a second squared.
const FLIGHT: f32 = 420.0;

/// How a boid feels.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mood {
    /// It follows its flock.
    Calm,
    /// A predator is near.
    Afraid,
}

/// `&mut Mood` would mark every row as changed. `Mut` marks only those that are written.
pub(crate) fn flee(
    mut boids: Query<(&Position, &mut Velocity, Mut<Mood>)>,
    threats: Res<Threats>,
    dt: Res<DeltaTime>,
) {
    let (threats, dt) = (&*threats, dt.seconds());
    boids.par().for_each(move |(position, velocity, mut mood)| {
        match threats.within(FEAR_RADIUS, position.0) {
            Some((_, away)) => {
                velocity.0 += away.normalize_or_zero() * FLIGHT * dt;
                mood.set_if_neq(Mood::Afraid)
            }
            None => mood.set_if_neq(Mood::Calm),
        };
    });
}

/// `Changed` matches what was written, or spawned, since this system last ran.
pub(crate) fn recolour(
    mut boids: Query<(&Flock, &Mood, &mut Tint), Changed<Mood>>,
    mut tally: ResMut<Tally>,
) {
    boids.for_each(|(&flock, &mood, tint)| {
        *tint = Tint::of(flock, mood);
        tally.frightened += u64::from(mood == Mood::Afraid);
    });
}
