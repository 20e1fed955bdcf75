//! How a voice sounds and starts.

use std::time::Duration;

use super::{AudioError, BusId};

/// How a voice sounds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct VoiceParams {
    /// A factor on the amplitude, from 0 to 16. The default is 1.
    pub gain: f32,
    /// From -1, left, to 1, right. See [`sides`](Self::sides).
    pub pan: f32,
    /// A factor on the speed, from 1/16 to 16. The default is 1.
    pub pitch: f32,
    /// The cut-off of a low-pass filter, from 10 to 192,000 Hz.
    pub low_pass: Option<f32>,
}

impl Default for VoiceParams {
    fn default() -> Self {
        Self { gain: 1.0, pan: 0.0, pitch: 1.0, low_pass: None }
    }
}

impl VoiceParams {
    /// Sets [`gain`](Self::gain).
    pub fn with_gain(self, gain: f32) -> Self {
        Self { gain, ..self }
    }

    /// Sets [`pan`](Self::pan).
    pub fn with_pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }

    /// Sets [`pitch`](Self::pitch).
    pub fn with_pitch(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }

    /// Sets [`low_pass`](Self::low_pass).
    pub fn with_low_pass(self, hertz: f32) -> Self {
        Self { low_pass: Some(hertz), ..self }
    }

    /// The factors on the left and the right channel for a pan. Their powers are as `1 - pan` to
    /// `1 + pan`, and the nearer side stays at 1, so a pan never makes a sound clip.
    #[inline]
    pub fn sides(pan: f32) -> [f32; 2] {
        let far = ((1.0 - pan.abs()).max(0.0) / (1.0 + pan.abs())).sqrt();
        if pan < 0.0 { [1.0, far] } else { [far, 1.0] }
    }

    pub(super) fn check(&self) -> Result<(), AudioError> {
        check_gain(self.gain)?;
        within("pan", self.pan, -1.0, 1.0)?;
        within("pitch", self.pitch, 1.0 / 16.0, 16.0)?;
        self.low_pass.map_or(Ok(()), |hertz| within("low-pass cut-off", hertz, 10.0, 192_000.0))
    }
}

pub(super) fn check_gain(gain: f32) -> Result<(), AudioError> {
    within("gain", gain, 0.0, 16.0)
}

fn within(name: &str, value: f32, least: f32, most: f32) -> Result<(), AudioError> {
    if (least..=most).contains(&value) {
        return Ok(());
    }
    Err(AudioError::Invalid(format!("a {name} of {value}; keep it from {least} to {most}")))
}

/// How a voice starts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Play {
    /// How it sounds.
    pub params: VoiceParams,
    /// The bus whose gain it takes.
    pub bus: Option<BusId>,
    /// Whether it repeats until it is stopped. A stream ignores this.
    pub looping: bool,
    /// How long it takes to rise from silence.
    pub fade_in: Duration,
    /// When it starts, on the clock of [`Audio::now`](super::Audio::now). A time past means at once.
    pub start_at: Duration,
}

impl Play {
    /// Sets [`params`](Self::params).
    pub fn with_params(self, params: VoiceParams) -> Self {
        Self { params, ..self }
    }

    /// Sets [`bus`](Self::bus).
    pub fn with_bus(self, bus: BusId) -> Self {
        Self { bus: Some(bus), ..self }
    }

    /// Sets [`looping`](Self::looping).
    pub fn with_looping(self, looping: bool) -> Self {
        Self { looping, ..self }
    }

    /// Sets [`fade_in`](Self::fade_in).
    pub fn with_fade_in(self, fade_in: Duration) -> Self {
        Self { fade_in, ..self }
    }

    /// Sets [`start_at`](Self::start_at).
    pub fn with_start_at(self, start_at: Duration) -> Self {
        Self { start_at, ..self }
    }
}
