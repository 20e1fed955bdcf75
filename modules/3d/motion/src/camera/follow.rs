//! A camera that orbits its entity.

use glam::{DVec3, Quat, Vec2, Vec3, vec3};
use serde::{Deserialize, Serialize};
use warpweft_ecs::prelude::*;
use warpweft_options::options;
use warpweft_runtime::math::exp;
use warpweft_runtime::{Clock, Module, Setup, When};
use warpweft_transform::{Transform3d, TransformModule, WorldTransform3d};

use crate::angles::{rotation, wrap_angle, yaw_of};
use crate::{Capsule, Collision, Intent};

/// The farthest that it looks up or down.
const STEEPEST: f32 = 1.4;
/// How briskly the pivot's height catches up, in shares a second, and the most that it lags. That
/// smooths out stairs.
const SETTLING: f32 = 14.0;
const LAG: f64 = 0.3;

/// Orbits its own entity as the [`Orbit`] beside it asks, and puts the outcome in a [`FollowView`]. Its
/// angles are part of the simulation, and an [`Intent`] beside it takes its yaw.
#[options]
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(requires(Orbit, FollowView, Transform3d))]
pub struct FollowCamera {
    /// Radians to the left of -z.
    #[default(0.0)]
    pub yaw: f32,
    /// Radians above level.
    #[default(-0.25)]
    pub pitch: f32,
    /// The metres from the pivot to the eye, when nothing is between them.
    #[default(4.5)]
    pub distance: f32,
    /// The least that a zoom makes of that.
    #[default(1.0)]
    pub min_distance: f32,
    /// The most.
    #[default(6.0)]
    pub max_distance: f32,
    /// The pivot's metres above the entity. It should be inside the body.
    #[default(1.35)]
    pub height: f32,
    /// The metres that the eye keeps from everything, and at least 0.01.
    #[default(0.2)]
    pub radius: f32,
    /// The metres a second at which it goes back out.
    #[default(4.0)]
    pub recovery: f32,
}

/// What a [`FollowCamera`] is asked to do. Write it in `When::Fixed`. A step uses it up.
#[options]
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Orbit {
    /// Radians to turn right and down.
    pub look: Vec2,
    /// Metres to come nearer.
    pub zoom: f32,
    /// Whether to go level behind the entity.
    pub reset: bool,
}

/// What a [`FollowCamera`] sees from. It is brought up to date in `When::Camera`.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[component(cosmetic)]
pub struct FollowView {
    /// Where the eye is in the world.
    pub eye: DVec3,
    /// How it is turned in the world.
    pub rotation: Quat,
    /// Where the eye is in the entity's own space, for a renderer's camera on the same entity.
    pub offset: DVec3,
    /// How it is turned in that space.
    pub turn: Quat,
    /// The metres from the pivot to the eye. When they are few, a game may hide the body.
    pub distance: f32,
    /// What the last step added to the yaw, the pitch and the distance.
    change: Vec3,
    /// The last frame's pivot.
    pivot: Option<DVec3>,
}

impl FollowCamera {
    fn margin(&self) -> f32 {
        Capsule::ball(self.radius).made_sound().radius
    }

    fn pose(&self) -> Vec3 {
        vec3(self.yaw, self.pitch, self.distance)
    }

    /// Gives the change to be drawn over the step. A reset is a cut, and has none.
    fn turn(&mut self, orbit: Orbit, facing: Quat) -> Vec3 {
        let finite = |it: Vec3| Vec3::select(it.is_finite_mask(), it, Vec3::ZERO);
        let (before, asked) = (finite(self.pose()), finite(orbit.look.extend(orbit.zoom)));
        self.yaw = wrap_angle(before.x - asked.x);
        self.pitch = (before.y - asked.y).clamp(-STEEPEST, STEEPEST);
        self.distance = (before.z - asked.z).min(self.max_distance).max(self.min_distance);
        if orbit.reset {
            (self.yaw, self.pitch) = (yaw_of(facing * Vec3::NEG_Z), 0.0);
            return Vec3::ZERO;
        }
        (self.pose() - before).with_x(wrap_angle(self.yaw - before.x))
    }

    /// The point that it orbits: over the feet, a little late, and clear of the water.
    fn pivot(&self, feet: DVec3, last: Option<DVec3>, world: &Collision, seconds: f32) -> DVec3 {
        let head = feet + DVec3::Y * f64::from(self.height);
        let lag = last.map_or(0.0, |last| (last.y - head.y) * f64::from(exp(-SETTLING * seconds)));
        let dry = world.water_level().map_or(f64::MIN, |level| level + f64::from(self.margin()));
        let shift = Vec3::Y * lag.clamp(-LAG, LAG).max(dry - head.y) as f32;
        let hit = world.cast_sphere(head, self.margin(), shift);
        hit.map_or(head + shift.as_dvec3(), |hit| hit.position)
    }

    /// How far the eye gets along a motion.
    fn eye(&self, pivot: DVec3, mut motion: Vec3, world: &Collision) -> DVec3 {
        if let Some(level) = world.water_level() {
            let room = ((pivot.y - level) as f32 - self.margin()).max(0.0);
            if -motion.y > room {
                motion *= room / -motion.y;
            }
        }
        let hit = world.cast_sphere(pivot, self.margin(), motion);
        hit.map_or(pivot + motion.as_dvec3(), |hit| hit.position)
    }
}

/// Turns each [`FollowCamera`] in `When::FixedEnd` and places its eye in `When::Camera`. It gives the
/// world a [`Collision`] unless it has one, and brings in transforms, unless they were added before it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct FollowCameraModule;

impl Module for FollowCameraModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.require::<TransformModule>()?.world().init_resource::<Collision>();
        setup
            .add_system(When::FixedStart, aim_intents)
            .add_system(When::FixedEnd, turn_cameras)
            .add_system(When::Camera, place_eyes);
        Ok(())
    }
}

fn aim_intents(mut players: Query<(&FollowCamera, &mut Intent)>) {
    players.for_each(|(camera, intent)| intent.yaw = camera.yaw);
}

fn turn_cameras(
    mut cameras: Query<(&mut FollowCamera, &mut Orbit, &mut FollowView, &Transform3d)>,
) {
    cameras.for_each(|(camera, orbit, view, transform)| {
        view.change = camera.turn(std::mem::take(orbit), transform.rotation);
    });
}

fn place_eyes(
    mut cameras: Query<(&FollowCamera, &mut FollowView, &WorldTransform3d)>,
    world: Res<Collision>,
    (clock, time): (Outside<Clock>, Res<DeltaTime>),
) {
    cameras.for_each(|(camera, view, place)| {
        let [yaw, pitch, wanted] = (camera.pose() - view.change * (1.0 - clock.alpha())).to_array();
        let recovered = view.distance + camera.recovery * time.seconds();
        let distance = if view.pivot.is_some() { wanted.min(recovered) } else { wanted };
        let rotation = rotation(yaw, pitch);
        let pivot = camera.pivot(place.position(), view.pivot, &world, time.seconds());
        let eye = camera.eye(pivot, rotation * Vec3::Z * distance, &world);
        if eye.is_finite() {
            let (_, facing, _) = place.affine().to_scale_rotation_translation();
            (view.eye, view.rotation, view.pivot) = (eye, rotation, Some(pivot));
            view.distance = eye.distance(pivot) as f32;
            view.offset = place.affine().inverse().transform_point3(eye);
            view.turn = facing.as_quat().conjugate() * rotation;
        }
    });
}
