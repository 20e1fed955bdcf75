//! Leading a body about, for those that no player moves.

use warpweft::math::{DVec3, Vec3Swizzles};
use warpweft::motion::{Body, Intent, wrap_angle, yaw_of};
use warpweft::prelude::*;

/// Walks along a way, unless that is already shorter than `near`.
pub(super) fn walk(intent: &mut Intent, way: DVec3, near: f64) {
    intent.walking = true;
    let is_there = way.xz().length() < near;
    intent.steer(if is_there { Vec3::ZERO } else { way.with_y(0.0).normalize().as_vec3() });
}

/// Turns to look along a way, by a share of the angle that is left.
pub(super) fn turn(body: &mut Body, way: DVec3, share: f32) {
    body.facing += share * wrap_angle(yaw_of(way.as_vec3()) - body.facing);
}
