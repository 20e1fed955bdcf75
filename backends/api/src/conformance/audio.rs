//! Checks of an [`Audio`]: when its voices end. What it sounds like cannot be seen through the trait.

use std::time::Duration;

use super::{Outcome, Report, checks, ensure, needs};
use crate::{Audio, PcmFormat, Play, SoundId, SoundList, VoiceId, VoiceParams};

const MONO: PcmFormat = PcmFormat { rate: 48_000, channels: 1 };
const STEREO: PcmFormat = PcmFormat { rate: 22_050, channels: 2 };
const STEP: Duration = Duration::from_millis(10);
/// How late a backend may be, since some apply commands only ten times a second.
const SLACK: Duration = Duration::from_millis(250);

const CHECKS: &[(&str, fn(&mut Rig<'_>) -> Outcome)] = checks![
    a_voice_ends_with_its_sound,
    pitch_changes_the_length,
    a_voice_waits_for_its_start,
    a_loop_plays_until_it_is_stopped,
    live_pitch_changes_the_length,
    an_unloaded_sound_makes_way_for_another,
    a_stream_outlasts_its_samples,
];

/// Checks a sound backend, over about four seconds of its clock.
///
/// `pass_time` lets that much time go by: it sleeps, renders, or moves a simulated clock.
pub fn check_audio(audio: &mut dyn Audio, mut pass_time: impl FnMut(Duration)) -> Report {
    let mut rig =
        Rig { list: SoundList::new(audio.capabilities()), audio, pass_time: &mut pass_time };
    let mut report = Report::default();
    CHECKS.iter().for_each(|(name, check)| report.record(name, check(&mut rig)));
    report
}

struct Rig<'a> {
    list: SoundList,
    audio: &'a mut dyn Audio,
    pass_time: &'a mut dyn FnMut(Duration),
}

impl Rig<'_> {
    fn hum(&mut self, format: PcmFormat, milliseconds: u32) -> Outcome<SoundId> {
        let samples = 0..format.rate * milliseconds / 1000 * format.channels;
        Ok(self
            .list
            .load(format, samples.map(|at| (at as f32 * 0.02).sin() * 0.01).collect::<Vec<_>>())?)
    }

    /// How long the voice plays on, if that is less than `limit`.
    fn time_left(&mut self, voice: VoiceId, limit: Duration) -> Outcome<Option<Duration>> {
        let began = self.audio.now();
        for _ in 0..limit.div_duration_f32(STEP) as u32 {
            let before = self.list.now();
            self.list.submit(self.audio)?;
            ensure!(self.list.now() >= before, "the clock went back");
            if !self.list.is_playing(voice) {
                return Ok(Some(self.list.now().saturating_sub(began)));
            }
            (self.pass_time)(STEP);
        }
        Ok(None)
    }

    fn expect_length(&mut self, voice: VoiceId, milliseconds: u64) -> Outcome {
        let expected = Duration::from_millis(milliseconds);
        let lasted = self.time_left(voice, expected + SLACK)?;
        ensure!(
            lasted.is_some_and(|lasted| (expected * 3 / 4..=expected + SLACK).contains(&lasted)),
            "a voice of {expected:?} ended after {lasted:?}"
        );
        Ok(())
    }

    fn expect_endless(&mut self, voice: VoiceId) -> Outcome {
        let lasted = self.time_left(voice, SLACK * 2)?;
        ensure!(lasted.is_none(), "it ended after {lasted:?}");
        self.list.stop(voice, STEP);
        Ok(self.list.submit(self.audio)?)
    }
}

fn a_voice_ends_with_its_sound(rig: &mut Rig<'_>) -> Outcome {
    for format in [MONO, STEREO] {
        let sound = rig.hum(format, 400)?;
        let voice = rig.list.play(sound, Play::default())?;
        rig.expect_length(voice, 400)?;
    }
    Ok(())
}

fn pitch_changes_the_length(rig: &mut Rig<'_>) -> Outcome {
    let sound = rig.hum(MONO, 200)?;
    let params = VoiceParams::default().with_pitch(0.5).with_pan(-0.7).with_low_pass(1800.0);
    let voice = rig.list.play(sound, Play::default().with_params(params).with_fade_in(STEP))?;
    rig.expect_length(voice, 400)
}

fn a_voice_waits_for_its_start(rig: &mut Rig<'_>) -> Outcome {
    let sound = rig.hum(MONO, 100)?;
    let voice = rig.list.play(sound, Play::default().with_start_at(rig.audio.now() + STEP * 50))?;
    rig.expect_length(voice, 600)
}

fn a_loop_plays_until_it_is_stopped(rig: &mut Rig<'_>) -> Outcome {
    let (sound, bus) = (rig.hum(STEREO, 50)?, rig.list.create_bus());
    let voice = rig.list.play(sound, Play::default().with_looping(true).with_bus(bus))?;
    // Silence is not the end.
    rig.list.set_bus_gain(bus, 0.0, STEP)?;
    rig.list.change(voice, VoiceParams::default().with_gain(0.0), STEP)?;
    rig.expect_endless(voice)
}

fn live_pitch_changes_the_length(rig: &mut Rig<'_>) -> Outcome {
    needs(rig.list.capabilities().live_pitch)?;
    let sound = rig.hum(MONO, 1200)?;
    let voice = rig.list.play(sound, Play::default())?;
    rig.list.change(voice, VoiceParams::default().with_pitch(4.0), Duration::ZERO)?;
    rig.expect_length(voice, 300)
}

fn an_unloaded_sound_makes_way_for_another(rig: &mut Rig<'_>) -> Outcome {
    let short = rig.hum(MONO, 50)?;
    rig.list.play(short, Play::default())?;
    rig.list.submit(rig.audio)?;
    rig.list.unload(short);
    // Both take the indices that have just been freed.
    let long = rig.hum(MONO, 500)?;
    let voice = rig.list.play(long, Play::default())?;
    rig.expect_length(voice, 500)
}

fn a_stream_outlasts_its_samples(rig: &mut Rig<'_>) -> Outcome {
    needs(rig.list.capabilities().streams)?;
    let voice = rig.list.play_stream(STEREO, Play::default())?;
    rig.list.feed(voice, &[0.0; 2000])?;
    rig.expect_endless(voice)
}
