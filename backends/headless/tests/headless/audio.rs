use std::time::Duration;

use warpweft_backend_api::*;
use warpweft_headless::Headless;

const MONO: PcmFormat = PcmFormat { rate: 1000, channels: 1 };

#[test]
fn it_passes_the_whole_suite() {
    let headless = Headless::new();
    let (probe, mut audio) = (headless.probe(), headless.devices().audio.unwrap());
    let report = conformance::check_audio(&mut *audio, |time| probe.advance(time));
    report.assert_passed();
    assert!(report.skipped.is_empty());
}

#[test]
fn the_suite_fails_a_device_whose_voices_never_end() {
    let report = conformance::check_audio(&mut *Headless::new().devices().audio.unwrap(), |_| {});
    assert_eq!(
        report.passed,
        ["a_loop_plays_until_it_is_stopped", "a_stream_outlasts_its_samples"]
    );
}

#[test]
fn it_records_sounds_and_changes_only_what_it_says_it_can() {
    let headless = Headless::new()
        .with_audio(Some(AudioCapabilities::default().with_live_pan(true).with_streams(true)));
    let (probe, mut audio) = (headless.probe(), headless.devices().audio.unwrap());
    let mut list = SoundList::new(audio.capabilities());
    let (sound, bus, quiet) = (
        list.load(MONO, [0.0; 500]).unwrap(),
        list.create_bus(),
        VoiceParams::default().with_gain(0.25),
    );
    let voice = list.play(sound, Play::default().with_bus(bus)).unwrap();
    let stream = list.play_stream(MONO, Play::default()).unwrap();
    list.feed(stream, &[0.0; 30]).and(list.set_bus_gain(bus, 0.5, Duration::ZERO)).unwrap();
    list.change(voice, quiet.with_pan(1.0).with_pitch(2.0).with_low_pass(800.0), Duration::ZERO)
        .unwrap();
    list.submit(&mut *audio).unwrap();

    assert_eq!(
        probe.sounds().iter().map(|played| played.sound).collect::<Vec<_>>(),
        [Some(sound), None]
    );
    assert_eq!((probe.playing()[0].params, probe.playing()[1].fed), (quiet.with_pan(1.0), 30));
    assert_eq!(probe.bus_gain(bus), Some(0.5));

    list.stop(stream, Duration::ZERO);
    probe.advance(Duration::from_millis(500));
    list.submit(&mut *audio).unwrap();
    assert!(probe.playing().is_empty() && !list.is_playing(voice));
}

#[test]
fn it_can_pose_as_a_machine_with_no_sound() {
    assert!(Headless::new().with_audio(None).devices().audio.is_none());
}
