use std::f32::consts::FRAC_2_PI;

use crate::*;

fn render(recipe: impl Into<Recipe>) -> Arc<[f32]> {
    recipe.into().render(RATE).unwrap().samples().clone()
}

/// A tenth of a second of a tone at an almost steady amplitude of a half.
fn held(tone: Tone) -> Vec<f32> {
    let samples = render(tone.with_attack(0.0).with_decay(4.0));
    let steadied =
        |(at, sample): (usize, &f32)| sample / (1.0 - at as f32 / samples.len() as f32).powi(2);
    samples.iter().enumerate().take(4410).map(steadied).collect()
}

fn crossings(samples: &[f32]) -> f32 {
    samples.array_windows().filter(|[a, b]| *a < 0.0 && *b >= 0.0).count() as f32
}

#[test]
fn each_wave_has_its_harmonics() {
    let waves = [
        (Tone::new(Wave::Sine, 200.0), [1.0, 0.0, 0.0]),
        (Tone::new(Wave::Square, 200.0), [1.273, 0.0, 0.424]),
        (Tone::new(Wave::Square, 200.0).with_duty(1.0 / 3.0), [1.103, 0.551, 0.0]),
        (Tone::new(Wave::Triangle, 200.0), [0.811, 0.0, 0.090]),
        (Tone::new(Wave::Saw, 200.0), [1.0, 2.0, 3.0].map(|number| FRAC_2_PI / number)),
    ];
    for (tone, harmonics) in waves {
        let samples = held(tone);
        assert_close(strength(&samples, 0.0), 0.0, 0.005);
        for (hertz, share) in [200.0, 400.0, 600.0].into_iter().zip(harmonics) {
            assert_close(strength(&samples, hertz), 0.5 * share, 0.005);
        }
    }
}

#[test]
fn a_high_saw_barely_aliases() {
    // Its eighth harmonic would fold down to 4,100 Hz, at 0.04.
    assert!(strength(&held(Tone::new(Wave::Saw, 5000.0)), 4100.0) < 0.001);
}

#[test]
fn noise_is_as_rough_as_its_pitch_and_the_same_each_time() {
    let [low, white] = [500.0, 30_000.0].map(|hertz| held(Tone::new(Wave::Noise, hertz)));
    assert_close(crossings(&low), 25.0, 10.0);
    assert_close(crossings(&white), 1102.0, 80.0);
    assert!(white == held(Tone::new(Wave::Noise, 30_000.0)));
}

#[test]
fn a_tone_waits_rises_and_dies_away() {
    let tone = Tone::new(Wave::Sine, 2000.0).with_delay(0.1).with_attack(0.2).with_decay(0.4);
    let samples = render(tone.with_gain(0.8));
    assert_eq!((samples.len(), rms(part(&samples, 0.0, 0.1))), (30_870, 0.0));
    for (time, level) in [(0.2, 0.4), (0.3, 0.8), (0.5, 0.2), (0.695, 0.0)] {
        assert_close(strength(part(&samples, time - 0.002, time + 0.002), 2000.0), level, 0.01);
    }
}

#[test]
fn a_sweep_moves_evenly_in_octaves() {
    let samples =
        render(Tone::new(Wave::Sine, 500.0).with_sweep(8000.0).with_attack(0.0).with_decay(1.0));
    for (time, hertz) in [(0.25, 1000.0), (0.5, 2000.0), (0.75, 4000.0)] {
        assert_close(crossings(part(&samples, time - 0.025, time + 0.025)) * 20.0, hertz, 30.0);
    }
}

#[test]
fn filters_pass_their_bands_and_sweep() {
    let through = |passband, cut_off| {
        strength(
            &held(Tone::new(Wave::Sine, 1000.0).with_filter(passband, cut_off, cut_off)),
            1000.0,
        ) * 2.0
    };
    let gains = [
        (Passband::Low, [0.062, 0.707, 0.998]),
        (Passband::Middle, [0.353, 1.0, 0.345]),
        (Passband::High, [0.998, 0.707, 0.059]),
    ];
    for (passband, gains) in gains {
        for (cut_off, gain) in [250.0, 1000.0, 4000.0].into_iter().zip(gains) {
            assert_close(through(passband, cut_off), gain, 0.005);
        }
    }
    let tone = Tone::new(Wave::Sine, 1000.0).with_attack(0.0).with_decay(1.0);
    let [plain, swept] =
        [tone.clone(), tone.with_filter(Passband::Low, 16_000.0, 62.5)].map(render);
    for (time, gain) in [(0.1, 1.0), (0.5, 0.707), (0.75, 0.062)] {
        let around = |samples| rms(part(samples, time - 0.005, time + 0.005));
        assert_close(around(&swept) / around(&plain), gain, 0.02);
    }
}

