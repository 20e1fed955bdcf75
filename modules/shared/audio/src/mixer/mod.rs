//! Turning a frame's requests into a backend's commands.

mod buses;
mod mixing;
mod music;
mod voices;
mod wish;

use warpweft_backend_api::{AudioError, Play, SoundId, SoundList, VoiceId};
use warpweft_runtime::Volumes;

pub(crate) use buses::Buses;
pub use mixing::Mixing;
pub(crate) use music::{Channel, Track};
pub(crate) use voices::Voices;
pub(crate) use wish::{Origin, Wish};

use crate::Sound;

/// What voices and music are played through, for one frame.
pub(crate) struct Output<'a> {
    pub(crate) list: &'a mut SoundList,
    pub(crate) buses: &'a mut Buses,
    pub(crate) volumes: Volumes,
    pub(crate) mixing: Mixing,
    /// In real seconds.
    pub(crate) now: f64,
}

impl Output<'_> {
    /// Starts a take of `sound`, on its own bus or else on `usual`.
    fn play(
        &mut self,
        take: SoundId,
        sound: &Sound,
        usual: &'static str,
        play: Play,
    ) -> Result<VoiceId, AudioError> {
        let bus = sound.bus.clone().unwrap_or(usual.into());
        let bus = self.buses.open(bus, self.list, self.volumes)?;
        self.list.play(take, play.with_bus(bus))
    }
}
