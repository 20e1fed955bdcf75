//! The scan mode, and how its circle spreads.

use glam::{DVec3, Vec3, vec3};
use warpweft_ecs::{Outside, ResMut};
use warpweft_options::options;
use warpweft_runtime::Clock;
use warpweft_runtime::math::clamp;

use super::Post;

/// A circle that spreads over the ground behind a bright ring. Inside it the picture is dim and grey, and
/// whatever shows of a [`Marked`](crate::Marked) thing glows.
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sight {
    /// The circle grows while this is set, and shrinks away once it is not.
    #[default(false)]
    pub enabled: bool,
    /// A place in the world. Its height does not count.
    #[default(DVec3::ZERO)]
    pub center: DVec3,
    /// Metres a second.
    #[default(25.0)]
    pub speed: f32,
    /// The full radius.
    #[default(30.0)]
    pub reach: f32,
    /// The ring's light.
    #[default(vec3(0.5, 1.5, 2.2))]
    pub ring: Vec3,
    /// The light of what is marked.
    #[default(vec3(2.0, 1.25, 0.3))]
    pub glow: Vec3,
    radius: f32,
}

impl Sight {
    /// The metres that the circle has reached.
    pub fn radius(&self) -> f32 {
        self.radius
    }
}

pub(crate) fn spread_sight(clock: Outside<Clock>, mut post: ResMut<Post>) {
    let sight = &mut post.sight;
    let step = clamp(sight.speed, 0.0, 1e6) * clock.delta();
    let goal = if sight.enabled { clamp(sight.reach, 0.0, 1e6) } else { 0.0 };
    sight.radius = goal.clamp(sight.radius - step, sight.radius + step);
}
