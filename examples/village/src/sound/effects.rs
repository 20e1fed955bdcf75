//! Every sound but the music, as recipes.

use warpweft::audio::{Band, Passband, Priority, Recipe, Tone, Wave};
use warpweft::prelude::*;

/// Noise between two pitches that starts at once and dies away.
fn puff(low: f32, high: f32, level: f32, seconds: f32) -> Band {
    Band::new(low, high, [(0.0, 0.0), (0.008, level), (seconds * 0.4, level * 0.3), (seconds, 0.0)])
}

fn drop(wave: Wave, from: f32, to: f32, seconds: f32, gain: f32) -> Tone {
    Tone::new(wave, from).with_sweep(to).with_decay(seconds).with_gain(gain)
}

pub(super) fn register(sounds: &mut Sounds) -> SystemResult {
    let steps = [
        ("grass", Recipe::from(puff(1800.0, 6000.0, 0.16, 0.11))),
        ("sand", Recipe::from(puff(500.0, 2600.0, 0.16, 0.16))),
        (
            "stone",
            Recipe::from(puff(2000.0, 7000.0, 0.14, 0.03)).with_tone(drop(
                Wave::Triangle,
                520.0,
                380.0,
                0.04,
                0.1,
            )),
        ),
        (
            "wood",
            Recipe::from(drop(Wave::Triangle, 190.0, 130.0, 0.09, 0.3))
                .with_band(puff(400.0, 1200.0, 0.12, 0.04)),
        ),
    ];
    let step = |recipe| Sound::recipe(recipe).with_priority(Priority::Minor);
    sounds.add("step", step(puff(150.0, 900.0, 0.24, 0.08).into()))?;
    for (surface, recipe) in steps {
        sounds.add_for_surface("step", surface, step(recipe))?;
    }

    let hit = Recipe::from(drop(Wave::Sine, 260.0, 70.0, 0.14, 0.6))
        .with_band(puff(600.0, 4000.0, 0.6, 0.1));
    let chime =
        |hertz, delay| drop(Wave::Triangle, hertz, hertz * 1.02, 0.35, 0.14).with_delay(delay);
    let ring = |hertz| Tone::new(Wave::Sine, hertz).with_decay(2.5).with_gain(0.2);
    let mist = Band::new(3000.0, 9000.0, [(0.0, 0.0), (0.1, 0.22), (0.7, 0.0)]);
    let effects = [
        ("swing", Band::new(900.0, 4500.0, [(0.0, 0.0), (0.04, 0.45), (0.15, 0.0)]).into()),
        ("critical", hit.clone().with_tone(chime(1568.0, 0.0)).with_tone(chime(2093.0, 0.05))),
        ("hit", hit),
        (
            "hurt",
            drop(Wave::Square, 330.0, 110.0, 0.25, 0.22)
                .with_filter(Passband::Low, 2500.0, 500.0)
                .into(),
        ),
        ("find", Recipe::from(chime(784.0, 0.0)).with_tone(chime(1175.0, 0.09))),
        ("coin", Recipe::from(chime(1976.0, 0.0)).with_tone(chime(2637.0, 0.06))),
        ("bell", Recipe::from(ring(392.0)).with_tone(ring(784.0)).with_tone(ring(933.0))),
        ("eat", Recipe::from(puff(700.0, 3000.0, 0.4, 0.12)).with_tone(chime(659.0, 0.1))),
        ("refuse", drop(Wave::Triangle, 196.0, 165.0, 0.16, 0.3).into()),
        ("click", drop(Wave::Triangle, 880.0, 660.0, 0.05, 0.15).into()),
        ("leap", drop(Wave::Sine, 160.0, 520.0, 0.18, 0.35).into()),
        (
            "evaporate",
            Recipe::from(mist)
                .with_tone(chime(880.0, 0.0))
                .with_tone(chime(1175.0, 0.08))
                .with_tone(chime(1760.0, 0.16)),
        ),
        (
            "door",
            Recipe::from(drop(Wave::Triangle, 140.0, 90.0, 0.18, 0.35))
                .with_band(puff(200.0, 800.0, 0.3, 0.25)),
        ),
        (
            "waves",
            Band::new(200.0, 1800.0, [(0.0, 0.05), (1.2, 0.3), (1.7, 0.22), (3.04, 0.05)]).into(),
        ),
        ("rain", Band::new(900.0, 8000.0, [(0.0, 0.22), (3.0, 0.22)]).into()),
    ];
    Ok(effects
        .into_iter()
        .try_for_each(|(name, recipe)| sounds.add(name, Sound::recipe(recipe)))?)
}
