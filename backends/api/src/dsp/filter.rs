//! A filter whose cut-off can move while it runs.

use std::f32::consts::{PI, SQRT_2};

/// What a [`Filter`] lets through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Passband {
    /// What is below the cut-off.
    Low,
    /// What is around it.
    Middle,
    /// What is above it.
    High,
}

/// A two-pole state-variable filter for one channel. The low and high forms are flat, 3 dB down at the
/// cut-off, and fall by 12 dB an octave.
#[derive(Clone, Copy, Debug)]
pub struct Filter {
    passband: Passband,
    /// The gain of each integrator.
    gain: f32,
    charges: [f32; 2],
}

impl Filter {
    /// One at rest. `cut_off` is a share of the sample rate.
    pub fn new(passband: Passband, cut_off: f32) -> Self {
        let mut filter = Self { passband, gain: 0.0, charges: [0.0; 2] };
        filter.tune(cut_off);
        filter
    }

    /// Moves the cut-off, with no click. It is kept under half the sample rate.
    pub fn tune(&mut self, cut_off: f32) {
        self.gain = (PI * cut_off.clamp(0.0, 0.49)).tan();
    }

    /// Takes a sample, and gives the next one.
    #[inline]
    pub fn run(&mut self, sample: f32) -> f32 {
        let Self { gain, charges: [first, second], .. } = *self;
        // The offset keeps a dying signal out of the subnormal numbers, which are slow.
        let fed = sample + 1e-20 - (SQRT_2 + gain) * first - second;
        let high = fed / (1.0 + gain * (SQRT_2 + gain));
        let middle = first + gain * high;
        let low = second + gain * middle;
        self.charges = [middle + gain * high, low + gain * middle];
        match self.passband {
            Passband::Low => low,
            Passband::Middle => middle * SQRT_2,
            Passband::High => high,
        }
    }
}
