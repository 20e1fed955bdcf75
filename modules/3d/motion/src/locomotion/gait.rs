//! A body's states, and the rule that leads from one to the next.

use serde::{Deserialize, Serialize};
use warpweft_ecs::Inspect;
use warpweft_options::options;

use crate::{BodyTuning, Intent};

/// A mantle that has not reached the top by now never will.
const LONGEST_MANTLE: f32 = 1.0;

/// What a [`Body`](crate::Body) is doing.
#[derive(Inspect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Gait {
    /// Standing.
    #[default]
    Idle,
    /// Going slowly.
    Walk,
    /// Going at its usual pace.
    Run,
    /// A short burst.
    Dash,
    /// Going fast, after a dash.
    Sprint,
    /// Rising from a jump.
    Jump,
    /// Dropping, or sliding down what is too steep.
    Fall,
    /// Sailing down.
    Glide,
    /// Diving straight down.
    Plunge,
    /// Holding a wall.
    Climb,
    /// Leaping along a wall.
    ClimbJump,
    /// Stepping from a wall onto its top.
    Mantle,
    /// Afloat.
    Swim,
    /// Swimming fast.
    SwimDash,
    /// Sinking, with no stamina.
    Drown,
}

/// What a body felt at the end of a step.
#[options]
#[derive(Inspect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    /// It stands on something.
    pub grounded: bool,
    /// It pushes into a wall, or holds one.
    pub at_wall: bool,
    /// The top of the wall that it climbs is within reach.
    pub at_top: bool,
    /// In a jump or a fall, the metres of air under it, up to the height for a glide.
    pub clearance: f32,
    /// How far its feet are under water.
    pub depth: f32,
}

impl Gait {
    /// Whether it is idle, a walk, a run, a dash or a sprint.
    pub fn is_on_foot(self) -> bool {
        matches!(self, Self::Idle | Self::Walk | Self::Run | Self::Dash | Self::Sprint)
    }

    /// Whether it is a jump, a fall, a glide or a plunge.
    pub fn is_in_air(self) -> bool {
        matches!(self, Self::Jump | Self::Fall | Self::Glide | Self::Plunge)
    }

    /// Whether it is a climb, a climb-jump or a mantle.
    pub fn is_on_wall(self) -> bool {
        matches!(self, Self::Climb | Self::ClimbJump | Self::Mantle)
    }

    /// Whether it is a swim, a swim-dash or drowning.
    pub fn is_in_water(self) -> bool {
        matches!(self, Self::Swim | Self::SwimDash | Self::Drown)
    }

    /// What follows `time` seconds of this gait. The first rule that fits decides.
    #[must_use]
    pub fn next(
        self,
        time: f32,
        intent: &Intent,
        stamina: f32,
        contact: &Contact,
        tuning: &BodyTuning,
    ) -> Self {
        use Gait::*;
        let Contact { grounded, at_wall, at_top, clearance, depth } = *contact;
        let is_fresh = stamina > 0.0;
        let affords = |gait: Self| stamina > tuning.cost(gait).entry;
        let grabs = at_wall && affords(Climb);
        let push = intent.stick().length();
        let hurries = intent.sprinting && push > 0.0;
        let pace = match push {
            0.0 => Idle,
            _ if push < 0.5 || intent.walking => Walk,
            _ => Run,
        };
        let is_deep = depth >= tuning.swim_depth;

        match self {
            Drown if time < tuning.drown_time => Drown,
            Drown => Idle,
            Swim | SwimDash if !is_deep && grounded => pace,
            Swim | SwimDash if !is_deep => Fall,
            Swim | SwimDash if !is_fresh => Drown,
            Swim | SwimDash if hurries && (self == SwimDash || affords(SwimDash)) => SwimDash,
            Swim | SwimDash => Swim,
            _ if is_deep => Swim,

            Mantle if grounded => pace,
            Mantle if at_wall && time < LONGEST_MANTLE => Mantle,
            Mantle => Fall,
            Climb | ClimbJump if at_top => Mantle,
            Climb | ClimbJump if grounded => pace,
            Climb | ClimbJump if !at_wall => Fall,
            ClimbJump if time < tuning.climb_jump_time => ClimbJump,
            Climb | ClimbJump if intent.drop || !is_fresh => Fall,
            Climb if intent.jump && affords(ClimbJump) => ClimbJump,
            Climb | ClimbJump => Climb,

            // A press in the very step of a landing is not lost.
            Fall if grounded && intent.jump => Jump,
            Jump | Fall | Glide | Plunge if grounded => pace,
            Plunge => Plunge,
            Jump | Fall | Glide if intent.attack => Plunge,
            Jump | Fall | Glide if grabs => Climb,
            Glide if intent.jump || intent.drop || !is_fresh => Fall,
            Glide => Glide,
            Jump | Fall if intent.jump && clearance >= tuning.glide_height && affords(Glide) => {
                Glide
            }
            Jump if time < tuning.jump_speed() / tuning.gravity => Jump,
            Jump | Fall => Fall,

            _ if intent.jump => Jump,
            _ if !grounded => Fall,
            _ if grabs => Climb,
            Dash if time < tuning.dash_time => Dash,
            Dash | Sprint if hurries && is_fresh => Sprint,
            Idle | Walk | Run if intent.dash && affords(Dash) => Dash,
            Idle | Walk | Run | Dash | Sprint => pace,
        }
    }
}
