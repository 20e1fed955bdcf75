//! A build that has no device.

use super::Speakers;

pub(crate) enum Absent {}

pub(crate) fn open() -> Result<Absent, String> {
    Err(match cfg!(target_arch = "wasm32") {
        true => "this backend does not play in a browser".into(),
        false => "this build lacks the `sound` feature".into(),
    })
}

impl Speakers for Absent {
    type Sound = ();
    type Playback = ();

    fn load(&mut self, _: &[u8]) {}
    fn delete(&mut self, (): ()) {}
    fn play(&mut self, (): &(), _: f32, _: bool) {}
    fn set_volume(&mut self, (): &(), _: f32) {}
    fn stop(&mut self, (): ()) {}
}
