//! The game's side, which passes commands to the mixer and frees what that has finished with.

use std::any::Any;
use std::collections::{HashMap, VecDeque};
use std::fmt::{self, Display};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use kira::backend::Backend;
use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait};
use kira::backend::cpal::cpal::{self, BufferSize, Device, StreamConfig};
use kira::backend::cpal::{CpalBackend, CpalBackendSettings};
use kira::{AudioManager, AudioManagerSettings};
use warpweft_backend_api::{
    Audio, AudioCapabilities, AudioCommand, AudioError, BackendError, PcmFormat, SoundId, VoiceId,
};

use crate::limiter::Limiter;
use crate::mixer::{Link, MOST_BUSES, Order, Plug};
use crate::offline::{Offline, Recorder};
use crate::source::{Feed, Shared, Source};
use crate::voice::Voice;

/// The frames that the device is asked to take at a time: about 10 ms.
const BUFFER: u32 = 512;

/// A sound device. Up to 256 voices and 64 buses can exist at once; a voice past that ends at once.
pub struct Kira {
    link: Link,
    /// What did not fit in the mixer's queue.
    backlog: VecDeque<Order>,
    sounds: HashMap<SoundId, (PcmFormat, Shared)>,
    /// Unloaded sounds, kept until the mixer has let go of them, since it must not free memory.
    retired: Vec<Shared>,
    feeds: Vec<Feed>,
    rate: u32,
    /// kira plays for as long as this lives.
    _manager: Box<dyn Any>,
}

impl Kira {
    /// Opens the default device at its own rate, with a short buffer if it takes one.
    ///
    /// # Errors
    /// [`BackendError::NoAudio`].
    pub fn open() -> Result<Self, BackendError> {
        let usual = default_config(None)?;
        let open = |buffer_size| {
            let config = Some(StreamConfig { buffer_size, ..usual });
            let backend_settings = CpalBackendSettings { device: None, config };
            Self::with_settings(AudioManagerSettings { backend_settings, ..Default::default() })
        };
        open(BufferSize::Fixed(BUFFER)).or_else(|_| open(BufferSize::Default))
    }

    /// Opens a device, a rate or a buffer size of your choice. Effects that the settings put on the main
    /// track come before the limiter.
    ///
    /// # Errors
    /// [`BackendError::NoAudio`], also if the device refuses the settings.
    pub fn with_settings(
        settings: AudioManagerSettings<CpalBackend>,
    ) -> Result<Self, BackendError> {
        let CpalBackendSettings { device, config } = settings.backend_settings.clone();
        let rate = config.map_or_else(|| default_config(device), Ok)?.sample_rate;
        let refused = |cause| no_audio(format_args!("it does not open at {rate} Hz ({cause})"));
        Self::start(AudioManager::new(with_limiter(settings)).map_err(refused)?, rate)
    }

    /// One with no device, which plays only as its recorder asks.
    ///
    /// # Errors
    /// [`BackendError::InvalidOption`] for a rate outside 1,000 to 384,000.
    pub fn offline(rate: u32) -> Result<(Self, Recorder), BackendError> {
        if !(1_000..=384_000).contains(&rate) {
            let cause = format!("a rate of {rate} Hz; keep it from 1,000 to 384,000");
            return Err(BackendError::InvalidOption(cause));
        }
        let Ok(mut manager) = AudioManager::<Offline>::new(with_limiter(Offline::settings(rate)));
        let recorder = Recorder::new(manager.backend_mut());
        Ok((Self::start(manager, rate)?, recorder))
    }

    fn start<B: Backend + 'static>(
        mut manager: AudioManager<B>,
        rate: u32,
    ) -> Result<Self, BackendError> {
        let link = manager.play(Plug).map_err(no_audio)?;
        let (backlog, sounds, retired, feeds) = Default::default();
        Ok(Self { link, backlog, sounds, retired, feeds, rate, _manager: Box::new(manager) })
    }
}

fn with_limiter<B: Backend>(mut settings: AudioManagerSettings<B>) -> AudioManagerSettings<B> {
    settings.main_track_builder.add_built_effect(Box::new(Limiter::default()));
    settings
}

fn default_config(device: Option<Device>) -> Result<StreamConfig, BackendError> {
    let device = device.or_else(|| cpal::default_host().default_output_device());
    let config = device.ok_or_else(|| no_audio("there is none"))?.default_output_config();
    Ok(config.map_err(no_audio)?.config())
}

fn no_audio(cause: impl Display) -> BackendError {
    BackendError::NoAudio(cause.to_string())
}

impl Audio for Kira {
    fn capabilities(&self) -> AudioCapabilities {
        let live = AudioCapabilities::default()
            .with_live_pan(true)
            .with_live_pitch(true)
            .with_live_low_pass(true);
        live.with_streams(true).with_limiter(true).with_rate(self.rate)
    }

    fn now(&self) -> Duration {
        Duration::from_nanos(self.link.nanoseconds.load(Relaxed))
    }

    fn execute(&mut self, command: AudioCommand<'_>) -> Result<(), AudioError> {
        let Self { backlog, sounds, feeds, .. } = self;
        match command {
            AudioCommand::Load { sound, format, samples, .. } => {
                sounds.insert(sound, (format, Arc::new(samples.clone())));
            }
            AudioCommand::Unload { sound, .. } => {
                self.retired.extend(sounds.remove(&sound).map(|(_, samples)| samples));
            }
            AudioCommand::CreateBus { bus, .. } if bus.index() >= MOST_BUSES => {
                return Err(AudioError::Invalid(format!("over {MOST_BUSES} buses; use fewer")));
            }
            AudioCommand::SetBusGain { bus, gain, fade, .. } => {
                backlog.push_back(Order::BusGain(bus, gain, fade));
            }
            AudioCommand::Play { voice, sound, play, .. } => {
                let (format, samples) = sounds[&sound].clone();
                let source = Source::Sound { samples, next: 0, is_loop: play.looping };
                backlog.push_back(Order::Start(Voice::new(voice, format, source, play)));
            }
            AudioCommand::PlayStream { voice, format, play, .. } => {
                let (feed, source) = Feed::new(voice, format);
                feeds.push(feed);
                backlog.push_back(Order::Start(Voice::new(voice, format, source, play)));
            }
            AudioCommand::Feed { voice, samples, .. } => {
                feeds.iter_mut().filter(|feed| feed.voice == voice).for_each(|it| it.add(samples));
            }
            AudioCommand::Change { voice, params, fade, .. } => {
                backlog.push_back(Order::Change(voice, params, fade));
            }
            AudioCommand::Stop { voice, fade, .. } => backlog.push_back(Order::Stop(voice, fade)),
            _ => {}
        }
        Ok(())
    }

    fn poll(&mut self, ended: &mut Vec<VoiceId>) {
        self.feeds.retain_mut(Feed::pass_on);
        // In one piece, so that what starts in one frame starts on one sample.
        let count = self.backlog.len().min(self.link.orders.slots());
        if let Ok(room) = self.link.orders.write_chunk_uninit(count) {
            room.fill_from_iter(self.backlog.drain(..count));
        }
        ended.extend(std::iter::from_fn(|| self.link.ended.pop().ok()));
        self.retired.retain(|samples| Arc::strong_count(samples) > 1);
    }
}

impl fmt::Debug for Kira {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Kira").field("rate", &self.rate).finish_non_exhaustive()
    }
}
