use std::time::Duration;

use warpweft_backend_api::conformance::check_audio;
use warpweft_backend_api::*;
use warpweft_capture::{level, pitch, sine};
use warpweft_kira::{Kira, Recorder};

const RATE: u32 = 48_000;
const MONO: PcmFormat = PcmFormat { rate: RATE, channels: 1 };
const TENTH: Duration = Duration::from_millis(100);

struct Rig {
    kira: Kira,
    recorder: Recorder,
    list: SoundList,
}

impl Rig {
    fn new() -> Self {
        let (kira, recorder) = Kira::offline(RATE).unwrap();
        Self { list: SoundList::new(kira.capabilities()), kira, recorder }
    }

    fn play(&mut self, samples: Vec<f32>, play: Play) -> VoiceId {
        let sound = self.list.load(MONO, samples).unwrap();
        self.list.play(sound, play).unwrap()
    }

    fn left(&mut self, frames: usize) -> Vec<f32> {
        self.list.submit(&mut self.kira).unwrap();
        self.recorder.render(frames).iter().map(|frame| frame[0]).collect()
    }
}

fn looping() -> Play {
    Play::default().with_looping(true)
}

#[test]
fn it_conforms_and_skips_nothing() {
    let Rig { mut kira, mut recorder, .. } = Rig::new();
    let frames = |time: Duration| (time.as_secs_f64() * f64::from(RATE)) as usize;
    let report = check_audio(&mut kira, |time| drop(recorder.render(frames(time))));
    report.assert_passed();
    assert_eq!(report.skipped, [""; 0]);
}

#[test]
fn sounds_that_are_scheduled_end_to_end_meet_on_the_sample() {
    let mut rig = Rig::new();
    rig.left(77);
    let mut start = rig.kira.now() + TENTH;
    for value in [0.25, 0.5, 0.75] {
        rig.play(vec![value; 1001], Play::default().with_start_at(start));
        start += Duration::from_secs(1001) / RATE;
    }
    let runs = [(0.0, 4800), (0.25, 1001), (0.5, 1001), (0.75, 1001), (0.0, 197)];
    assert!(rig.left(8000) == runs.map(|(value, count)| vec![value; count]).concat());
}

#[test]
fn a_voice_that_is_stopped_before_its_start_is_never_heard() {
    let mut rig = Rig::new();
    let voice = rig.play(vec![0.5; 9600], Play::default().with_start_at(TENTH));
    rig.left(100);
    rig.list.stop(voice, TENTH * 5);
    assert_eq!(level(&rig.left(24_000)), 0.0);
}

#[test]
fn pitch_and_filter_change_on_a_playing_voice() {
    let mut rig = Rig::new();
    let voice = rig.play(sine(1000.0, RATE, 4800), looping());
    rig.left(100);
    let higher = VoiceParams::default().with_pitch(2.0);
    for (params, share) in [(higher, 1.0), (higher.with_low_pass(2000.0), 0.707), (higher, 1.0)] {
        rig.list.change(voice, params, TENTH).unwrap();
        let heard = &rig.left(19_200)[9600..];
        assert!((pitch(heard, RATE) - 2000.0).abs() < 0.5);
        assert!((level(heard) / 0.5 - share).abs() < 0.01, "{}", level(heard));
    }
}

#[test]
fn fades_and_buses_are_straight_lines() {
    let mut rig = Rig::new();
    let bus = rig.list.create_bus();
    let voice = rig.play(vec![1.0; 10], looping().with_bus(bus).with_fade_in(TENTH));
    let assert_line = |heard: Vec<f32>, from: f32, to: f32| {
        let on_line = |at: usize| from + (to - from) * at as f32 / 4800.0;
        assert!(heard.iter().enumerate().all(|(at, it)| (it - on_line(at)).abs() < 1e-4));
    };
    assert_line(rig.left(4800), 0.0, 1.0);
    rig.list.set_bus_gain(bus, 0.5, TENTH).unwrap();
    assert_line(rig.left(4800), 1.0, 0.5);
    rig.list.stop(voice, TENTH);
    assert_line(rig.left(4800), 0.5, 0.0);
}

#[test]
fn a_loud_mix_is_turned_down_and_not_clipped() {
    let mut rig = Rig::new();
    let tone = sine(480.0, RATE, 4800);
    (0..10).for_each(|_| _ = rig.play(tone.clone(), looping()));
    let heard = &rig.left(9600)[4800..];
    assert!(heard.iter().zip(&tone).all(|(heard, tone)| (heard - tone * 2.0).abs() < 0.01));
}

#[test]
fn a_stream_plays_all_that_it_is_fed_however_far_ahead() {
    let mut rig = Rig::new();
    let (voice, fed) =
        (rig.list.play_stream(MONO, Play::default()).unwrap(), sine(7.0, RATE, 144_000));
    rig.list.feed(voice, &fed).unwrap();
    let heard = Vec::from_iter((0..4).flat_map(|_| rig.left(48_000)));
    assert!(heard[..144_000] == fed && level(&heard[144_000..]) == 0.0);
    assert!(rig.list.is_playing(voice));
}

#[test]
fn voices_past_the_limit_end_at_once_and_buses_past_it_are_refused() {
    let mut rig = Rig::new();
    let voices = Vec::from_iter((0..1500).map(|_| rig.play(vec![0.0], looping())));
    (0..3).for_each(|_| _ = rig.left(1));
    assert_eq!(voices.iter().filter(|&&voice| rig.list.is_playing(voice)).count(), 256);
    (0..65).for_each(|_| _ = rig.list.create_bus());
    assert!(rig.list.submit(&mut rig.kira).unwrap_err().to_string().contains("over 64 buses"));
}

#[test]
fn the_mixer_neither_allocates_nor_frees() {
    let mut rig = Rig::new();
    rig.left(1);
    let sound = rig.list.load(MONO, vec![0.1; 500]).unwrap();
    rig.list.play(sound, looping()).unwrap();
    let stream = rig.list.play_stream(MONO, Play::default()).unwrap();
    for is_last in [false, true] {
        if is_last {
            rig.list.unload(sound);
            rig.list.stop(stream, Duration::ZERO);
        }
        rig.list.submit(&mut rig.kira).unwrap();
        let heap = allocation_counter::measure(|| drop(rig.recorder.render(1000)));
        assert_eq!((heap.count_total, heap.count_current), (1, 0), "only the recording is made");
    }
}
