//! The scan mode, and how its circle spreads.

use glam::{DVec3, Vec3, vec3};
use warpweft_ecs::{Outside, ResMut};
use warpweft_runtime::Clock;

use super::Post;
use super::tuning::within;

/// A circle that spreads over the ground behind a bright ring. Inside it the picture is dim and grey, and
/// whatever shows of a [`Marked`](crate::Marked) thing glows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sight {
    /// The circle grows while this is set, and shrinks away once it is not.
    pub enabled: bool,
    /// A place in the world. Its height does not count.
    pub center: DVec3,
    /// Metres a second. The default is 25.
    pub speed: f32,
    /// The full radius. The default is 30 m.
    pub reach: f32,
    /// The ring's light.
    pub ring: Vec3,
    /// The light of what is marked.
    pub glow: Vec3,
    radius: f32,
}

impl Default for Sight {
    fn default() -> Self {
        Self {
            enabled: false,
            center: DVec3::ZERO,
            speed: 25.0,
            reach: 30.0,
            ring: vec3(0.5, 1.5, 2.2),
            glow: vec3(2.0, 1.25, 0.3),
            radius: 0.0,
        }
    }
}

impl Sight {
    /// The metres that the circle has reached.
    pub fn radius(&self) -> f32 {
        self.radius
    }
}

pub(crate) fn spread_sight(clock: Outside<Clock>, mut post: ResMut<Post>) {
    let sight = &mut post.sight;
    let step = within(sight.speed, 0.0..=1e6) * clock.delta();
    let goal = if sight.enabled { within(sight.reach, 0.0..=1e6) } else { 0.0 };
    sight.radius = goal.clamp(sight.radius - step, sight.radius + step);
}
