//! Where the sun and the moon are.

use std::f32::consts::PI;

use glam::{Vec3, vec3};
use warpweft_climate::DAY_MINUTES;
use warpweft_runtime::math::{clamp, sin_cos};

/// A path across the sky. North is -z, east is x, and angles are in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SkyPath {
    /// Turns the whole path about y, as a yaw does. At 0 it runs from east to west.
    pub bearing: f32,
    /// How far south of straight up its top is.
    pub tilt: f32,
    /// How far north of east and west its ends are.
    pub swing: f32,
}

impl SkyPath {
    /// One with these angles.
    pub fn new(bearing: f32, tilt: f32, swing: f32) -> Self {
        Self { bearing, tilt, swing }
    }

    /// The direction at an angle that is 0 on rising and π on setting.
    pub(super) fn at(&self, angle: f32) -> Vec3 {
        let ((up, east), (south, high)) = (sin_cos(angle), sin_cos(self.tilt));
        let (north, wide) = sin_cos(self.swing);
        self.turned(vec3(east * wide, up * high, up * south - east * east * north))
    }

    /// What the stars turn about.
    pub(super) fn pole(&self) -> Vec3 {
        let (up, north) = sin_cos(self.tilt);
        self.turned(vec3(0.0, up, -north))
    }

    fn turned(&self, Vec3 { x, y, z }: Vec3) -> Vec3 {
        let (sin, cos) = sin_cos(self.bearing);
        vec3(x * cos + z * sin, y, z * cos - x * sin).normalize_or(Vec3::Y)
    }
}

/// From 0 at sunrise to π at sunset, and on to 2π through the night.
pub(super) fn sun_angle(minute: f32, sunrise: f32, sunset: f32) -> f32 {
    let [since_sunrise, daylight] =
        [minute, sunset].map(|it| (it - sunrise).rem_euclid(DAY_MINUTES));
    let halves = match since_sunrise < daylight {
        true => since_sunrise / daylight,
        false => 1.0 + (since_sunrise - daylight) / (DAY_MINUTES - daylight),
    };
    clamp(halves, 0.0, 2.0) * PI
}
