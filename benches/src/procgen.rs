//! The `procgen/` suite: filling a square with four octaves of 2D simplex noise.
//!
//! Two libraries' noise cannot agree, so the checksum is the amount of work: how many values a run
//! has set. The `noise` crate works in `f64`, a point at a time, and has no other way.

use noise::{Fbm, MultiFractal, NoiseFn};
use warpweft_procgen::{Noise, Octaves, Simplex, glam::vec2};

use crate::harness::{Contender, Metric, OURS, Workload};

const NOISE: &str = "noise";
const OCTAVES: u8 = 4;
const SAMPLES_A_FEATURE: f32 = 32.0;

/// The workloads of this suite. A size is the side of the square.
pub fn workloads() -> Vec<Workload> {
    vec![Workload {
        name: "procgen/simplex_fill",
        metric: Metric::Time,
        size: 256,
        other_size: 32,
        tiny_size: 9,
        unit: "value",
        units: |side| side * side,
        threads: 1,
        settling_runs: 1,
        baseline: NOISE,
        against: &[NOISE],
        libraries: vec![OURS, NOISE],
        contender: Box::new(|library, side| match library {
            OURS => Some(ours(side)),
            NOISE => Some(theirs(side)),
            _ => None,
        }),
    }]
}

fn ours(side: usize) -> Contender {
    let noise = Octaves::new(Simplex::new(1), OCTAVES);
    contender(side, move |values| {
        noise.fill_grid(values, side, |x, y| vec2(x as f32, y as f32) / SAMPLES_A_FEATURE);
    })
}

fn theirs(side: usize) -> Contender {
    let noise = Fbm::<noise::Simplex>::new(1).set_octaves(OCTAVES.into()).set_lacunarity(2.0);
    let scaled = |at: usize| at as f64 / f64::from(SAMPLES_A_FEATURE);
    contender(side, move |values| {
        for (y, row) in values.chunks_mut(side).enumerate() {
            for (x, value) in row.iter_mut().enumerate() {
                *value = noise.get([scaled(x), scaled(y)]) as f32;
            }
        }
    })
}

fn contender(side: usize, fill: impl Fn(&mut [f32]) + 'static) -> Contender {
    Contender::prepared(
        vec![0.0; side * side],
        |values| values.fill(f32::NAN),
        move |values| fill(values),
        |values| values.iter().filter(|value| value.is_finite()).count() as u64,
    )
}