#[test]
fn layers_add_up_and_never_clip() {
    let tone = |gain| Tone::new(Wave::Sine, 300.0).with_gain(gain);
    let stack =
        |gain, count| (0..count).fold(Recipe::new(), |recipe, _| recipe.with_tone(tone(gain)));
    assert!(render(stack(0.25, 2)) == render(tone(0.5)));
    let (loud, soft) = (stack(16.0, 5).render(RATE).unwrap(), stack(0.5, 1).render(RATE).unwrap());
    assert_close(loud.peak(), 0.95, 1e-6);
    assert_close(loud.peak() / loud.rms(), soft.peak() / soft.rms(), 1e-3);
}

#[test]
fn a_band_is_noise_between_its_edges_at_its_timed_levels() {
    let levels = [(0.5, 0.0), (1.0, 0.8), (2.0, 0.8), (2.0, 0.2), (3.0, 0.2)];
    let samples = render(Band::new(2000.0, 4000.0, levels));
    for (from, to, level) in [(0.0, 0.5, 0.0), (0.7, 0.8, 0.4), (1.0, 2.0, 0.8), (2.0, 3.0, 0.2)] {
        assert_close(rms(part(&samples, from, to)), 0.25 * level, 0.02 * level);
    }
    let around = |hertz: f64| {
        (0..20)
            .map(|step| strength(part(&samples, 1.0, 1.2), hertz + f64::from(step) * 10.0))
            .sum::<f32>()
    };
    assert!(around(2800.0) > 30.0 * around(400.0).max(around(14_000.0)));
}

#[test]
fn a_steady_band_loops_with_no_seam() {
    let samples = render(Band::new(40.0, 120.0, [(0.0, 1.0), (0.5, 1.0)]));
    let steepest = samples.array_windows().map(|[a, b]| (a - b).abs()).fold(0.0, f32::max);
    assert!(samples[0] != 0.0 && (samples[0] - samples[samples.len() - 1]).abs() <= steepest);
}

#[test]
fn a_bad_recipe_names_its_number_and_an_odd_one_renders() {
    let tone = || Tone::new(Wave::Saw, 100.0);
    let cases = [
        (Recipe::new(), "it has no layers"),
        (Tone::new(Wave::Sine, f32::NAN).into(), "the pitch is NaN"),
        (tone().with_sweep(0.0).into(), "the pitch is 0"),
        (tone().with_decay(-1.0).into(), "the decay is -1"),
        (tone().with_delay(1000.0).with_decay(1000.0).into(), "the length in seconds is 2000"),
        (tone().with_duty(1.0).into(), "the duty is 1"),
        (tone().with_filter(Passband::Low, 100.0, 0.0).into(), "the cut-off is 0"),
        (
            Band::new(200.0, 100.0, [(1.0, 1.0)]).into(),
            "the band's high edge is 100; keep it from 200",
        ),
        (Band::new(100.0, 200.0, [(1.0, 1.0), (0.5, 1.0)]).into(), "the time of a level is 0.5"),
        (Band::new(100.0, 200.0, []).into(), "it has no levels"),
    ];
    for (recipe, start) in cases {
        let error = recipe.render(RATE).unwrap_err().to_string();
        assert!(error.starts_with(start), "{error}");
    }
    assert!(Recipe::from(tone()).render(0).is_err());
    assert_eq!(*render(tone().with_attack(0.0).with_decay(0.0)), [0.0]);
    assert!(rms(&render(tone().with_decay(0.0))) > 0.0);
    assert!(rms(&render(Band::new(100_000.0, 100_000.0, [(0.0, 1.0), (0.1, 1.0)]))) < 1.0);
}
