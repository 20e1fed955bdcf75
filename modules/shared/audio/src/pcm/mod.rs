//! Samples in memory.

mod decode;
mod riff;
mod shape;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use warpweft_backend_api::dsp::{Ends, resample};

pub(crate) use decode::Decode;
pub(crate) use shape::keep_under;

use crate::SoundError;
use crate::error::{Checked, SECONDS, check, check_some};

const RATES: RangeInclusive<u32> = 1..=3_072_000;
const CHANNELS: RangeInclusive<u32> = 1..=32;
const MOST_SAMPLES: usize = 1 << 27;

/// A whole sound, as interleaved samples where full scale is 1. It is the asset that a WAV, Ogg
/// Vorbis, FLAC or MP3 file loads as. A clone shares the samples.
///
/// It has at least one frame, and at most 20 minutes and 2^27 samples.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Pcm {
    rate: u32,
    channels: u32,
    samples: Arc<[f32]>,
}

#[derive(Deserialize)]
struct Unchecked {
    rate: u32,
    channels: u32,
    samples: Arc<[f32]>,
}

impl TryFrom<Unchecked> for Pcm {
    type Error = SoundError;

    fn try_from(Unchecked { rate, channels, samples }: Unchecked) -> Checked<Self> {
        Self::new(rate, channels, samples)
    }
}

impl Pcm {
    /// Takes samples that code has made. More than two channels are in the order of a WAV file.
    ///
    /// # Errors
    /// If they are none, too many, not whole frames or not finite.
    pub fn new(rate: u32, channels: u32, samples: impl Into<Arc<[f32]>>) -> Checked<Self> {
        let samples = samples.into();
        check_some("samples", &samples)?;
        check_size(rate, channels, samples.len() as f64 / f64::from(channels))?;
        if !samples.len().is_multiple_of(channels as usize) {
            return Err(SoundError::Ragged(samples.len()));
        }
        samples.iter().try_for_each(|&sample| check("value of a sample", sample, -1e12..=1e12))?;
        Ok(Self { rate, channels, samples })
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Samples a frame.
    pub fn channels(&self) -> u32 {
        self.channels
    }

    /// How many frames it has.
    pub fn frames(&self) -> usize {
        self.samples.len() / self.channels as usize
    }

    /// How long it lasts.
    pub fn seconds(&self) -> f64 {
        self.frames() as f64 / f64::from(self.rate)
    }

    /// The samples, frame by frame.
    pub fn samples(&self) -> &Arc<[f32]> {
        &self.samples
    }

    /// The size of the largest sample.
    pub fn peak(&self) -> f32 {
        peak(&self.samples)
    }

    /// The root of the mean square of the samples.
    pub fn rms(&self) -> f32 {
        rms(&self.samples)
    }

    /// The same sound at another rate. Its ends are taken to meet, so a loop stays seamless.
    ///
    /// # Errors
    /// If the rate is 0, or there would be too many samples.
    pub fn resampled(&self, rate: u32) -> Checked<Self> {
        self.resampled_with(rate, Ends::Joined)
    }

    pub(crate) fn resampled_with(&self, rate: u32, ends: Ends) -> Checked<Self> {
        if rate == self.rate {
            return Ok(self.clone());
        }
        let frames = frames_in(rate, self.channels, self.seconds())?;
        let samples = resample(&self.samples, self.channels as usize, frames, ends);
        Ok(Self { rate, channels: self.channels, samples: samples.into() })
    }
}

impl fmt::Debug for Pcm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut pcm = f.debug_struct("Pcm");
        pcm.field("rate", &self.rate).field("channels", &self.channels);
        pcm.field("frames", &self.frames()).finish_non_exhaustive()
    }
}

/// The frames of a sound that is about to be made, if they are within the limits.
pub(crate) fn frames_in(rate: u32, channels: u32, seconds: f64) -> Checked<usize> {
    let frames = (seconds * f64::from(rate)).round().max(1.0);
    check_size(rate, channels, frames)?;
    Ok(frames as usize)
}

fn check_size(rate: u32, channels: u32, frames: f64) -> Checked {
    check("sample rate", rate, RATES)?;
    check("number of channels", channels, CHANNELS)?;
    check("length in seconds", (frames / f64::from(rate)) as f32, SECONDS)?;
    check("number of samples", (frames * f64::from(channels)).trunc(), 0.0..=MOST_SAMPLES as f64)
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

pub(crate) fn rms(samples: &[f32]) -> f32 {
    let energy: f64 = samples.iter().map(|&sample| f64::from(sample).powi(2)).sum();
    (energy / samples.len() as f64).sqrt() as f32
}
