//! Things that move, and what moves them.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use warpweft_ecs::{Component, Inspect};
use warpweft_transform::{Interpolated2d, Transform2d};

use crate::error::{Checked, FORCE, RATE, check, check_xy};

/// What moves a [`Body`].
#[derive(Inspect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BodyKind {
    /// Nothing. A change to its transform puts it there at once.
    Static,
    /// The game, by its [`Velocity`] or by changing its transform. It pushes and carries others,
    /// and nothing stops it.
    Kinematic,
    /// Gravity, forces, contacts and joints. Its mass is that of its colliders.
    Dynamic,
}

/// Makes an entity a rigid body. Its shape is its own [`Collider`](crate::Collider), and those of
/// its descendants that have no body.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(requires(Transform2d, Interpolated2d, Velocity, Forces))]
pub struct Body {
    /// What moves it.
    pub kind: BodyKind,
    /// Its share of gravity; 1 by default.
    pub gravity_scale: f32,
    /// How fast it loses speed: at 1, about two thirds of it in a second. The default is 0.
    pub drag: f32,
    /// The same for its spin.
    pub spin_drag: f32,
    /// Whether contacts and forces are kept from turning it.
    pub rotation_locked: bool,
    /// Whether it stops being simulated while it is at rest, which is the default.
    pub can_sleep: bool,
    /// A count, so that the simulation can see a request without writing to the component.
    pub(crate) teleports: u32,
}

impl Body {
    /// A body that stays where it is put.
    pub const STATIC: Self = Self::new(BodyKind::Static);
    /// A body that the game moves.
    pub const KINEMATIC: Self = Self::new(BodyKind::Kinematic);
    /// A body that the simulation moves.
    pub const DYNAMIC: Self = Self::new(BodyKind::Dynamic);

    const fn new(kind: BodyKind) -> Self {
        Self {
            kind,
            gravity_scale: 1.0,
            drag: 0.0,
            spin_drag: 0.0,
            rotation_locked: false,
            can_sleep: true,
            teleports: 0,
        }
    }

    /// Sets its share of gravity.
    pub const fn with_gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// Sets how fast it loses speed.
    pub const fn with_drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    /// Sets how fast it loses spin.
    pub const fn with_spin_drag(self, spin_drag: f32) -> Self {
        Self { spin_drag, ..self }
    }

    /// Sets whether it is kept from turning.
    pub const fn with_rotation_locked(self, rotation_locked: bool) -> Self {
        Self { rotation_locked, ..self }
    }

    /// Sets whether it can sleep.
    pub const fn with_can_sleep(self, can_sleep: bool) -> Self {
        Self { can_sleep, ..self }
    }

    /// Says that this step's change to a kinematic body's transform is a jump, which pushes and
    /// carries nothing. For the other kinds, every such change is one. To draw it as a jump too,
    /// call [`Interpolated2d::teleport`].
    pub fn teleport(&mut self) {
        self.teleports = self.teleports.wrapping_add(1);
    }

    pub(crate) fn check(&self) -> Checked {
        check("gravity scale", self.gravity_scale, -1e3..=1e3)?;
        check("drag", self.drag, 0.0..=1e6)?;
        check("spin drag", self.spin_drag, 0.0..=1e6)
    }
}

/// How fast a [`Body`] moves. The game can set it, and each step brings it up to date.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Velocity {
    /// Pixels a second, along the world's axes. A kinematic body that is not a character goes along
    /// its parent's.
    pub linear: Vec2,
    /// Radians a second, clockwise on screen.
    pub spin: f32,
}

impl Velocity {
    /// At rest.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// Moving, with no spin.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { linear: vec2(x, y), spin: 0.0 }
    }

    /// Sets the spin.
    pub const fn with_spin(self, spin: f32) -> Self {
        Self { spin, ..self }
    }

    pub(crate) fn check(&self) -> Checked {
        check_xy("velocity", self.linear, RATE)?;
        check("spin", self.spin, RATE)
    }
}

/// What will push a dynamic [`Body`] in the next step, which uses it up.
///
/// An impulse changes the velocity by `impulse / mass`, and a force by that much in each second.
/// An `offset` is from the entity's position, along the world's axes.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Forces {
    pub(crate) force: Push,
    pub(crate) impulse: Push,
}

impl Forces {
    /// Pushes at the centre of mass throughout the step.
    pub fn add_force(&mut self, force: Vec2) {
        self.force.central += force;
    }

    /// Pushes at a point throughout the step.
    pub fn add_force_at(&mut self, force: Vec2, offset: Vec2) {
        self.force.add_at(force, offset);
    }

    /// Turns clockwise throughout the step.
    pub fn add_torque(&mut self, torque: f32) {
        self.force.turn += torque;
    }

    /// Strikes at the centre of mass.
    pub fn add_impulse(&mut self, impulse: Vec2) {
        self.impulse.central += impulse;
    }

    /// Strikes at a point.
    pub fn add_impulse_at(&mut self, impulse: Vec2, offset: Vec2) {
        self.impulse.add_at(impulse, offset);
    }

    /// Turns clockwise at a stroke.
    pub fn add_spin_impulse(&mut self, impulse: f32) {
        self.impulse.turn += impulse;
    }

    pub(crate) fn check(&self) -> Checked {
        self.force.check("force", "torque")?;
        self.impulse.check("impulse", "spin impulse")
    }
}

/// A sum of forces or of impulses, made without knowing where the centre of mass is.
#[derive(Inspect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Push {
    central: Vec2,
    at_origin: Vec2,
    turn: f32,
}

impl Push {
    fn add_at(&mut self, push: Vec2, offset: Vec2) {
        self.at_origin += push;
        self.turn += offset.perp_dot(push);
    }

    /// The push and the turn, for a centre of mass that is `center` from the origin.
    pub(crate) fn about(&self, center: Vec2) -> (Vec2, f32) {
        (self.central + self.at_origin, self.turn - center.perp_dot(self.at_origin))
    }

    fn check(&self, push: &'static str, turn: &'static str) -> Checked {
        check_xy(push, self.central, FORCE)?;
        check_xy(push, self.at_origin, FORCE)?;
        check(turn, self.turn, FORCE)
    }
}
