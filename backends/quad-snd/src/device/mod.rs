//! The little that quad-snd does.

cfg_select! {
    all(feature = "sound", not(target_arch = "wasm32")) => {
        #[cfg(target_os = "linux")]
        mod alsa;
        mod quad;
        pub(crate) use quad::open;
    }
    _ => {
        mod absent;
        pub(crate) use absent::open;
    }
}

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
