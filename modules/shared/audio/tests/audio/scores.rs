use std::f32::consts::FRAC_1_PI;

use crate::*;

/// At 60 beats a minute, so that beats are seconds.
fn solo(instrument: Instrument, beats: f32, notes: &[Note]) -> Score {
    Score::new(60.0, beats).with_part(Part::new(instrument, notes.iter().copied()).with_gain(0.5))
}

fn sides(score: &Score) -> [Vec<f32>; 2] {
    let pcm = score.render(RATE).unwrap();
    [0, 1].map(|side| pcm.samples().iter().skip(side).step_by(2).copied().collect())
}

fn flute() -> Instrument {
    Instrument::harmonics(&[1.0])
}

#[test]
fn notes_have_their_starts_lengths_pitches_and_velocities() {
    let notes = [Note::new(0.5, 1.0, 81, 0.5), Note::new(0.0, 1.0, 69, 1.0)];
    let score = Score::new(120.0, 2.0).with_part(Part::new(flute(), notes).with_gain(0.5));
    let [left, right] = sides(&score);
    assert!(left == right && left.len() == 44_100 && score.seconds() == 1.0);
    for (time, levels) in
        [(0.1, [0.5, 0.0]), (0.35, [0.5, 0.25]), (0.62, [0.0, 0.25]), (0.87, [0.0; 2])]
    {
        for (hertz, level) in [440.0, 880.0].into_iter().zip(levels) {
            assert_close(strength(part(&left, time, time + 0.1), hertz), level, 0.002);
        }
    }
}

#[test]
fn the_envelope_shapes_a_note_and_a_release_starts_from_where_it_is() {
    let shaped = flute().with_envelope(Envelope::new(0.2, 0.2, 0.2, 0.4));
    let [samples, _] =
        sides(&solo(shaped, 2.0, &[Note::new(0.0, 1.0, 105, 1.0), Note::new(1.9, 0.1, 105, 1.0)]));
    assert_close(samples.len() as f32 / RATE as f32, 2.4, 1e-4);
    for (time, level) in
        [(0.1, 0.5), (0.2, 1.0), (0.3, 0.4), (0.9, 0.2), (1.2, 0.05), (1.5, 0.0), (2.2, 0.125)]
    {
        assert_close(
            strength(part(&samples, time - 0.002, time + 0.002), 3520.0),
            0.5 * level,
            0.005,
        );
    }
}

#[test]
fn a_wavetable_keeps_its_harmonics_and_drops_those_that_would_alias() {
    let saw = Instrument::wavetable(&Vec::from_iter((0..600).map(|at| at as f32 / 300.0 - 1.0)));
    let [low, high] =
        [57, 117].map(|pitch| sides(&solo(saw.clone(), 0.2, &[Note::new(0.0, 0.2, pitch, 1.0)])));
    for number in [1.0, 2.0, 7.0] {
        assert_close(
            strength(part(&low[0], 0.0, 0.2), 220.0 * f64::from(number)),
            FRAC_1_PI / number,
            0.002,
        );
    }
    assert_close(strength(part(&high[0], 0.0, 0.2), 3.0 * 7040.0), 0.106, 0.002);
    assert!(strength(part(&high[0], 0.0, 0.2), 44_100.0 - 4.0 * 7040.0) < 1e-4);
}

#[test]
fn a_sampler_takes_the_nearest_keys_and_then_the_nearest_velocity() {
    let zone = |value, keys, velocity| {
        Zone::new(Pcm::new(8000, 1, [value; 4000]).unwrap(), 60)
            .with_keys(keys)
            .with_velocity(velocity)
    };
    let zones = [zone(0.1, 48..=55, 0.3), zone(0.2, 48..=55, 0.9), zone(0.3, 64..=70, 0.5)];
    let sampler = Instrument::sampler(zones);
    for (pitch, velocity, value) in
        [(50, 0.5, 0.1), (50, 0.7, 0.2), (40, 1.0, 0.2), (59, 0.5, 0.1), (60, 0.9, 0.3)]
    {
        let [samples, _] =
            sides(&solo(sampler.clone(), 0.1, &[Note::new(0.0, 0.1, pitch, velocity)]));
        assert_close(samples[2000] / 0.5 / velocity, value, 1e-3);
    }
}

#[test]
fn a_sampler_is_resampled_to_the_note_and_keeps_its_sides() {
    let frames = Vec::from_iter(sine(440.0, 48_000, 24_000).into_iter().flat_map(|it| [it, 0.0]));
    let sampler = Instrument::sampler([Zone::new(Pcm::new(48_000, 2, frames).unwrap(), 69)]);
    for (pitch, hertz, seconds) in [(69, 440.0, 0.5), (81, 880.0, 0.25), (64, 329.63, 0.6674)] {
        let [left, right] = sides(&solo(sampler.clone(), 1.0, &[Note::new(0.0, 1.0, pitch, 1.0)]));
        assert_close(strength(part(&left, 0.02, 0.22), hertz), 0.25, 0.001);
        assert_close(
            left.iter().rposition(|&it| it != 0.0).unwrap() as f32 / RATE as f32,
            seconds,
            1e-3,
        );
        assert_eq!(rms(&right), 0.0);
    }
}

#[test]
fn a_loop_ends_on_its_beat_and_rings_on_into_its_start() {
    let score = solo(flute(), 0.5, &[Note::new(0.3, 0.3, 69, 1.0)]);
    let ([once, _], [looping, _]) = (sides(&score), sides(&score.with_looping(true)));
    let (body, tail) = once.split_at(22_050);
    assert_eq!(looping.len(), 22_050);
    assert!(looping[..tail.len()] == *tail && looping[tail.len()..] == body[tail.len()..]);
}

#[test]
fn parts_are_panned_and_a_loud_chord_is_turned_down() {
    let chord = [60, 64, 67].map(|pitch| Note::new(0.0, 0.2, pitch, 1.0));
    let score =
        Score::new(60.0, 0.2).with_part(Part::new(flute(), chord).with_gain(4.0).with_pan(-0.6));
    let [left, right] = sides(&score);
    assert_close(rms(&right) / rms(&left), 0.5, 1e-4);
    assert_close(score.render(RATE).unwrap().peak(), 0.95, 1e-6);
}

#[test]
fn a_bad_score_names_its_fault() {
    let with = |note| solo(flute(), 1.0, &[note]);
    let cases = [
        (Score::new(0.0, 4.0), "the tempo is 0"),
        (Score::new(60.0, 5000.0), "the length in seconds is 5000"),
        (with(Note::new(1.5, 1.0, 60, 1.0)), "the start of a note is 1.5; keep it from 0 to 1"),
        (with(Note::new(0.0, f32::NAN, 60, 1.0)), "the length of a note is NaN"),
        (with(Note::new(0.0, 1.0, 60, 100.0)), "the velocity of a note is 100"),
        (solo(Instrument::sampler([]), 1.0, &[]), "it has no zones"),
        (solo(Instrument::wavetable(&[]), 1.0, &[]), "it has no harmonics"),
        (
            solo(flute().with_envelope(Envelope::new(0.0, 0.0, 2.0, 0.0)), 1.0, &[]),
            "the sustain is 2",
        ),
    ];
    for (score, start) in cases {
        let error = score.render(RATE).unwrap_err().to_string();
        assert!(error.starts_with(start), "{error}");
    }
}
