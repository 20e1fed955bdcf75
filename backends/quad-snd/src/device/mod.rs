//! The little that quad-snd does.

#[cfg_attr(any(not(feature = "sound"), target_arch = "wasm32"), path = "absent.rs")]
mod quad;

#[cfg(all(feature = "sound", target_os = "linux"))]
mod alsa;

pub(crate) use quad::open;

pub(crate) trait Speakers {
    type Sound;
    type Playback;

    /// Takes a WAV file at 44.1 kHz.
    fn load(&mut self, file: &[u8]) -> Self::Sound;
    /// Frees a sound, and ends its playbacks.
    fn delete(&mut self, sound: Self::Sound);
    fn play(&mut self, sound: &Self::Sound, volume: f32, looped: bool) -> Self::Playback;
    fn set_volume(&mut self, playback: &Self::Playback, volume: f32);
    fn stop(&mut self, playback: Self::Playback);
}
