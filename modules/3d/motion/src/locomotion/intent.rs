//! What a body is asked to do.

use glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use serde::{Deserialize, Serialize};
use warpweft_ecs::Component;
use warpweft_options::options;

use crate::angles::rotation;

/// What a [`Body`](crate::Body) is asked to do. A player's controls, or a script, write it in
/// `When::Fixed`. A step uses up the four presses, and leaves the rest.
#[options]
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Intent {
    /// The stick: to the right and backwards, as seen along the yaw. Under half, the body walks. On a
    /// wall, forwards is up.
    pub movement: Vec2,
    /// Which way is forwards, in radians to the left of -z. A [`FollowCamera`](crate::FollowCamera) on
    /// the same entity sets it as each step starts.
    pub yaw: f32,
    /// Whether it walks, however far the stick is pushed.
    pub walking: bool,
    /// Whether sprint is held.
    pub sprinting: bool,
    /// A press of sprint.
    pub dash: bool,
    /// A press of jump, which also opens and shuts the glider.
    pub jump: bool,
    /// A press of attack, which in the air is a plunge.
    pub attack: bool,
    /// A press that lets go of a wall.
    pub drop: bool,
}

impl Intent {
    /// Sets the [`movement`](Self::movement) that goes along a direction in the world, whose y is ignored.
    pub fn steer(&mut self, direction: Vec3) {
        self.movement = (rotation(-self.yaw, 0.0) * direction).xz();
    }

    /// Where the movement leads in the world. It is level, and at most 1 long.
    pub fn direction(&self) -> Vec3 {
        let stick = self.stick();
        let direction = rotation(self.yaw, 0.0) * vec3(stick.x, 0.0, stick.y);
        if direction.is_finite() { direction } else { Vec3::ZERO }
    }

    pub(super) fn stick(&self) -> Vec2 {
        let counts = self.movement.is_finite() && self.movement.length() > 0.01;
        if counts { self.movement.clamp_length_max(1.0) } else { Vec2::ZERO }
    }

    /// A copy, after which the presses are gone.
    pub(super) fn take(&mut self) -> Self {
        let rest = Self { dash: false, jump: false, attack: false, drop: false, ..*self };
        std::mem::replace(self, rest)
    }
}
