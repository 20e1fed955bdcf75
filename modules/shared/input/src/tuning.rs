//! Dead zones and speeds, and the move and the look that come of them.

use std::f32::consts::PI;

use warpweft_options::options;
use warpweft_runtime::math::Vec2;

use crate::RawInput;
use crate::controls::finite;

/// Dead zones and speeds of turning. A number that is not finite counts as 0, and one that is out of
/// range as the nearest in it.
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    /// The share of a stick's or a trigger's travel that does nothing, up to 0.99. The rest is
    /// stretched to run from 0 to 1.
    #[default(0.25)]
    pub dead_zone: f32,
    /// The same, for the touch stick.
    #[default(0.28)]
    pub touch_dead_zone: f32,
    /// The logical pixels that a finger drags for a full move, from 1.
    #[default(60.0)]
    pub touch_radius: f32,
    /// The radians for each pixel that the locked mouse moves.
    #[default(0.002)]
    pub mouse_look: f32,
    /// The radians a second for a right stick that is pushed fully.
    #[default(2.5)]
    pub stick_look: f32,
    /// The radians for each logical pixel that a finger drags.
    #[default(0.005)]
    pub touch_look: f32,
    /// Whether looking up and down are swapped.
    pub inverted_look: bool,
}

impl Tuning {
    pub(crate) fn in_range(self) -> Self {
        let within = |value, min, max| finite(value).clamp(min, max);
        Self {
            dead_zone: within(self.dead_zone, 0.0, 0.99),
            touch_dead_zone: within(self.touch_dead_zone, 0.0, 0.99),
            touch_radius: within(self.touch_radius, 1.0, f32::MAX),
            mouse_look: within(self.mouse_look, -PI, PI),
            stick_look: within(self.stick_look, -1000.0, 1000.0),
            touch_look: within(self.touch_look, -PI, PI),
            ..self
        }
    }

    /// What is left of half an axis past the dead zone.
    pub(crate) fn strength(&self, value: f32) -> f32 {
        past(self.dead_zone, value)
    }

    /// The dead zone of a whole stick is round, so that it keeps the direction.
    pub(crate) fn stick(&self, stick: Vec2) -> Vec2 {
        stick.normalize_or_zero() * past(self.dead_zone, stick.length())
    }

    /// The radians a second that the right stick turns.
    pub(crate) fn turn_rate(&self, stick: Vec2) -> Vec2 {
        self.oriented(self.stick(stick) * self.stick_look)
    }

    /// The move of a stick that is centred where a finger came down.
    pub(crate) fn touch_move(&self, raw: &RawInput) -> Vec2 {
        raw.touch_stick().map_or(Vec2::ZERO, |finger| {
            let stick = (finger.position - finger.start) / (self.touch_radius * raw.pixel_ratio);
            stick.normalize_or_zero() * past(self.touch_dead_zone, stick.length())
        })
    }

    /// The radians that the mouse and fingers have turned in this frame.
    pub(crate) fn pointer_look(&self, raw: &RawInput) -> Vec2 {
        // Locking the pointer can report its leap to the centre as one move.
        let turns = raw.free_motions.iter().map(|&motion| motion * self.mouse_look);
        let mouse: Vec2 = turns.filter(|turn| turn.abs().max_element() <= PI).sum();
        self.oriented(mouse + raw.look_drag() / raw.pixel_ratio * self.touch_look)
    }

    fn oriented(&self, look: Vec2) -> Vec2 {
        if self.inverted_look { look.with_y(-look.y) } else { look }
    }
}

fn past(dead_zone: f32, value: f32) -> f32 {
    ((value - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0)
}
