//! Wind that the CPU and a shader agree on.
//!
//! Its pattern is made of sines, since a hash would differ between GPUs. Each repeats within
//! [`PERIOD`], so that a shader's numbers stay small however far or late it is.

use std::f32::consts::PI;

use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};
use warpweft_ecs::Resource;
use warpweft_runtime::math::sin;

use crate::ClimateError;
use crate::error::{Checked, check};

/// In widths of a band.
const PERIOD: f64 = 16.0;
const FASTEST: f32 = 1e6;

/// The wind over the ground: `direction * (strength + gust) * (1 + turbulence * noise)`. Gusts are bands
/// that lie across it and travel with it, with lulls as wide between them.
///
/// Lengths are in metres, or in any unit that all of them share. The default blows along x at 2 a second,
/// with gusts of up to 3 more in bands 30 wide that travel at 7, and a turbulence of 0.35.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Wind {
    direction: Vec2,
    strength: f32,
    gust: f32,
    turbulence: f32,
    band_width: f32,
    band_speed: f32,
    /// In widths of a band, within the period.
    travelled: f64,
}

#[derive(Deserialize)]
struct Unchecked {
    direction: Vec2,
    strength: f32,
    gust: f32,
    turbulence: f32,
    band_width: f32,
    band_speed: f32,
    travelled: f64,
}

impl TryFrom<Unchecked> for Wind {
    type Error = ClimateError;

    fn try_from(stored: Unchecked) -> Checked<Self> {
        let Unchecked { direction, travelled, .. } = stored;
        // Normalising it again could change its last bit, and with it the world's checksum.
        check("length of the direction", direction.length(), 0.999..=1.001)?;
        check("place of the bands", travelled as f32, 0.0..=PERIOD as f32)?;
        let mut wind = Self { direction, travelled, ..Self::default() };
        wind.set_strength(stored.strength, stored.gust)?;
        wind.set_turbulence(stored.turbulence)?;
        wind.set_bands(stored.band_width, stored.band_speed)?;
        Ok(wind)
    }
}

impl Default for Wind {
    fn default() -> Self {
        Self {
            direction: Vec2::X,
            strength: 2.0,
            gust: 3.0,
            turbulence: 0.35,
            band_width: 30.0,
            band_speed: 7.0,
            travelled: 0.0,
        }
    }
}

impl Wind {
    /// GLSL that defines `vec2 wind_at(vec2 offset, vec4 flow, vec4 pattern)`. Its last two arguments are
    /// the [`uniforms`](Self::uniforms).
    pub const GLSL: &'static str = include_str!("wind.glsl");

    /// The way that it blows, with a length of 1.
    pub fn direction(&self) -> Vec2 {
        self.direction
    }

    /// Its speed in a lull, before turbulence.
    pub fn strength(&self) -> f32 {
        self.strength
    }

    /// The most that a gust adds to that.
    pub fn gust(&self) -> f32 {
        self.gust
    }

    /// Turns it. The bands swing about the origin, so far from there they sweep by quickly.
    ///
    /// # Errors
    /// If the direction has no length, or is not finite.
    pub fn set_direction(&mut self, direction: Vec2) -> Checked {
        check("length of the direction", direction.length(), 1e-6..=1e9)?;
        self.direction = direction.normalize();
        Ok(())
    }

    /// Sets its speed in a lull, and the most that a gust adds.
    ///
    /// # Errors
    /// If either is outside 0 to a million.
    pub fn set_strength(&mut self, strength: f32, gust: f32) -> Checked {
        check("wind's strength", strength, 0.0..=FASTEST)?;
        check("gust's strength", gust, 0.0..=FASTEST)?;
        (self.strength, self.gust) = (strength, gust);
        Ok(())
    }

    /// Sets the share by which noise changes its speed either way.
    ///
    /// # Errors
    /// If it is outside 0 to 1.
    pub fn set_turbulence(&mut self, turbulence: f32) -> Checked {
        check("turbulence", turbulence, 0.0..=1.0).map(|()| self.turbulence = turbulence)
    }

    /// Sets the width of a band, which scales the noise too, and how fast the bands travel.
    ///
    /// # Errors
    /// If the width is under a thousandth, or either is negative or over a million.
    pub fn set_bands(&mut self, width: f32, speed: f32) -> Checked {
        check("width of a band", width, 1e-3..=1e6)?;
        check("speed of a band", speed, 0.0..=FASTEST)?;
        (self.band_width, self.band_speed) = (width, speed);
        Ok(())
    }

    /// Moves the bands on. A time that is not finite adds nothing.
    pub fn advance(&mut self, seconds: f32) {
        let widths = f64::from(seconds) * f64::from(self.band_speed) / f64::from(self.band_width);
        self.travelled = wrap(self.travelled + if widths.is_finite() { widths } else { 0.0 });
    }

    /// Its velocity at a point, which in 3D is x and z. A point that is not finite counts as the origin.
    pub fn at(&self, point: impl Into<DVec2>) -> Vec2 {
        let [along, across] = self.phases(point.into()).map(|phase| phase * PI);
        let swell = 0.8 + 0.2 * sin(along * 0.375 + across * 0.625);
        let band = sin(along).max(0.0);
        let noise = 0.6 * sin(along * 4.625 + 2.0 * sin(across * 2.875))
            + 0.4 * sin(across * 7.375 + 2.0 * sin(along * 3.125));
        self.direction
            * (self.strength + self.gust * band * band * swell)
            * (1.0 + self.turbulence * noise)
    }

    /// The `flow` and the `pattern` for [`GLSL`](Self::GLSL), whose `offset` is then from `origin`. Keep
    /// that near the camera.
    pub fn uniforms(&self, origin: impl Into<DVec2>) -> [[f32; 4]; 2] {
        let [along, across] = self.phases(origin.into());
        [
            [self.direction.x, self.direction.y, self.strength, self.gust],
            [along, across, self.band_width.recip(), self.turbulence],
        ]
    }

    /// Where a point is in the pattern, in widths of a band.
    fn phases(&self, point: DVec2) -> [f32; 2] {
        let point =
            if point.is_finite() { point / f64::from(self.band_width) } else { DVec2::ZERO };
        let direction = self.direction.as_dvec2();
        [direction.dot(point) - self.travelled, direction.perp_dot(point)].map(|it| wrap(it) as f32)
    }
}

fn wrap(widths: f64) -> f64 {
    if widths.is_finite() { widths.rem_euclid(PERIOD) } else { 0.0 }
}
