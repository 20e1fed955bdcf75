//! The game's side, which turns commands into orders for a deck.

use std::fmt;
use std::time::Duration;

use warpweft_backend_api::{
    Audio, AudioCapabilities, AudioCommand, AudioError, BackendError, VoiceId,
};

use crate::deck::Order;
use crate::driver::Driver;
use crate::variant::Source;
use crate::{RATE, device};

/// The default sound device. Gain and pan can change on a playing voice. There are no streams and no
/// limiter.
///
/// Dropping it ends its voices, but quad-snd keeps the device open until the program ends.
pub struct QuadSnd {
    driver: Box<dyn Driver>,
}

impl QuadSnd {
    /// Opens the default device. A browser's is silent until the player presses something.
    ///
    /// # Errors
    /// [`BackendError::MissingFeature`] without the `sound` feature. [`BackendError::NoAudio`] if there is
    /// no device, or on Linux if it does not take 44.1 kHz stereo.
    pub fn open() -> Result<Self, BackendError> {
        Ok(Self { driver: device::open()? })
    }
}

impl fmt::Debug for QuadSnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("QuadSnd").field("now", &self.now()).finish_non_exhaustive()
    }
}

impl Audio for QuadSnd {
    fn capabilities(&self) -> AudioCapabilities {
        AudioCapabilities::default().with_live_pan(true).with_rate(RATE)
    }

    fn now(&self) -> Duration {
        self.driver.now()
    }

    fn execute(&mut self, command: AudioCommand<'_>) -> Result<(), AudioError> {
        self.driver.send(match command {
            AudioCommand::Load { sound, format, samples, .. } => {
                Order::Load(sound, Source { format, samples: samples.clone() })
            }
            AudioCommand::Unload { sound, .. } => Order::Unload(sound),
            AudioCommand::CreateBus { bus, .. } => Order::BusGain(bus, 1.0, Duration::ZERO),
            AudioCommand::SetBusGain { bus, gain, fade, .. } => Order::BusGain(bus, gain, fade),
            AudioCommand::Play { voice, sound, play, .. } => Order::Play(voice, sound, *play),
            AudioCommand::Change { voice, params, fade, .. } => Order::Change(voice, params, fade),
            AudioCommand::Stop { voice, fade, .. } => Order::Stop(voice, fade),
            _ => return Ok(()),
        });
        Ok(())
    }

    fn poll(&mut self, ended: &mut Vec<VoiceId>) {
        self.driver.poll(ended);
    }
}
