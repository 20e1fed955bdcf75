//! A sound with a pitch and a filter baked in.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use warpweft_backend_api::dsp::{Ends, Filter, Passband, resample};
use warpweft_backend_api::{PcmFormat, Play, SoundId, VoiceParams};

use crate::strands::{ROUND, Strands};
use crate::{BLOCK, RATE};

/// Pitches are rounded to quarters of a semitone.
const STEPS_AN_OCTAVE: f32 = 48.0;
/// Cut-offs are rounded to half octaves below this, which itself counts as no filter.
const OPEN: f32 = 18_000.0;
const LONGEST_EFFECT: f64 = 10.0;
/// A stereo sound that is longer than this is music, and is not worth a copy for each ear.
const LONGEST_PAIR: f64 = 30.0;
/// A loop may be stretched by this share, which is under two cents, to fill whole blocks.
const DETUNING: f64 = 0.001;
const MOST_FRAMES: f64 = (1 << 26) as f64;
/// The rates that Web Audio has every browser take.
const DECODED: RangeInclusive<u32> = 8000..=96_000;

#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) format: PcmFormat,
    pub(crate) samples: Arc<[f32]>,
}

impl Source {
    pub(crate) fn seconds(&self) -> f64 {
        self.samples.len() as f64 / f64::from(self.format.rate * self.format.channels)
    }

