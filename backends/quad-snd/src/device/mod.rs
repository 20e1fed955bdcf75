//! The little that quad-snd does.

#[cfg_attr(not(feature = "sound"), path = "absent.rs")]
#[cfg_attr(all(feature = "sound", target_arch = "wasm32"), path = "web.rs")]
mod quad;

#[cfg(all(feature = "sound", target_os = "linux"))]
mod alsa;

pub(crate) use quad::open;

pub(crate) trait Speakers {
    type Sound;
    type Playback;

    /// Takes a WAV file. Outside a browser it must be at 44.1 kHz.
    fn load(&mut self, file: &[u8]) -> Self::Sound;
    /// Frees a sound, and ends its playbacks.
    fn delete(&mut self, sound: Self::Sound);
    /// A browser decodes in its own time, and may not be allowed to play yet.
    fn can_play(&self, _: &Self::Sound) -> bool {
        true
    }
    fn play(&mut self, sound: &Self::Sound, volume: f32, looped: bool) -> Self::Playback;
    fn set_volume(&mut self, playback: &Self::Playback, volume: f32);
    fn stop(&mut self, playback: Self::Playback);
}
