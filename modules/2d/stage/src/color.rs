//! Colours.

use serde::{Deserialize, Serialize};
use warpweft_ecs::Inspect;
use warpweft_tween::Tweenable;

/// An sRGB colour with straight alpha, a byte a channel.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Inspect,
    Serialize,
    Deserialize,
    bytemuck::Pod,
    bytemuck::Zeroable,
)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity.
    pub a: u8,
}

impl Color {
    /// As a tint, it changes nothing.
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// It draws nothing.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);

    /// An opaque colour.
    #[inline]
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour with an opacity.
    #[inline]
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour, written as `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r, g, b)
    }

    /// The colour with its opacity multiplied by a share from 0 to 1. NaN counts as 0.
    #[inline]
    #[must_use]
    pub fn faded(self, opacity: f32) -> Self {
        Self { a: (f32::from(self.a) * opacity.clamp(0.0, 1.0) + 0.5) as u8, ..self }
    }

    /// The colour `share` of the way to `other`, channel by channel.
    #[inline]
    #[must_use]
    pub fn lerp(self, other: Self, share: f32) -> Self {
        let (from, to) = (<[u8; 4]>::from(self), <[u8; 4]>::from(other));
        let mix = |from: f32, to: f32| (from + (to - from) * share + 0.5) as u8;
        std::array::from_fn(|at| mix(from[at].into(), to[at].into())).into()
    }

    pub(crate) fn premultiplied(self) -> [f32; 4] {
        let [r, g, b, a] = <[u8; 4]>::from(self).map(|channel| f32::from(channel) / 255.0);
        [r * a, g * a, b * a, a]
    }
}

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

impl From<[u8; 4]> for Color {
    #[inline]
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl From<Color> for [u8; 4] {
    #[inline]
    fn from(Color { r, g, b, a }: Color) -> Self {
        [r, g, b, a]
    }
}

impl Tweenable for Color {
    fn to_numbers(&self) -> [f64; 4] {
        <[u8; 4]>::from(*self).to_numbers()
    }

    fn from_numbers(numbers: [f64; 4]) -> Self {
        <[u8; 4]>::from_numbers(numbers).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tweened_colour_rounds_and_an_overshoot_stops_at_its_limits() {
        let (from, to) = (Color::rgba(0, 100, 255, 0), Color::rgba(255, 100, 0, 51));
        assert_eq!(from.mix(&to, 0.25), Color::rgba(64, 100, 191, 13));
        assert_eq!(from.mix(&to, 2.0), Color::rgba(255, 100, 0, 102));
    }
}
