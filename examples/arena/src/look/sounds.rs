//! Every sound, as a recipe. The constants are the names to cue.

use warpweft::audio::{Band, Passband, Priority, Recipe, Tone, Wave};
use warpweft::prelude::*;

/// A blaster fires.
pub const SHOT: &str = "shot";
/// A shot or a blow lands on a fighter.
pub const HIT: &str = "hit";
/// A shot strikes a wall, or a blow is blocked.
pub const CLANG: &str = "clang";
/// A dash or a swing.
pub const WHOOSH: &str = "whoosh";
/// A fighter goes down.
pub const KNOCKOUT: &str = "knockout";
/// A fighter appears, or a connection is made.
pub const ARRIVE: &str = "arrive";
/// A connection is lost.
pub const LOST: &str = "lost";
/// A round starts or ends.
pub const HORN: &str = "horn";

/// Registers them all.
pub fn install(setup: &mut Setup) -> SystemResult {
    let zap = slide(Wave::Saw, 1400.0, 220.0, 0.13, 0.16).with_filter(Passband::Low, 6000.0, 900.0);
    let thud = Recipe::from(slide(Wave::Sine, 280.0, 70.0, 0.15, 0.6));
    let ping = Recipe::from(slide(Wave::Triangle, 1900.0, 1200.0, 0.07, 0.1));
    let rush = Band::new(700.0, 4200.0, [(0.0, 0.0), (0.04, 0.4), (0.18, 0.0)]);
    let boom = Recipe::from(slide(Wave::Sine, 170.0, 35.0, 0.55, 0.8)).with_tone(slide(
        Wave::Square,
        520.0,
        60.0,
        0.35,
        0.1,
    ));
    let recipes = [
        (SHOT, Priority::Minor, zap.into()),
        (HIT, Priority::Normal, thud.with_band(puff(900.0, 6000.0, 0.6, 0.1))),
        (CLANG, Priority::Minor, ping.with_band(puff(2500.0, 8000.0, 0.2, 0.05))),
        (WHOOSH, Priority::Minor, rush.into()),
        (KNOCKOUT, Priority::Important, boom.with_band(puff(200.0, 3500.0, 0.7, 0.5))),
        (ARRIVE, Priority::Normal, notes(Wave::Triangle, &[523.0, 784.0, 1047.0], 0.06, 0.25)),
        (LOST, Priority::Important, notes(Wave::Triangle, &[440.0, 311.0], 0.12, 0.3)),
        (HORN, Priority::Important, notes(Wave::Saw, &[196.0, 294.0, 392.0], 0.1, 1.1)),
    ];
    let sounds = setup.require::<AudioModule>()?.services().get_mut::<Sounds>()?;
    for (name, priority, recipe) in recipes {
        sounds.add(name, Sound::recipe(recipe).with_priority(priority))?;
    }
    Ok(())
}

fn slide(wave: Wave, from: f32, to: f32, seconds: f32, gain: f32) -> Tone {
    Tone::new(wave, from).with_sweep(to).with_decay(seconds).with_gain(gain)
}

/// Noise between two pitches that starts at once and dies away.
fn puff(low: f32, high: f32, level: f32, seconds: f32) -> Band {
    Band::new(low, high, [(0.0, 0.0), (0.006, level), (seconds * 0.4, level * 0.3), (seconds, 0.0)])
}

/// Pitches that start `gap` seconds apart, and each ring for `seconds`.
fn notes(wave: Wave, pitches: &[f32], gap: f32, seconds: f32) -> Recipe {
    pitches.iter().enumerate().fold(Recipe::new(), |recipe, (index, &hertz)| {
        let note = slide(wave, hertz, hertz, seconds, 0.15).with_delay(index as f32 * gap);
        recipe.with_tone(note.with_filter(Passband::Low, 3000.0, 900.0))
    })
}
