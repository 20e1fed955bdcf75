//! Poses between two fixed steps.

use warpweft_ecs::prelude::*;
use warpweft_runtime::Clock;

use crate::pose::{History, Pose};

/// How far the frame is from one step to the next. Each world keeps its own, so that a covered
/// scene holds still while the clock goes on.
#[derive(Resource, Clone, Copy)]
#[resource(left_out)]
pub(crate) struct Alpha(pub(crate) f32);

pub(crate) fn read_alpha(clock: Outside<Clock>, mut alpha: ResMut<Alpha>) {
    alpha.0 = clock.alpha();
}

pub(crate) fn remember<P: Pose>(mut all: Query<(&P, &mut P::History), EvenDisabled>) {
    all.for_each(|(pose, history)| *history = History::new(*pose));
}

/// The pose to draw. One at rest is left exactly as it is.
#[inline]
pub(crate) fn between<P: Pose>(pose: &P, history: &P::History, alpha: f32) -> P {
    match history.previous() {
        Some(previous) if previous != pose => previous.blend(pose, alpha),
        _ => *pose,
    }
}
