//! The tones of one colour.

use std::ops::Deref;

use serde::{Deserialize, Serialize};
use warpweft_options::options;
use warpweft_runtime::math::{clamp, saturate};
use warpweft_stage::Color;

/// Five tones, darkest first: deep shadow, shadow, the colour itself, light and highlight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ramp(pub [Color; 5]);

impl Ramp {
    /// The tones about a colour, by the default [`Shading`].
    pub fn of(color: Color) -> Self {
        Self(Shading::default().tones(color))
    }

    /// Tones that are picked by hand, each as `0xRRGGBB`.
    pub const fn hex([a, b, c, d, e]: [u32; 5]) -> Self {
        Self([Color::hex(a), Color::hex(b), Color::hex(c), Color::hex(d), Color::hex(e)])
    }
}

impl Deref for Ramp {
    type Target = [Color];

    fn deref(&self) -> &[Color] {
        &self.0
    }
}

/// How tones are made from one colour: shadows turn cool and grow richer, and lights turn warm and pale.
#[options]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shading {
    /// The hue that shadows turn toward, from 0 to 360 degrees. The default is 250, a blue violet.
    #[default(250.0)]
    pub cool: f32,
    /// The hue that lights turn toward. The default is 55, a yellow.
    #[default(55.0)]
    pub warm: f32,
    /// The most degrees by which each tone turns from the last, up to 180.
    #[default(12.0)]
    pub turn: f32,
    /// The share of its brightness that each shadow loses, from 0 to 1.
    #[default(0.28)]
    pub contrast: f32,
}

impl Shading {
    /// Any number of tones, darkest first, with the colour itself at `N / 2`.
    pub fn tones<const N: usize>(&self, color: Color) -> [Color; N] {
        std::array::from_fn(|tone| self.tone(color, tone as i32 - N as i32 / 2))
    }

    /// The colour so many tones lighter, or below 0 darker.
    pub(super) fn tone(&self, color: Color, steps: i32) -> Color {
        let goal = clamp(if steps < 0 { self.cool } else { self.warm }, 0.0, 360.0);
        let (turn, contrast) = (clamp(self.turn, 0.0, 180.0), saturate(self.contrast));
        let mut tone = Hsv::of(color);
        // A grey has no hue to keep, and takes a little of the light's.
        let is_grey = tone.saturation < 0.06;
        for _ in 0..steps.unsigned_abs() {
            let away = (goal - tone.hue + 180.0).rem_euclid(360.0) - 180.0;
            tone.hue += if is_grey { away } else { away.clamp(-turn, turn) };
            if steps < 0 {
                tone.value *= 1.0 - contrast;
                tone.saturation += (1.0 - tone.saturation) * contrast * 0.45;
            } else {
                tone.value += (1.0 - tone.value) * saturate(contrast * 1.7);
                let paler = tone.saturation * (1.0 - contrast * 0.9);
                tone.saturation = if is_grey { tone.saturation + 0.04 } else { paler };
            }
        }
        tone.to_color(color.a)
    }
}

struct Hsv {
    /// In degrees.
    hue: f32,
    saturation: f32,
    value: f32,
}

impl Hsv {
    fn of(color: Color) -> Self {
        let [r, g, b] = [color.r, color.g, color.b].map(|channel| f32::from(channel) / 255.0);
        let value = r.max(g).max(b);
        let chroma = value - r.min(g).min(b);
        let sixths = match value {
            _ if chroma == 0.0 => 0.0,
            _ if value == r => (g - b) / chroma,
            _ if value == g => (b - r) / chroma + 2.0,
            _ => (r - g) / chroma + 4.0,
        };
        Self { hue: sixths * 60.0, saturation: saturate(chroma / value), value }
    }

    fn to_color(&self, alpha: u8) -> Color {
        let [r, g, b] = [5.0, 3.0, 1.0].map(|offset: f32| {
            let sixths = (offset + self.hue / 60.0).rem_euclid(6.0);
            let lost = self.saturation * saturate(sixths.min(4.0 - sixths));
            (self.value * (1.0 - lost) * 255.0).round() as u8
        });
        Color::rgba(r, g, b, alpha)
    }
}
