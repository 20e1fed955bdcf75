//! quad-snd itself.

use std::panic::catch_unwind;

use quad_snd::{AudioContext, PlaySoundParams, Playback, Sound};
use warpweft_backend_api::BackendError;

use super::Speakers;
use crate::driver::Driver;
use crate::driver::threads::Threads;

pub(crate) fn open() -> Result<Box<dyn Driver>, BackendError> {
    start().map_err(BackendError::NoAudio)
}

fn start() -> Result<Box<dyn Driver>, String> {
    #[cfg(target_os = "linux")]
    super::alsa::probe()?;
    #[cfg(windows)]
    if waveOutGetNumDevs() == 0 {
        return Err("Windows has no output device".into());
    }
    // On macOS quad-snd opens the device in this call, and panics if it cannot.
    let context = catch_unwind(AudioContext::new).map_err(|_| "quad-snd could not open it")?;
    Ok(Box::new(Threads::start(context)?))
}

// SAFETY: it takes no arguments, and gives a count.
#[cfg(windows)]
#[link(name = "winmm")]
unsafe extern "system" {
    safe fn waveOutGetNumDevs() -> u32;
}

impl Speakers for AudioContext {
    type Sound = Sound;
    type Playback = Playback;

    fn load(&mut self, file: &[u8]) -> Sound {
        Sound::load(self, file)
    }

    fn delete(&mut self, sound: Sound) {
        sound.delete(self);
    }

    fn play(&mut self, sound: &Sound, volume: f32, looped: bool) -> Playback {
        sound.play(self, PlaySoundParams { looped, volume })
    }

    fn set_volume(&mut self, playback: &Playback, volume: f32) {
        playback.set_volume(self, volume);
    }

    fn stop(&mut self, playback: Playback) {
        playback.stop(self);
    }
}
