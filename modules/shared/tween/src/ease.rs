use std::f32::consts::{FRAC_PI_2, TAU};

use serde::{Deserialize, Serialize};
use warpweft_ecs::Inspect;
use warpweft_runtime::math::{cos, powf};

/// How a change is spread over its time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Inspect, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ease {
    /// Evenly.
    #[default]
    Linear,
    /// With a curve at the start.
    In(Curve),
    /// With a curve at the end.
    Out(Curve),
    /// With a curve at each end.
    InOut(Curve),
}

/// The shape of an [`Ease`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Inspect, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Curve {
    /// A quarter of a wave: the gentlest.
    Sine,
    /// The second power.
    Quad,
    /// The third power.
    Cubic,
    /// The fourth power.
    Quart,
    /// The fifth power.
    Quint,
    /// Doubling ten times.
    Expo,
    /// A quarter of a circle.
    Circ,
    /// Overshooting by a tenth.
    Back,
    /// Swinging like a spring.
    Elastic,
    /// Bouncing like a ball.
    Bounce,
}

impl Ease {
    /// The share of the change that is made after a share of the time. It is exactly 0 up to the
    /// start, and exactly 1 from the end.
    pub fn at(self, time: f32) -> f32 {
        match self {
            _ if time >= 1.0 => 1.0,
            _ if time <= 0.0 || time.is_nan() => 0.0,
            Self::Linear => time,
            Self::In(curve) => curve.at(time),
            Self::Out(curve) => 1.0 - curve.at(1.0 - time),
            Self::InOut(curve) if time < 0.5 => curve.at(2.0 * time) / 2.0,
            Self::InOut(curve) => 1.0 - curve.at(2.0 - 2.0 * time) / 2.0,
        }
    }
}

impl Curve {
    /// The form that is slow at the start.
    fn at(self, t: f32) -> f32 {
        /// With this pull, the furthest point is a tenth of the way back.
        const PULL: f32 = 1.70158;
        match self {
            Self::Sine => 1.0 - cos(t * FRAC_PI_2),
            Self::Quad => t * t,
            Self::Cubic => t * t * t,
            Self::Quart => t * t * t * t,
            Self::Quint => t * t * t * t * t,
            Self::Expo => (powf(2.0, 10.0 * t) - 1.0) / 1023.0,
            Self::Circ => 1.0 - (1.0 - t * t).sqrt(),
            Self::Back => t * t * (t + PULL * (t - 1.0)),
            Self::Elastic => Self::Expo.at(t) * cos((1.0 - t) * TAU / 0.3),
            Self::Bounce => height_of_ball(1.0 - t),
        }
    }
}

/// A ball is dropped from a height of 1, and bounces three times, each half as long as the last.
fn height_of_ball(time: f32) -> f32 {
    // In units of the first fall: when each arc is at its top, and how long it takes to land.
    const ARCS: [(f32, f32); 4] = [(0.0, 1.0), (1.5, 0.5), (2.25, 0.25), (2.625, 0.125)];
    let heights = ARCS.map(|(top, fall)| fall * fall - (time * 2.75 - top) * (time * 2.75 - top));
    heights.into_iter().fold(0.0, f32::max)
}
