//! Yaw and pitch.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3, vec3};
use warpweft_runtime::math::{atan2, sin_cos};

/// The same angle, from -π to π. Of a difference of two yaws, that is the short way round.
pub fn wrap_angle(angle: f32) -> f32 {
    if angle.abs() <= PI { angle } else { (angle + PI).rem_euclid(TAU) - PI }
}

pub(crate) fn rotation(yaw: f32, pitch: f32) -> Quat {
    let [(yaw_sine, yaw_cosine), (pitch_sine, pitch_cosine)] =
        [yaw, pitch].map(|it| sin_cos(it / 2.0));
    Quat::from_xyzw(0.0, yaw_sine, 0.0, yaw_cosine)
        * Quat::from_xyzw(pitch_sine, 0.0, 0.0, pitch_cosine)
}

pub(crate) fn forward(yaw: f32) -> Vec3 {
    let (sine, cosine) = sin_cos(yaw);
    vec3(-sine, 0.0, -cosine)
}

/// The yaw that faces along a direction, whose y is ignored: radians to the left of -z.
pub fn yaw_of(direction: Vec3) -> f32 {
    atan2(-direction.x, -direction.z)
}
