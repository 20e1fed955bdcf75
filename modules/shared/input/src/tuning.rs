//! Dead zones and speeds, and the move and the look that come of them.

use std::f32::consts::PI;

use warpweft_runtime::math::Vec2;

use crate::RawInput;

/// Dead zones and speeds of turning. A number that is not finite counts as 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    dead_zone: f32,
    touch_dead_zone: f32,
    touch_radius: f32,
    mouse_look: f32,
    stick_look: f32,
    touch_look: f32,
    inverts_look: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            dead_zone: 0.25,
            touch_dead_zone: 0.28,
            touch_radius: 60.0,
            mouse_look: 0.002,
            stick_look: 2.5,
            touch_look: 0.005,
            inverts_look: false,
        }
    }
}

fn within(value: f32, least: f32, most: f32) -> f32 {
    if value.is_finite() { value } else { 0.0 }.clamp(least, most)
}

impl Tuning {
    /// Sets the share of a stick's or a trigger's travel that does nothing, up to 0.99. The rest is
    /// stretched to run from 0 to 1. The default is 0.25.
    #[must_use]
    pub fn with_dead_zone(self, share: f32) -> Self {
        Self { dead_zone: within(share, 0.0, 0.99), ..self }
    }

    /// Sets the same for the touch stick. The default is 0.28.
    #[must_use]
    pub fn with_touch_dead_zone(self, share: f32) -> Self {
        Self { touch_dead_zone: within(share, 0.0, 0.99), ..self }
    }

    /// Sets the logical pixels that a finger drags for a full move, from 1. The default is 60.
    #[must_use]
    pub fn with_touch_radius(self, pixels: f32) -> Self {
        Self { touch_radius: within(pixels, 1.0, f32::MAX), ..self }
    }

    /// Sets the radians for each pixel that the locked mouse moves. The default is 0.002.
    #[must_use]
    pub fn with_mouse_look(self, radians: f32) -> Self {
        Self { mouse_look: within(radians, -PI, PI), ..self }
    }

    /// Sets the radians a second for a right stick that is pushed fully. The default is 2.5.
    #[must_use]
    pub fn with_stick_look(self, radians: f32) -> Self {
        Self { stick_look: within(radians, -1000.0, 1000.0), ..self }
    }

    /// Sets the radians for each logical pixel that a finger drags. The default is 0.005.
    #[must_use]
    pub fn with_touch_look(self, radians: f32) -> Self {
        Self { touch_look: within(radians, -PI, PI), ..self }
    }

    /// Swaps looking up and down.
    #[must_use]
    pub fn with_inverted_look(self, inverts_look: bool) -> Self {
        Self { inverts_look, ..self }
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
        if self.inverts_look { look.with_y(-look.y) } else { look }
    }
}

fn past(dead_zone: f32, value: f32) -> f32 {
    ((value - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0)
}
