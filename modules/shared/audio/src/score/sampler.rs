//! Recordings that stand for ranges of keys.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use warpweft_backend_api::dsp::{Ends, resample};

use super::Note;
use crate::Pcm;
use crate::error::{Checked, SHARE, check};
use crate::pcm::frames_in;

/// One recording of a [sampler](crate::Instrument::sampler).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Zone {
    recording: Pcm,
    pitch: u8,
    keys: [u8; 2],
    velocity: f32,
}

impl Zone {
    /// A recording of this pitch, which is also its one key. Its velocity is 1.
    pub fn new(recording: Pcm, pitch: u8) -> Self {
        Self { recording, pitch, keys: [pitch; 2], velocity: 1.0 }
    }

    /// Sets the keys that it is meant for.
    #[must_use]
    pub fn with_keys(self, keys: RangeInclusive<u8>) -> Self {
        Self { keys: keys.into_inner().into(), ..self }
    }

    /// Sets the velocity that it is meant for.
    #[must_use]
    pub fn with_velocity(self, velocity: f32) -> Self {
        Self { velocity, ..self }
    }

    pub(super) fn check(&self) -> Checked {
        check("pitch of a zone", self.pitch, 0..=127)?;
        check("highest key of a zone", self.keys[1], self.keys[0]..=u8::MAX)?;
        check("velocity of a zone", self.velocity, SHARE)
    }

    pub(super) fn tuned(&self, pitch: u8, rate: u32) -> Checked<Vec<[f32; 2]>> {
        let recording = self.recording.clone().folded();
        let stretch = ((f64::from(self.pitch) - f64::from(pitch)) / 12.0).exp2();
        let frames = frames_in(rate, 2, recording.seconds() * stretch)?;
        let channels = recording.channels() as usize;
        let samples = resample(recording.samples(), channels, frames, Ends::Silent);
        Ok(samples.chunks_exact(channels).map(|frame| [frame[0], frame[channels - 1]]).collect())
    }
}

/// The index of the zone that plays a note. Of those that are equally near, it is the earliest.
pub(super) fn nearest(zones: &[Zone], note: &Note) -> usize {
    let distance = |&index: &usize| {
        let Zone { keys: [low, high], velocity, .. } = zones[index];
        // The bits of floats that are not negative sort as they do.
        (
            note.pitch.abs_diff(note.pitch.clamp(low, high)),
            (velocity - note.velocity).abs().to_bits(),
        )
    };
    (0..zones.len()).min_by_key(distance).unwrap_or(0)
}
