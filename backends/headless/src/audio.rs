//! A sound device that takes notes.

use std::collections::HashMap;
use std::time::Duration;

use warpweft_backend_api::{
    Audio, AudioCapabilities, AudioCommand, AudioError, BusId, Play, SoundId, VoiceId, VoiceParams,
};

use crate::Probe;
use crate::history::History;

/// A voice that was started.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayedSound {
    /// The voice.
    pub voice: VoiceId,
    /// Its sound, or `None` for a stream.
    pub sound: Option<SoundId>,
    /// How it was started.
    pub play: Play,
    /// When it starts to sound, on the simulated clock.
    pub started: Duration,
    /// How it sounds now. Fades count as over at once.
    pub params: VoiceParams,
    /// The samples that a stream has been fed.
    pub fed: usize,
}

pub(crate) struct Voice {
    pub(crate) notes: PlayedSound,
    /// The seconds of its sound that were still to play at `counted_to`. Infinite for loops and streams.
    left: f64,
    counted_to: Duration,
}

#[derive(Default)]
pub(crate) struct Mixer {
    seconds: HashMap<SoundId, f64>,
    pub(crate) bus_gains: HashMap<BusId, f32>,
    pub(crate) voices: Vec<Voice>,
    pub(crate) played: History<PlayedSound>,
}

impl Mixer {
    fn advance(&mut self, now: Duration) {
        for voice in self.voices.iter_mut().filter(|voice| voice.counted_to < now) {
            voice.left -=
                (now - voice.counted_to).as_secs_f64() * f64::from(voice.notes.params.pitch);
            voice.counted_to = now;
        }
    }

    fn start(&mut self, voice: VoiceId, sound: Option<SoundId>, play: Play, now: Duration) {
        let notes = PlayedSound {
            voice,
            sound,
            play,
            started: play.start_at.max(now),
            params: play.params,
            fed: 0,
        };
        let seconds =
            sound.filter(|_| !play.looping).and_then(|sound| self.seconds.get(&sound).copied());
        self.voices.push(Voice {
            notes,
            left: seconds.unwrap_or(f64::INFINITY),
            counted_to: notes.started,
        });
        self.played.push(notes);
    }

    fn edit(&mut self, id: VoiceId, edit: impl FnOnce(&mut PlayedSound)) {
        if let Some(voice) = self.voices.iter_mut().find(|voice| voice.notes.voice == id) {
            edit(&mut voice.notes);
        }
    }
}

pub(crate) struct HeadlessAudio {
    pub(crate) probe: Probe,
    pub(crate) capabilities: AudioCapabilities,
}

impl Audio for HeadlessAudio {
    fn capabilities(&self) -> AudioCapabilities {
        self.capabilities
    }

    fn now(&self) -> Duration {
        self.probe.now()
    }

    fn execute(&mut self, command: AudioCommand<'_>) -> Result<(), AudioError> {
        let now = self.now();
        let mixer = &mut self.probe.state().audio;
        mixer.advance(now);
        match command {
            AudioCommand::Load { sound, format, samples, .. } => {
                mixer
                    .seconds
                    .insert(sound, samples.len() as f64 / f64::from(format.rate * format.channels));
            }
            AudioCommand::Unload { sound, .. } => _ = mixer.seconds.remove(&sound),
            AudioCommand::CreateBus { bus, .. } => _ = mixer.bus_gains.insert(bus, 1.0),
            AudioCommand::SetBusGain { bus, gain, .. } => _ = mixer.bus_gains.insert(bus, gain),
            AudioCommand::Play { voice, sound, play, .. } => {
                mixer.start(voice, Some(sound), *play, now)
            }
            AudioCommand::PlayStream { voice, play, .. } => mixer.start(voice, None, *play, now),
            AudioCommand::Feed { voice, samples, .. } => {
                mixer.edit(voice, |notes| notes.fed += samples.len())
            }
            AudioCommand::Change { voice, params, .. } => {
                mixer.edit(voice, |notes| notes.params = params)
            }
            AudioCommand::Stop { voice, .. } => {
                mixer.voices.retain(|other| other.notes.voice != voice)
            }
            _ => {}
        }
        Ok(())
    }

    fn poll(&mut self, ended: &mut Vec<VoiceId>) {
        let now = self.now();
        let mixer = &mut self.probe.state().audio;
        mixer.advance(now);
        ended.extend(
            mixer.voices.extract_if(.., |voice| voice.left <= 0.0).map(|voice| voice.notes.voice),
        );
    }
}
