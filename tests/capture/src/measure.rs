//! Sine waves, and what can be told of one.

use std::f64::consts::TAU;

/// A sine wave with an amplitude of a half.
pub fn sine(hertz: f64, rate: u32, frames: usize) -> Vec<f32> {
    (0..frames).map(|at| (0.5 * (TAU * hertz * at as f64 / f64::from(rate)).sin()) as f32).collect()
}

/// The amplitude of a sine wave, by its energy.
pub fn level(samples: &[f32]) -> f32 {
    let energy: f64 = samples.iter().map(|&sample| f64::from(sample).powi(2)).sum();
    (2.0 * energy / samples.len() as f64).sqrt() as f32
}

/// The frequency of a sine wave, by its upward crossings of zero.
pub fn pitch(samples: &[f32], rate: u32) -> f64 {
    let rises = samples.array_windows().enumerate().filter(|(_, [a, b])| *a < 0.0 && *b >= 0.0);
    let times = Vec::from_iter(rises.map(|(at, [a, b])| at as f64 + f64::from(a / (a - b))));
    (times.len() - 1) as f64 / (times[times.len() - 1] - times[0]) * f64::from(rate)
}

/// The most by which a sample differs from what the two before it foretell for a sine wave. A click or
/// a gap shows at its own size.
pub(crate) fn largest_jump(samples: &[f32], hertz: f64, rate: u32) -> f32 {
    let turn = (2.0 * (TAU * hertz / f64::from(rate)).cos()) as f32;
    samples.array_windows().map(|[a, b, c]| (c - (turn * b - a)).abs()).fold(0.0, f32::max)
}
