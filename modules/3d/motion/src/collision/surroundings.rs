//! What a body asks of its world.

use glam::{DVec3, Vec3};

/// The least radius of a body or an eye.
const THINNEST: f32 = 0.01;

/// An upright capsule. Its place is that of its lowest point, its feet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    /// From end to end.
    pub height: f32,
    /// Half its width.
    pub radius: f32,
}

impl Capsule {
    /// One that is as tall as it is wide.
    pub const fn ball(radius: f32) -> Self {
        Self { height: 2.0 * radius, radius }
    }

    /// The same, unless it is too thin or too odd to be stopped by anything.
    pub(crate) fn made_sound(self) -> Self {
        let at_least = |size: f32, least| if size.is_finite() { size.max(least) } else { least };
        let radius = at_least(self.radius, THINNEST);
        Self { height: at_least(self.height, 2.0 * radius), radius }
    }

    pub(super) fn is_sound(self) -> bool {
        self.radius > 0.0 && (self.radius + self.height).is_finite()
    }
}

/// Where something that moved was stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepHit {
    /// Its place as it touches.
    pub position: DVec3,
    /// The point that it touches.
    pub point: DVec3,
    /// The unit direction away from what it touches.
    pub normal: Vec3,
}

impl SweepHit {
    /// For [`Surroundings`] of your own.
    pub const fn new(position: DVec3, point: DVec3, normal: Vec3) -> Self {
        Self { position, point, normal }
    }
}

/// The world as a [`Body`](crate::Body) meets it. [`Collision`](crate::Collision) is one, and
/// [`move_bodies`](crate::move_bodies) takes any.
pub trait Surroundings {
    /// The first solid thing in the way of a capsule. One that it overlaps already stops it only
    /// from going deeper.
    fn sweep(&self, capsule: Capsule, feet: DVec3, motion: Vec3) -> Option<SweepHit>;

    /// A place near `feet` at which the capsule overlaps nothing: `feet` itself, if that is one.
    fn push_out(&self, capsule: Capsule, feet: DVec3) -> DVec3;

    /// The height of the water's surface over or under a place.
    fn water_at(&self, place: DVec3) -> Option<f64>;
}
