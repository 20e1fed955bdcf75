use std::time::Duration;

use warpweft_backend_api::*;

const STEREO: PcmFormat = PcmFormat { rate: 44_100, channels: 2 };

/// A device that fails to start any voice.
struct Unplugged;

impl Audio for Unplugged {
    fn capabilities(&self) -> AudioCapabilities {
        AudioCapabilities::default()
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn execute(&mut self, command: AudioCommand<'_>) -> Result<(), AudioError> {
        match command {
            AudioCommand::Play { .. } => Err(AudioError::Device("unplugged".into())),
            _ => Ok(()),
        }
    }

    fn poll(&mut self, _: &mut Vec<VoiceId>) {}
}

#[test]
fn bad_samples_are_refused() {
    for (format, samples, thing) in [
        (STEREO, vec![], "no samples"),
        (STEREO, vec![0.0; 3], "whole frames"),
        (STEREO, vec![0.0, f32::NAN], "sample 1"),
        (PcmFormat { rate: 0, ..STEREO }, vec![0.0; 2], "rate"),
        (PcmFormat { channels: 0, ..STEREO }, vec![0.0; 2], "channels"),
    ] {
        let error = SoundList::default().load(format, samples).unwrap_err();
        assert!(error.to_string().contains(thing), "{error}");
    }
}

#[test]
fn bad_parameters_are_refused() {
    let mut list = SoundList::default();
    let (sound, bus) = (list.load(STEREO, [0.0; 2]).unwrap(), list.create_bus());
    let (voice, good) = (list.play(sound, Play::default()).unwrap(), VoiceParams::default());
    for params in [
        good.with_gain(f32::NAN),
        good.with_pan(1.5),
        good.with_pitch(0.0),
        good.with_low_pass(f32::INFINITY),
    ] {
        assert!(matches!(
            list.play(sound, Play::default().with_params(params)),
            Err(AudioError::Invalid(_))
        ));
        assert!(matches!(list.change(voice, params, Duration::ZERO), Err(AudioError::Invalid(_))));
    }
    assert!(list.set_bus_gain(bus, -1.0, Duration::ZERO).is_err());
    assert_eq!(list.feed(voice, &[0.0; 2]), Err(AudioError::DeadHandle("stream")));
    assert!(matches!(list.play_stream(STEREO, Play::default()), Err(AudioError::Unsupported(_))));
}

#[test]
fn unloading_a_sound_ends_its_voices_and_no_others() {
    let mut list = SoundList::default();
    let sounds = [(); 2].map(|()| list.load(STEREO, [0.0; 2]).unwrap());
    let voices = sounds.map(|sound| list.play(sound, Play::default()).unwrap());
    assert!(list.unload(sounds[0]) && !list.unload(sounds[0]));
    assert_eq!(voices.map(|voice| list.is_playing(voice)), [false, true]);
    assert_eq!(list.play(sounds[0], Play::default()), Err(AudioError::DeadHandle("sound")));
    assert_eq!(list.change(voices[0], VoiceParams::default(), Duration::ZERO), Ok(()));
}

#[test]
fn a_voice_that_could_not_start_is_not_playing() {
    let mut list = SoundList::default();
    let sound = list.load(STEREO, [0.0; 2]).unwrap();
    let voice = list.play(sound, Play::default().with_looping(true)).unwrap();
    assert!(matches!(list.submit(&mut Unplugged), Err(AudioError::Device(_))));
    assert!(!list.is_playing(voice));
}
