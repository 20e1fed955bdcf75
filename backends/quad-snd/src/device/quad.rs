//! quad-snd itself.

use quad_snd::{AudioContext, PlaySoundParams, Playback, Sound};

use super::Speakers;
use crate::driver::Driver;
use crate::driver::threads::Threads;

pub(crate) fn open() -> Result<Box<dyn Driver>, String> {
    #[cfg(target_os = "linux")]
    super::alsa::probe()?;
    Ok(Box::new(Threads::start(AudioContext::new())?))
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
