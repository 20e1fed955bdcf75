//! The pilot of the flying camera.

use valley_world::{AREAS, Travels};
use warpweft::math::{DVec3, Vec3Swizzles};
use warpweft::motion::FreeCamera;
use warpweft::prelude::*;
use warpweft::transform::Transform3d;

use super::pad::{Pad, angles_of};

/// The height of a long leg, where the camera is fast.
const CRUISE: f64 = 420.0;

/// Flies to each area in turn, and at the last one takes in its view.
pub(super) fn pilot(world: &World) -> Option<Pad> {
    let visited = world.resource::<Travels>().ok()?.visited;
    let next = visited.iter().rposition(|&is_visited| is_visited).map_or(0, |last| last + 1);
    let cameras = world.query::<(&FreeCamera, &Transform3d)>();
    let (camera, &Transform3d { position, .. }) = cameras.iter().next()?;

    let goal = &AREAS[next.min(AREAS.len() - 1)];
    let has_arrived = next == AREAS.len() && position.distance(goal.eye) < 4.0;
    let angles =
        if has_arrived { goal.angles } else { angles_of(waypoint(position, goal.eye) - position) };
    let mut pad = Pad::default();
    let is_aimed = pad.look([camera.yaw, camera.pitch], angles) < 0.5;
    pad.movement = if is_aimed && !has_arrived { Vec2::NEG_Y } else { Vec2::ZERO };
    pad.held = (position.xz().distance(goal.eye.xz()) > 60.0).then_some(PadButton::RightBumper);
    Some(pad)
}

/// A far goal is reached by climbing, cruising and coming down.
fn waypoint(from: DVec3, goal: DVec3) -> DVec3 {
    let gap = from.xz().distance(goal.xz());
    if gap < 800.0 { goal } else { from.lerp(goal, 700.0 / gap).with_y(CRUISE) }
}
