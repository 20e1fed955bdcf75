//! A wave that is kept as its harmonics, so that no pitch aliases.

use std::f32::consts::TAU;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use warpweft_runtime::math;

use crate::error::{Checked, check, check_some};

const HARMONICS: usize = 128;
const POINTS: usize = 2048;

/// The sine's and the cosine's share of each harmonic.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Wavetable(Arc<[[f32; 2]]>);

impl Wavetable {
    pub(super) fn of_harmonics(strengths: &[f32]) -> Self {
        Self(strengths.iter().take(HARMONICS).map(|&strength| [strength, 0.0]).collect())
    }

    pub(super) fn of_cycle(cycle: &[f32]) -> Self {
        let length = cycle.len();
        let harmonic = |number: usize| {
            // The highest that a cycle can hold has no mirror image to share with.
            let scale = if 2 * number == length { 1.0 } else { 2.0 } / length as f32;
            cycle.iter().enumerate().fold([0.0; 2], |[sine, cosine], (at, sample)| {
                let (sin, cos) = turn(number * at, length);
                [sine + sample * sin * scale, cosine + sample * cos * scale]
            })
        };
        Self((1..=HARMONICS.min(length / 2)).map(harmonic).collect())
    }

    pub(super) fn check(&self) -> Checked {
        check_some("harmonics", &self.0)?;
        self.0
            .as_flattened()
            .iter()
            .try_for_each(|&it| check("strength of a harmonic", it, -16.0..=16.0))
    }

    pub(super) fn cycle(&self, pitch: u8, rate: u32) -> Cycle {
        let step = 440.0 * ((f64::from(pitch) - 69.0) / 12.0).exp2() / f64::from(rate);
        let turns = Vec::from_iter((0..POINTS).map(|at| turn(at, POINTS)));
        let mut points = vec![0.0; POINTS + 1];
        let heard = (1..).take_while(|&number| number as f64 * step < 0.5);
        for (number, [sine, cosine]) in heard.zip(&*self.0) {
            for (at, point) in points.iter_mut().enumerate() {
                let (sin, cos) = turns[number * at % POINTS];
                *point += sine * sin + cosine * cos;
            }
        }
        Cycle { points, step }
    }
}

/// The wave at one pitch.
pub(super) struct Cycle {
    points: Vec<f32>,
    /// Cycles a frame.
    step: f64,
}

impl Cycle {
    pub(super) fn at(&self, frame: usize) -> f32 {
        let place = frame as f64 * self.step * POINTS as f64;
        let (whole, index) = (place as u64, place as u64 as usize % POINTS);
        let (before, after) = (self.points[index], self.points[index + 1]);
        before + (after - before) * (place - whole as f64) as f32
    }
}

/// The sine and the cosine of some parts of a turn.
fn turn(parts: usize, of: usize) -> (f32, f32) {
    math::sin_cos(TAU * (parts % of) as f32 / of as f32)
}
