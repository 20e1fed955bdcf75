//! The validation layer in front of every sound backend.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::voice::check_gain;
use super::{
    Audio, AudioCapabilities, AudioCommand, AudioError, BusId, PcmFormat, Play, SoundId, VoiceId,
    VoiceParams,
};
use crate::Unsupported;
use crate::slots::Slots;

/// Hands out handles, and validates and records sound commands into reused memory.
///
/// A voice can end at any moment, so changing or stopping one that has ended does nothing.
#[derive(Debug, Default)]
pub struct SoundList {
    capabilities: AudioCapabilities,
    sounds: Slots<()>,
    buses: Slots<()>,
    voices: Slots<Voice>,
    recorded: Vec<Recorded>,
    fed: Vec<f32>,
    ended: Vec<VoiceId>,
    now: Duration,
}

#[derive(Debug)]
struct Voice {
    source: Source,
    params: VoiceParams,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Source {
    Sound(SoundId),
    Stream(PcmFormat),
}

#[derive(Debug)]
enum Recorded {
    Plain(AudioCommand<'static>),
    Load(SoundId, PcmFormat, Arc<[f32]>),
    Start(VoiceId, Source, Play),
    Feed(VoiceId, Range<usize>),
}

impl SoundList {
    /// A list for a backend with these capabilities.
    pub fn new(capabilities: AudioCapabilities) -> Self {
        Self { capabilities, ..Self::default() }
    }

    /// What the backend can do.
    pub fn capabilities(&self) -> AudioCapabilities {
        self.capabilities
    }

    /// The backend's clock at the last submit.
    pub fn now(&self) -> Duration {
        self.now
    }

    /// Gives the backend interleaved samples, where full scale is 1.
    pub fn load(
        &mut self,
        format: PcmFormat,
        samples: impl Into<Arc<[f32]>>,
    ) -> Result<SoundId, AudioError> {
        let samples = samples.into();
        check_samples(format, &samples)?;
        if samples.is_empty() {
            return Err(AudioError::Invalid("it has no samples; load at least one frame".into()));
        }
        let sound = SoundId(self.sounds.insert(()));
        self.recorded.push(Recorded::Load(sound, format, samples));
        Ok(sound)
    }

    /// Stops a sound's voices and frees it. Says whether it existed.
    pub fn unload(&mut self, sound: SoundId) -> bool {
        if self.sounds.remove(sound.0).is_none() {
            return false;
        }
        self.voices.retain(|slot, voice| {
            let spared = voice.source != Source::Sound(sound);
            if !spared {
                let stop = AudioCommand::Stop { voice: VoiceId(slot), fade: Duration::ZERO };
                self.recorded.push(Recorded::Plain(stop));
            }
            spared
        });
        self.recorded.push(Recorded::Plain(AudioCommand::Unload { sound }));
        true
    }

    /// Makes a bus, at a gain of 1.
    pub fn create_bus(&mut self) -> BusId {
        let bus = BusId(self.buses.insert(()));
        self.recorded.push(Recorded::Plain(AudioCommand::CreateBus { bus }));
        bus
    }

    /// Moves a bus's gain over `fade`.
    pub fn set_bus_gain(
        &mut self,
        bus: BusId,
        gain: f32,
        fade: Duration,
    ) -> Result<(), AudioError> {
        self.buses.get(bus.0).ok_or(AudioError::DeadHandle("bus"))?;
        check_gain(gain)?;
        self.recorded.push(Recorded::Plain(AudioCommand::SetBusGain { bus, gain, fade }));
        Ok(())
    }

    /// Starts a sound.
    pub fn play(&mut self, sound: SoundId, play: Play) -> Result<VoiceId, AudioError> {
        self.sounds.get(sound.0).ok_or(AudioError::DeadHandle("sound"))?;
        self.start(Source::Sound(sound), play)
    }

    /// Starts a voice that plays what it is [fed](Self::feed), until it is stopped.
    pub fn play_stream(&mut self, format: PcmFormat, play: Play) -> Result<VoiceId, AudioError> {
        if !self.capabilities.streams {
            return Err(Unsupported("streams of sound").into());
        }
        check_samples(format, &[])?;
        self.start(Source::Stream(format), play)
    }