    /// Whether it is expected to loop, and is slow to bake.
    pub(crate) fn is_long(&self) -> bool {
        self.seconds() > LONGEST_EFFECT
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Variant {
    pub(crate) sound: SoundId,
    pub(crate) is_loop: bool,
    /// In tenths. With none there is a copy for each ear, so that any pan is two volumes.
    pub(crate) pan: Option<i8>,
    pitch: i16,
    muffling: u8,
}

impl Variant {
    pub(crate) fn new(sound: SoundId, source: &Source, play: &Play) -> Self {
        let VoiceParams { pan, pitch, low_pass, .. } = play.params;
        let is_music = source.format.channels == 2 && source.seconds() > LONGEST_PAIR;
        Self {
            sound,
            is_loop: play.looping,
            pan: is_music.then_some((pan * 10.0).round() as i8),
            pitch: (pitch.log2() * STEPS_AN_OCTAVE).round() as i16,
            muffling: low_pass.map_or(0, |hertz| ((OPEN / hertz).log2() * 2.0).round() as u8),
        }
    }

    fn speed(&self) -> f64 {
        (f64::from(self.pitch) / f64::from(STEPS_AN_OCTAVE)).exp2()
    }

    /// How unlike it another is, if that could stand in for it. A loop would be wrong for too long.
    pub(crate) fn distance(&self, other: &Self) -> Option<u16> {
        let is_kin = (self.sound, self.pan) == (other.sound, other.pan);
        let pitches = self.pitch.abs_diff(other.pitch);
        (is_kin && !self.is_loop && !other.is_loop && pitches <= 8)
            .then(|| pitches + 2 * u16::from(self.muffling.abs_diff(other.muffling)))
    }
}

/// A variant that is to be baked.
pub(crate) struct Dough(pub(crate) Variant, pub(crate) Source);

pub(crate) struct Baked {
    pub(crate) variant: Variant,
    /// A WAV file for each copy. There are none if it would be too long.
    pub(crate) files: Vec<Vec<u8>>,
    pub(crate) length: Duration,
    pub(crate) strands: Option<Strands>,
}

impl Dough {
    /// For quad-snd's own mixer.
    pub(crate) fn bake(self) -> Baked {
        let Self(variant, source) = &self;
        let Some(frames) = self.frames_at(RATE) else { return self.spoil() };
        let channels = source.format.channels as usize;
        let samples = match variant.is_loop {
            true => {
                let (laps, frames) = fit(frames);
                resample(&source.samples.repeat(laps), channels, frames, Ends::Joined)
            }
            false => resample(&source.samples, channels, frames.round() as usize, Ends::Silent),
        };
        let strands = Strands::new(samples.len() / channels);
        self.finish(samples, RATE, strands.filter(|_| variant.is_loop || source.is_long()))
    }

    /// For a browser, which resamples a file off the frame, loops any length and glides its volumes.
    /// The pitch is only the rate that the file claims, unless that is more or less than one must take.
    pub(crate) fn bake_lightly(self) -> Baked {
        let Self(variant, source) = &self;
        let wanted = (f64::from(source.format.rate) * variant.speed()).round() as u32;
        let rate = wanted.clamp(*DECODED.start(), *DECODED.end());
        let Some(frames) = self.frames_at(rate) else { return self.spoil() };
        let channels = source.format.channels as usize;
        let frames =
            if rate == wanted { source.samples.len() / channels } else { frames.round() as usize };
        let ends = if variant.is_loop { Ends::Joined } else { Ends::Silent };
        self.finish(resample(&source.samples, channels, frames, ends), rate, None)
    }

    /// Its length, unless that is too much to hold.
    fn frames_at(&self, rate: u32) -> Option<f64> {
        let seconds = self.1.seconds() / self.0.speed();
        if seconds * f64::from(RATE) > MOST_FRAMES {
            log::warn!("a sound of {seconds:.0} s is too long to play");
            return None;
        }
        Some((seconds * f64::from(rate)).max(1.0))
    }

    fn spoil(&self) -> Baked {
        Baked { variant: self.0, files: Vec::new(), length: Duration::ZERO, strands: None }
    }

    /// Filters samples that have their pitch, and writes the copies.
    fn finish(&self, mut samples: Vec<f32>, rate: u32, strands: Option<Strands>) -> Baked {
        let (variant, channels) = (self.0, self.1.format.channels as usize);
        if variant.muffling > 0 {
            let cut_off = OPEN * (-0.5 * f32::from(variant.muffling)).exp2() / rate as f32;
            muffle(&mut samples, channels, cut_off, variant.is_loop);
        }
        let ears = match variant.pan {
            Some(tenths) => &[VoiceParams::sides(f32::from(tenths) / 10.0)][..],
            None => &[[1.0, 0.0], [0.0, 1.0]],
        };
        let mut files = Vec::new();
        for strand in 0..if strands.is_some() { 2 } else { 1 } {
            let share = |frame| strands.map_or(1.0, |strands| strands.share(strand, frame));
            files.extend(ears.iter().map(|&sides| wav(&samples, channels, rate, sides, share)));
        }
        let length = Duration::from_secs((samples.len() / channels) as u64) / rate;
        Baked { variant, files, length, strands }
    }
}

/// The fewest laps of a loop that nearly fill whole blocks, enough for two strands, and those blocks' frames.
///
/// When a loop ends within a block, quad-snd mixes its start into the block's start, and leaves a gap.
fn fit(frames: f64) -> (usize, usize) {
    let fitted = |laps: usize| {
        let exact = laps as f64 * frames / BLOCK as f64;
        (exact.round() >= ROUND as f64 && (exact.round() / exact - 1.0).abs() <= DETUNING)
            .then(|| (laps, exact.round() as usize * BLOCK))
    };
    (1..).find_map(fitted).expect("any length over 500 blocks is near enough")
}

fn muffle(samples: &mut [f32], channels: usize, cut_off: f32, is_loop: bool) {
    for channel in 0..channels {
        let mut filter = Filter::new(Passband::Low, cut_off);
        if is_loop {
            // Its start follows its end.
            let end = samples.len().saturating_sub(RATE as usize * channels) + channel;
            samples[end..].iter().step_by(channels).for_each(|&sample| _ = filter.run(sample));
        }
        samples[channel..].iter_mut().step_by(channels).for_each(|it| *it = filter.run(*it));
    }
}

/// A stereo file of floats, which is how quad-snd takes samples.
fn wav(
    samples: &[f32],
    channels: usize,
    rate: u32,
    [left, right]: [f32; 2],
    share: impl Fn(usize) -> f32,
) -> Vec<u8> {
    let size = (samples.len() / channels * 8) as u32;
    let tag = |text: &[u8; 4]| u32::from_le_bytes(*text);
    let (floats_in_stereo, bytes_and_bits) = (3 | 2 << 16, 8 | 32 << 16);
    let format = [tag(b"fmt "), 16, floats_in_stereo, rate, rate * 8, bytes_and_bits];
    let header =
        [&[tag(b"RIFF"), 36 + size, tag(b"WAVE")][..], &format, &[tag(b"data"), size]].concat();
    let mut file = Vec::with_capacity(44 + size as usize);
    file.extend(header.into_iter().flat_map(u32::to_le_bytes));
    for (index, frame) in samples.chunks_exact(channels).enumerate() {
        let share = share(index);
        file.extend((frame[0] * left * share).to_le_bytes());
        file.extend((frame[channels - 1] * right * share).to_le_bytes());
    }
    file
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_of_any_length_is_fitted_to_whole_blocks_within_two_cents() {
        for frames in (0..400).map(|power| 1.04_f64.powi(power)) {
            let (laps, fitted) = fit(frames);
            let cents = 1200.0 * (fitted as f64 / (laps as f64 * frames)).log2();
            assert!(fitted.is_multiple_of(BLOCK) && cents.abs() < 2.0, "{frames}");
            assert!(laps == 1 || fitted <= 1000 * BLOCK, "{frames} takes {fitted}");
        }
    }
}
