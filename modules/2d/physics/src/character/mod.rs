//! A body that walks.

mod mover;
mod walk;

use serde::{Deserialize, Serialize};
use warpweft_ecs::Component;

pub(crate) use self::mover::Outfit;
use crate::error::{Checked, DISTANCE, SLOPE, STRENGTH, check};
use crate::settings::USUAL_SLOPE;
use crate::{Body, Surface};

/// Moves a kinematic body as a game's hero moves: exactly as told, until something is in the way.
///
/// The game sets its [`Velocity`](crate::Velocity). Each step adds gravity, moves it, and takes out
/// what a floor, a wall or a ceiling has stopped. With no gravity in the world it is seen from above,
/// and slides along whatever it meets.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(requires(Body = Body::KINEMATIC))]
pub struct Character {
    /// The steepest slope that it can stand on, in radians. The default is 50 degrees.
    pub max_slope: f32,
    /// The highest ledge that it walks onto with no jump; 4 pixels by default.
    pub step_height: f32,
    /// The deepest drop that it walks down without leaving the ground; 4 pixels by default. Unless
    /// this is 0, it also stays on any slope that it can stand on.
    pub snap: f32,
    /// The most force with which it pushes dynamic bodies. The default of 500,000 moves a box of
    /// about 32 pixels square.
    pub strength: f32,
    is_dropping: bool,
    ground: Option<Surface>,
    wall: Option<Surface>,
    ceiling: Option<Surface>,
}

impl Default for Character {
    fn default() -> Self {
        Self {
            max_slope: USUAL_SLOPE,
            step_height: 4.0,
            snap: 4.0,
            strength: 500_000.0,
            is_dropping: false,
            ground: None,
            wall: None,
            ceiling: None,
        }
    }
}

impl Character {
    /// Sets the steepest slope that it can stand on.
    pub const fn with_max_slope(self, max_slope: f32) -> Self {
        Self { max_slope, ..self }
    }

    /// Sets the highest ledge that it walks onto.
    pub const fn with_step_height(self, step_height: f32) -> Self {
        Self { step_height, ..self }
    }

    /// Sets the deepest drop that it walks down.
    pub const fn with_snap(self, snap: f32) -> Self {
        Self { snap, ..self }
    }

    /// Sets the most force with which it pushes.
    pub const fn with_strength(self, strength: f32) -> Self {
        Self { strength, ..self }
    }

    /// What it stood on as the last step ended.
    pub const fn ground(&self) -> Option<Surface> {
        self.ground
    }

    /// What it ran into or slid down in the last step.
    pub const fn wall(&self) -> Option<Surface> {
        self.wall
    }

    /// What ended its rise in the last step.
    pub const fn ceiling(&self) -> Option<Surface> {
        self.ceiling
    }

    /// Has it pass through one-way platforms in the next step, and so fall from one that it is on.
    pub const fn drop_through(&mut self) {
        self.is_dropping = true;
    }

    pub(crate) fn check(&self) -> Checked {
        check("steepest slope", self.max_slope, SLOPE)?;
        check("step height", self.step_height, DISTANCE)?;
        check("snap", self.snap, DISTANCE)?;
        check("strength", self.strength, STRENGTH)
    }
}
