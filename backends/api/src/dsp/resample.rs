//! Stretching a whole sound to a number of frames, through a windowed sinc.
//!
//! A loop must come out with an exact length and no seam, which streaming resamplers do not offer.

use std::f64::consts::PI;

/// The kernel's width, in frames of the slower of the two rates.
const WIDTH: f64 = 64.0;
/// Where the kernel is 6 dB down, as a share of that rate. It has shut by a half.
const CUT_OFF: f64 = 0.455;
/// The shape of the Kaiser window, which puts the stop band 90 dB down.
const BETA: f64 = 9.0;
/// The kernel is tabulated at this many offsets within a frame of that rate.
const PHASES: f64 = 256.0;
const LANES: usize = 8;

/// What lies beyond the ends of a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ends {
    /// Silence.
    Silent,
    /// Its other end, so that a loop has no seam.
    Joined,
}

/// Stretches interleaved samples to `frames` frames. That changes their rate, or at one rate their
/// pitch. It is flat to 0.41 of the slower rate, and removes what that rate cannot hold.
///
/// # Panics
/// If there are no channels.
pub fn resample(samples: &[f32], channels: usize, frames: usize, ends: Ends) -> Vec<f32> {
    let length = samples.len() / channels;
    if length == frames {
        return samples[..length * channels].to_vec();
    }
    let mut stretched = vec![0.0; frames * channels];
    if length == 0 || frames == 0 {
        return stretched;
    }
    let step = length as f64 / frames as f64;
    let kernel = Kernel::new(step.max(1.0));
    let mut padded = Vec::with_capacity(length + kernel.taps);
    for channel in 0..channels {
        let beyond = |frame: isize| match ends {
            Ends::Silent => 0.0,
            Ends::Joined => {
                samples[frame.rem_euclid(length as isize) as usize * channels + channel]
            }
        };
        let half = kernel.taps as isize / 2;
        padded.clear();
        padded.extend((1 - half..0).map(beyond));
        padded.extend(samples.chunks_exact(channels).map(|frame| frame[channel]));
        padded.extend((0..half).map(beyond));
        for (index, frame) in stretched.chunks_exact_mut(channels).enumerate() {
            let place = index as f64 * step;
            let whole = place as usize;
            frame[channel] = kernel.apply(&padded[whole..], place - whole as f64);
        }
    }
    stretched
}

struct Kernel {
    taps: usize,
    phases: usize,
    /// A row of taps for each phase, and one more for the next frame.
    weights: Vec<f32>,
}

impl Kernel {
    /// `stretch` is the frames of input in one of the slower rate.
    fn new(stretch: f64) -> Self {
        let taps = ((WIDTH * stretch).ceil() as usize).next_multiple_of(LANES);
        let phases = (PHASES / stretch).ceil() as usize;
        let scale = 2.0 * CUT_OFF / stretch / bessel(BETA);
        let weight = |index: usize| {
            let phase = (index / taps) as f64 / phases as f64;
            let time = ((index % taps + 1) as f64 - (taps / 2) as f64 - phase) / stretch;
            let (angle, inside) = (2.0 * PI * CUT_OFF * time, 1.0 - (2.0 * time / WIDTH).powi(2));
            let sinc = if angle == 0.0 { 1.0 } else { angle.sin() / angle };
            if inside > 0.0 { (scale * sinc * bessel(BETA * inside.sqrt())) as f32 } else { 0.0 }
        };
        Self { taps, phases, weights: (0..taps * (phases + 1)).map(weight).collect() }
    }

    /// The value that is `offset` of a frame past the middle of the taps.
    fn apply(&self, samples: &[f32], offset: f64) -> f32 {
        let phase = offset * self.phases as f64;
        let row = (phase as usize).min(self.phases - 1);
        let (before, after) = self.weights[row * self.taps..][..2 * self.taps].split_at(self.taps);
        let (before, after) = (dot(before, samples), dot(after, samples));
        before + (after - before) * (phase - row as f64) as f32
    }
}

/// Separate sums let the compiler use vectors.
fn dot(weights: &[f32], samples: &[f32]) -> f32 {
    let mut sums = [0.0; LANES];
    for (weights, samples) in
        weights.as_chunks::<LANES>().0.iter().zip(samples.as_chunks::<LANES>().0)
    {
        for lane in 0..LANES {
            sums[lane] += weights[lane] * samples[lane];
        }
    }
    sums.iter().sum()
}

/// The modified Bessel function of order zero, up to [`BETA`].
fn bessel(value: f64) -> f64 {
    (1..=20).rev().fold(1.0, |sum, term| 1.0 + sum * (value / f64::from(2 * term)).powi(2))
}
