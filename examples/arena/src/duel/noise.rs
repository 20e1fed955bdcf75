//! A sound for each hit that really happened.

use warpweft::audio::Mixing;
use warpweft::prelude::*;

use super::blows::{Hit, Impact};
use crate::look::sounds;

pub(super) fn install(setup: &mut Setup) -> SystemResult {
    // Steps are confirmed in bunches, and no hit may be dropped for coming close on another.
    let mixing =
        Mixing::default().with_repeat_gap(0.0).with_max_voices(24).with_max_minor_voices(24);
    setup.add(AudioModule::default().with_mixing(mixing))?.add(sounds::install)?;
    setup.add_system(When::Update, sound_hits);
    Ok(())
}

/// Sparks from a wrong guess are soon forgotten. A sound is not, so it waits to be sure.
fn sound_hits(mut hits: EventReader<Hit>, mut speaker: OutsideMut<Sounds>) -> SystemResult {
    for hit in hits.read_confirmed() {
        speaker.play(Cue::new(match hit.impact {
            Impact::Crate | Impact::Blocked => sounds::CLANG,
            Impact::Clean => sounds::HIT,
            Impact::Knockout => sounds::KNOCKOUT,
        }))?;
    }
    Ok(())
}
