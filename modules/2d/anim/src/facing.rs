//! Which way a figure looks.

use serde::{Deserialize, Serialize};
use warpweft_ecs::{Component, Inspect};

/// Which way an entity looks. Art and poses look to the right, and are mirrored for the left.
///
/// It is part of the simulation, so a fixed system can set it in a scene that rolls back.
#[derive(
    Component, Clone, Copy, Debug, Default, PartialEq, Eq, Inspect, Serialize, Deserialize,
)]
pub enum Facing {
    /// As drawn.
    #[default]
    Right,
    /// Mirrored about the entity's origin.
    Left,
}

impl Facing {
    /// 1 for the right, and -1 for the left.
    pub fn sign(self) -> f32 {
        if self == Self::Left { -1.0 } else { 1.0 }
    }

    /// Looks the way that `x` points. Zero changes nothing.
    pub fn turn_to(&mut self, x: f32) {
        if x * self.sign() < 0.0 {
            *self = if x < 0.0 { Self::Left } else { Self::Right };
        }
    }
}
