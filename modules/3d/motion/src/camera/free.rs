//! A camera that flies.

use std::f32::consts::FRAC_PI_2;

use glam::{DVec3, Quat, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use warpweft_ecs::prelude::*;
use warpweft_options::options;
use warpweft_runtime::{Module, Setup, When};
use warpweft_transform::{Interpolated3d, Transform3d, TransformModule};

use crate::Collision;
use crate::angles::{rotation, wrap_angle};

/// Just short of straight up or down, where the yaw would have no meaning.
const STEEPEST: f32 = FRAC_PI_2 - 0.01;

/// Flies its entity as the [`Flight`] beside it asks. The entity should have no parent.
#[options]
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(requires(Flight, Transform3d, Interpolated3d))]
pub struct FreeCamera {
    /// Radians to the left of -z.
    #[default(0.0)]
    pub yaw: f32,
    /// Radians above level.
    #[default(0.0)]
    pub pitch: f32,
    /// Metres a second, at the floor.
    #[default(10.0)]
    pub speed: f32,
    /// What each metre above the floor adds to that.
    #[default(0.5)]
    pub speed_by_height: f32,
    /// The most that those come to.
    #[default(400.0)]
    pub max_speed: f32,
    /// What a boost multiplies it by.
    #[default(4.0)]
    pub boost: f32,
    /// The metres that it keeps above the floor.
    #[default(1.5)]
    pub clearance: f32,
    /// Whether it may go under the water, down to the ground.
    #[default(false)]
    pub diving: bool,
}

/// What a [`FreeCamera`] is asked to do. A player's controls, or a script, write it in `When::Fixed`.
#[options]
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    /// To its right, straight up, and backwards along its sight. It is capped at a length of 1.
    pub movement: Vec3,
    /// Radians to turn right and down. A step uses it up.
    pub look: Vec2,
    /// Whether it hurries.
    pub boosted: bool,
}

impl FreeCamera {
    /// The rotation for its yaw and pitch.
    pub fn rotation(&self) -> Quat {
        rotation(self.yaw, self.pitch)
    }

    fn turn(&mut self, look: Vec2) {
        if !(self.yaw + self.pitch).is_finite() {
            (self.yaw, self.pitch) = (0.0, 0.0);
        }
        if look.is_finite() && look != Vec2::ZERO {
            self.yaw = wrap_angle(self.yaw - look.x);
            self.pitch = (self.pitch - look.y).clamp(-STEEPEST, STEEPEST);
        }
    }

    fn fly(&self, from: DVec3, flight: &Flight, world: &Collision, seconds: f32) -> DVec3 {
        let water = world.water_level().filter(|_| !self.diving);
        let floor_at = |place: DVec3| {
            world.ground_height(place.xz()).into_iter().chain(water).reduce(f64::max)
        };
        let height = (from.y - floor_at(from).unwrap_or(0.0)).max(0.0) as f32;
        let speed = (self.speed + self.speed_by_height * height).min(self.max_speed);
        let speed = if flight.boosted { speed * self.boost } else { speed };
        let way = self.rotation() * flight.movement.with_y(0.0) + Vec3::Y * flight.movement.y;
        let step = way.clamp_length_max(1.0) * speed * seconds;
        let to = if step.is_finite() { from + step.as_dvec3() } else { from };
        let lowest = floor_at(to).map(|floor| floor + f64::from(self.clearance));
        lowest.filter(|y| y.is_finite()).map_or(to, |y| to.with_y(to.y.max(y)))
    }
}

/// Flies each [`FreeCamera`] in `When::FixedEnd`, and gives the world a [`Collision`] unless it has one.
/// It brings in transforms, unless they were added before it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct FreeCameraModule;

impl Module for FreeCameraModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.require::<TransformModule>()?.world().init_resource::<Collision>();
        setup.add_system(When::FixedEnd, fly_cameras);
        Ok(())
    }
}

fn fly_cameras(
    mut cameras: Query<(&mut FreeCamera, &mut Flight, &mut Transform3d)>,
    world: Res<Collision>,
    time: Res<DeltaTime>,
) {
    cameras.for_each(|(camera, flight, transform)| {
        camera.turn(std::mem::take(&mut flight.look));
        transform.rotation = camera.rotation();
        transform.position = camera.fly(transform.position, flight, &world, time.seconds());
    });
}
