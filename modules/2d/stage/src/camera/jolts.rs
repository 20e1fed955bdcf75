//! Shakes and flashes, which start strong and fade.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, vec2};
use warpweft_options::options;
use warpweft_runtime::math;

use crate::Color;

/// A shake that is renewed within this many seconds goes on swinging, and does not kick again.
const RUMBLE: f32 = 0.06;

/// A shake of the camera, which fades evenly. There is none under reduced motion or effects.
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shake {
    /// How far it reaches at first, in the world's pixels.
    pub strength: f32,
    /// How long it lasts.
    pub seconds: f32,
    /// With one, it kicks that way and swings back and forth. Without, it goes anywhere.
    pub direction: Option<Vec2>,
    /// How many times a second it turns; 30 by default.
    pub frequency: f32,
    /// Chooses the path of a shake with no direction.
    pub seed: u32,
    /// Whether it goes on while game time is paused or slowed.
    pub real_time: bool,
}

impl Shake {
    /// A shake in all directions, in game time.
    pub fn new(strength: f32, seconds: f32) -> Self {
        Self { strength, seconds, direction: None, frequency: 30.0, seed: 0, real_time: false }
    }
}

/// A colour over the world and under the screen layer, which fades evenly. There is none under
/// reduced effects.
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flash {
    /// The colour at first.
    pub color: Color,
    /// How long it lasts.
    pub seconds: f32,
    /// Whether it goes on while game time is paused or slowed.
    pub real_time: bool,
}

impl Flash {
    /// A flash in game time.
    pub fn new(color: Color, seconds: f32) -> Self {
        Self { color, seconds, real_time: false }
    }
}

/// What is under way, each with its age in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Jolts {
    shake: Option<(Shake, f32)>,
    pub(super) flash: Option<(Flash, f32)>,
    /// Turns so far, so that a shake that is renewed in every frame still moves on.
    phase: f64,
    /// The phase at the latest kick.
    kicked: f64,
}

impl Jolts {
    pub(super) fn shake(&mut self, shake: Shake) {
        let numbers = [shake.strength, shake.seconds, shake.frequency];
        let is_usable = numbers.iter().all(|number| number.is_finite() && *number > 0.0);
        if is_usable && shake.strength >= self.strength() {
            let goes_on =
                |(last, age): (Shake, f32)| last.direction == shake.direction && age < RUMBLE;
            if !self.shake.is_some_and(goes_on) {
                self.kicked = self.phase;
            }
            self.shake = Some((shake, 0.0));
        }
    }

    pub(super) fn stop_shake(&mut self) {
        self.shake = None;
    }

    pub(super) fn advance(&mut self, game: f32, real: f32) {
        let pick = |real_time| if real_time { real } else { game }.max(0.0);
        if let Some((shake, age)) = &mut self.shake {
            *age += pick(shake.real_time);
            self.phase += f64::from(pick(shake.real_time)) * f64::from(shake.frequency.min(1e3));
        }
        if let Some((flash, age)) = &mut self.flash {
            *age += pick(flash.real_time);
        }
        self.shake = self.shake.filter(|(shake, age)| *age < shake.seconds);
        self.flash = self.flash.filter(|(flash, age)| *age < flash.seconds);
    }

    fn strength(&self) -> f32 {
        self.shake.map_or(0.0, |(shake, age)| shake.strength * (1.0 - age / shake.seconds))
    }

    pub(super) fn offset(&self) -> Vec2 {
        let Some((shake, _)) = self.shake else { return Vec2::ZERO };
        let reach = match shake.direction.and_then(Vec2::try_normalize) {
            // The kick holds for a whole turn, so that the next frame shows it, and frames that come a
            // turn apart fall on the ends of the swing and not on its middle.
            Some(along) => {
                let turns = (self.phase - self.kicked - 1.0).max(0.0);
                along * math::cos((turns % 2.0) as f32 * PI)
            }
            None => {
                let (turn, share) = (self.phase as u64, self.phase.fract() as f32);
                let [from, to] = [0, 1].map(|next| point(shake.seed, turn.wrapping_add(next)));
                from.lerp(to, share * share * (3.0 - 2.0 * share))
            }
        };
        if reach.is_finite() { reach * self.strength() } else { Vec2::ZERO }
    }

    pub(super) fn color(&self) -> Option<Color> {
        self.flash.map(|(flash, age)| flash.color.faded(1.0 - age / flash.seconds))
    }
}

/// A point on the unit circle, by one round of SplitMix64.
fn point(seed: u32, turn: u64) -> Vec2 {
    let mut bits =
        (turn ^ (u64::from(seed) << 32)).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    let (sin, cos) = math::sin_cos((bits >> 48) as f32 / 65_536.0 * TAU);
    vec2(cos, sin)
}