    /// Appends samples to a stream.
    pub fn feed(&mut self, voice: VoiceId, samples: &[f32]) -> Result<(), AudioError> {
        let Some(&Voice { source: Source::Stream(format), .. }) = self.voices.get(voice.0) else {
            return Err(AudioError::DeadHandle("stream"));
        };
        check_samples(format, samples)?;
        let start = self.fed.len();
        self.fed.extend_from_slice(samples);
        self.recorded.push(Recorded::Feed(voice, start..self.fed.len()));
        Ok(())
    }

    /// Moves a voice's parameters over `fade`. Those that the backend cannot change stay as they are.
    pub fn change(
        &mut self,
        voice: VoiceId,
        params: VoiceParams,
        fade: Duration,
    ) -> Result<(), AudioError> {
        params.check()?;
        let Some(Voice { params: current, .. }) = self.voices.get_mut(voice.0) else {
            return Ok(());
        };
        current.gain = params.gain;
        if self.capabilities.live_pan {
            current.pan = params.pan;
        }
        if self.capabilities.live_pitch {
            current.pitch = params.pitch;
        }
        if self.capabilities.live_low_pass {
            current.low_pass = params.low_pass;
        }
        self.recorded.push(Recorded::Plain(AudioCommand::Change { voice, params: *current, fade }));
        Ok(())
    }

    /// Fades a voice out. It stops counting as playing at once.
    pub fn stop(&mut self, voice: VoiceId, fade: Duration) {
        if self.voices.remove(voice.0).is_some() {
            self.recorded.push(Recorded::Plain(AudioCommand::Stop { voice, fade }));
        }
    }

    /// Whether a voice has neither been stopped nor, as of the last submit, ended.
    pub fn is_playing(&self, voice: VoiceId) -> bool {
        self.voices.get(voice.0).is_some()
    }

    /// Hands the commands to the backend, and learns which voices have ended. Call it once a frame.
    ///
    /// A command that fails spares the others, and the first failure is returned.
    pub fn submit(&mut self, audio: &mut dyn Audio) -> Result<(), AudioError> {
        let mut outcome = Ok(());
        for recorded in self.recorded.drain(..) {
            let result = audio.execute(match recorded {
                Recorded::Plain(command) => command,
                Recorded::Load(sound, format, ref samples) => {
                    AudioCommand::Load { sound, format, samples }
                }
                Recorded::Start(voice, Source::Sound(sound), ref play) => {
                    AudioCommand::Play { voice, sound, play }
                }
                Recorded::Start(voice, Source::Stream(format), ref play) => {
                    AudioCommand::PlayStream { voice, format, play }
                }
                Recorded::Feed(voice, ref range) => {
                    AudioCommand::Feed { voice, samples: &self.fed[range.clone()] }
                }
            });
            if let (Err(_), Recorded::Start(voice, ..)) = (&result, recorded) {
                self.ended.push(voice);
            }
            outcome = outcome.and(result);
        }
        self.fed.clear();
        self.now = audio.now();
        audio.poll(&mut self.ended);
        for voice in self.ended.drain(..) {
            self.voices.remove(voice.0);
        }
        outcome
    }

    fn start(&mut self, source: Source, play: Play) -> Result<VoiceId, AudioError> {
        play.params.check()?;
        if play.bus.is_some_and(|bus| self.buses.get(bus.0).is_none()) {
            return Err(AudioError::DeadHandle("bus"));
        }
        let voice = VoiceId(self.voices.insert(Voice { source, params: play.params }));
        self.recorded.push(Recorded::Start(voice, source, play));
        Ok(voice)
    }
}

fn check_samples(
    PcmFormat { rate, channels }: PcmFormat,
    samples: &[f32],
) -> Result<(), AudioError> {
    let fault = if !(1_000..=384_000).contains(&rate) {
        format!("a rate of {rate} Hz; resample it to between 1,000 and 384,000")
    } else if !(1..=2).contains(&channels) {
        format!("{channels} channels; mix it to one or two")
    } else if !samples.len().is_multiple_of(channels as usize) {
        format!("{} samples in {channels} channels; give whole frames", samples.len())
    } else if let Some(index) = samples.iter().position(|sample| !sample.is_finite()) {
        format!("sample {index} is {}; give finite samples", samples[index])
    } else {
        return Ok(());
    };
    Err(AudioError::Invalid(fault))
}
