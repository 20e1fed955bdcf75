//! quad-snd in a browser, with what `web/sound.js` adds to it.

use std::time::Duration;

use quad_snd::{AudioContext, PlaySoundParams, Playback, Sound};
use warpweft_backend_api::BackendError;

use super::Speakers;
use crate::RATE;
use crate::deck::Deck;
use crate::driver::Driver;
use crate::driver::frames::{Frames, Page};

// SAFETY: `web/sound.js` defines these, with these types. They take and give only numbers.
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn warpweft_sound_open(rate: u32);
    safe fn warpweft_sound_seconds() -> f64;
    safe fn warpweft_sound_is_awake() -> u32;
}

struct Browser {
    context: AudioContext,
    /// Deleting a sound that is being decoded would leave it in quad-snd for good, so these wait.
    unwanted: Vec<Sound>,
}

pub(crate) fn open() -> Result<Box<dyn Driver>, BackendError> {
    warpweft_sound_open(RATE);
    Ok(Box::new(Frames(Deck::new(Browser { context: AudioContext::new(), unwanted: Vec::new() }))))
}

impl Speakers for Browser {
    type Sound = Sound;
    type Playback = Playback;

    fn load(&mut self, file: &[u8]) -> Sound {
        Sound::load(&self.context, file)
    }

    fn delete(&mut self, sound: Sound) {
        self.unwanted.push(sound);
        self.tidy();
    }

    fn can_play(&self, sound: &Sound) -> bool {
        self.is_awake() && sound.is_loaded()
    }

    fn play(&mut self, sound: &Sound, volume: f32, looped: bool) -> Playback {
        sound.play(&self.context, PlaySoundParams { looped, volume })
    }

    fn set_volume(&mut self, playback: &Playback, volume: f32) {
        playback.set_volume(&self.context, volume);
    }

    fn stop(&mut self, playback: Playback) {
        playback.stop(&self.context);
    }
}

impl Page for Browser {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(warpweft_sound_seconds())
    }

    fn is_awake(&self) -> bool {
        warpweft_sound_is_awake() != 0
    }

    fn tidy(&mut self) {
        let decoded = self.unwanted.extract_if(.., |sound| sound.is_loaded());
        decoded.for_each(|sound| sound.delete(&self.context));
    }
}
