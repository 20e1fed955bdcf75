//! Sound: plain commands, validated once for every backend.

mod list;
mod voice;

use std::sync::Arc;
use std::time::Duration;

pub use list::SoundList;
pub use voice::{Play, VoiceParams};

use crate::slots::handle;

handle! {
    /// Samples that a backend holds.
    SoundId
}
handle! {
    /// A sound or a stream that is playing.
    VoiceId
}
handle! {
    /// A group of voices with one gain.
    BusId
}

/// A sound device. It receives only what a [`SoundList`] has validated.
pub trait Audio {
    /// What this backend can do. It never changes.
    fn capabilities(&self) -> AudioCapabilities;

    /// The clock that [`Play::start_at`] is on. It never goes back.
    fn now(&self) -> Duration;

    /// Carries out one command.
    fn execute(&mut self, command: AudioCommand<'_>) -> Result<(), AudioError>;

    /// Appends each voice that has played to its end since the last call. Voices that were stopped are
    /// left out. It is called once a frame, after that frame's commands.
    fn poll(&mut self, ended: &mut Vec<VoiceId>);
}

/// What a sound backend can do beyond starting a voice with any [`VoiceParams`] and changing its gain.
/// Everything is off by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AudioCapabilities {
    /// A playing voice's pan can change.
    pub live_pan: bool,
    /// A playing voice's pitch can change.
    pub live_pitch: bool,
    /// A playing voice's low-pass filter can change.
    pub live_low_pass: bool,
    /// A voice can play samples that are fed to it.
    pub streams: bool,
    /// The mix is limited, and does not clip.
    pub limiter: bool,
    /// The rate at which it mixes, if it has one. Sounds are best loaded at that rate.
    pub rate: Option<u32>,
}

impl AudioCapabilities {
    /// Sets [`live_pan`](Self::live_pan).
    pub fn with_live_pan(self, live_pan: bool) -> Self {
        Self { live_pan, ..self }
    }

    /// Sets [`live_pitch`](Self::live_pitch).
    pub fn with_live_pitch(self, live_pitch: bool) -> Self {
        Self { live_pitch, ..self }
    }

    /// Sets [`live_low_pass`](Self::live_low_pass).
    pub fn with_live_low_pass(self, live_low_pass: bool) -> Self {
        Self { live_low_pass, ..self }
    }

    /// Sets [`streams`](Self::streams).
    pub fn with_streams(self, streams: bool) -> Self {
        Self { streams, ..self }
    }

    /// Sets [`limiter`](Self::limiter).
    pub fn with_limiter(self, limiter: bool) -> Self {
        Self { limiter, ..self }
    }

    /// Sets [`rate`](Self::rate).
    pub fn with_rate(self, rate: u32) -> Self {
        Self { rate: Some(rate), ..self }
    }
}

/// The shape of interleaved `f32` samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PcmFormat {
    /// Frames a second, from 1,000 to 384,000.
    pub rate: u32,
    /// Samples a frame: 1 or 2.
    pub channels: u32,
}

/// One validated step for a sound backend. A command added later comes with a capability that is off by
/// default, so a backend may ignore those that it does not know.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum AudioCommand<'a> {
    /// Hold one or more whole frames of finite samples.
    #[non_exhaustive]
    Load { sound: SoundId, format: PcmFormat, samples: &'a Arc<[f32]> },
    /// Forget a sound. Its voices have been stopped.
    #[non_exhaustive]
    Unload { sound: SoundId },
    /// Make a bus, at a gain of 1.
    #[non_exhaustive]
    CreateBus { bus: BusId },
    /// Move a bus's gain over `fade`.
    #[non_exhaustive]
    SetBusGain { bus: BusId, gain: f32, fade: Duration },
    /// Start a sound, with its parameters in force from the first sample.
    #[non_exhaustive]
    Play { voice: VoiceId, sound: SoundId, play: &'a Play },
    /// Start a voice that plays what it is fed, and silence when that runs out.
    #[non_exhaustive]
    PlayStream { voice: VoiceId, format: PcmFormat, play: &'a Play },
    /// Append whole frames to a stream.
    #[non_exhaustive]
    Feed { voice: VoiceId, samples: &'a [f32] },
    /// Move a voice's parameters over `fade`. Those that the backend cannot change are as they were.
    /// The voice may have ended since the last poll.
    #[non_exhaustive]
    Change { voice: VoiceId, params: VoiceParams, fade: Duration },
    /// Fade a voice out and end it. Its index may be given to a new voice before the fade is over.
    #[non_exhaustive]
    Stop { voice: VoiceId, fade: Duration },
}

/// Why a sound command was refused or failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AudioError {
    /// The handle is not from this list, or its sound was unloaded.
    #[error("the {0} does not exist; use a live handle from this sound list")]
    DeadHandle(&'static str),
    /// Samples or a parameter are out of range.
    #[error("invalid sound: {0}")]
    Invalid(String),
    /// The backend lacks a capability.
    #[error(transparent)]
    Unsupported(#[from] crate::Unsupported),
    /// The device failed.
    #[error("the sound device failed: {0}")]
    Device(String),
}
