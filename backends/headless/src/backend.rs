//! The options, and the loop.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use warpweft_backend_api::{
    AudioCapabilities, Backend, BackendError, Capabilities, Devices, Network, Next, PlatformEvent,
    Start, Storage, WindowOptions,
};

use crate::audio::HeadlessAudio;
use crate::gpu::HeadlessGpu;
use crate::platform::HeadlessPlatform;
use crate::storage::HeadlessStorage;
use crate::{MemoryNetwork, Probe};

/// A backend with no device. Take its [`devices`](Self::devices) to own the loop, or run a game on it.
///
/// Its clock is simulated: a frame takes exactly the frame time, and nothing sleeps.
pub struct Headless {
    probe: Probe,
    size: Option<[u32; 2]>,
    frames: Option<u64>,
    gpu: Capabilities,
    audio: Option<AudioCapabilities>,
    storage: Arc<dyn Storage>,
    network: Arc<dyn Network>,
}

impl fmt::Debug for Headless {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Headless")
            .field("size", &self.size)
            .field("frames", &self.frames)
            .finish_non_exhaustive()
    }
}

impl Default for Headless {
    fn default() -> Self {
        Self {
            probe: Probe::new(),
            size: None,
            frames: None,
            gpu: Capabilities::default()
                .with_max_texture_size(8192)
                .with_multisampling(true)
                .with_float_targets(true),
            audio: Some(
                AudioCapabilities::default()
                    .with_live_pan(true)
                    .with_live_pitch(true)
                    .with_live_low_pass(true)
                    .with_streams(true),
            ),
            storage: Arc::new(HeadlessStorage::default()),
            network: Arc::new(MemoryNetwork::new()),
        }
    }
}

impl Headless {
    /// Sixty frames a second, with sound, no assets, saves in memory and a network of its own.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the screen's size in physical pixels. Without this it follows the [`WindowOptions`].
    pub fn with_size(self, size: [u32; 2]) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Sets the pixel ratio. One that is not positive and finite counts as 1.
    pub fn with_pixel_ratio(self, pixel_ratio: f32) -> Self {
        self.probe.state().window.set_pixel_ratio(pixel_ratio);
        self
    }

    /// Ends the loop after this many frames. Without this it goes on until the game quits.
    pub fn with_frames(self, frames: u64) -> Self {
        Self { frames: Some(frames), ..self }
    }

    /// Sets how long a frame takes.
    pub fn with_frame_time(self, frame_time: Duration) -> Self {
        self.probe.state().window.frame_time = frame_time;
        self
    }

    /// Adds events, each with the frame, counted from zero, in which it arrives.
    pub fn with_script(self, script: impl IntoIterator<Item = (u64, PlatformEvent)>) -> Self {
        script.into_iter().for_each(|(frame, event)| self.probe.send_at(frame, event));
        self
    }

    /// Sets whether the simulated user asks for less motion.
    pub fn with_reduced_motion(self, reduced_motion: bool) -> Self {
        self.probe.state().window.reduced_motion = reduced_motion;
        self
    }

    /// Poses as a GPU with these limits. It never has pixels to read back.
    pub fn with_capabilities(self, capabilities: Capabilities) -> Self {
        Self { gpu: capabilities.with_read_back(false), ..self }
    }

    /// Poses as a sound device with these capabilities, or with `None` as a machine without one.
    pub fn with_audio(self, audio: Option<AudioCapabilities>) -> Self {
        Self { audio, ..self }
    }

    /// Reads assets from a folder, such as `"assets"`: Cargo runs a test in its package's folder.
    /// Saves stay in memory. It replaces [another storage](Self::with_storage).
    #[cfg(not(target_arch = "wasm32"))]
    pub fn with_assets(self, folder: impl Into<std::path::PathBuf>) -> Self {
        let assets = Box::new(warpweft_backend_api::FolderStorage::new(folder, ""));
        self.with_storage(HeadlessStorage { assets: Some(assets), ..HeadlessStorage::default() })
    }

    /// Sets the storage, of assets and of saves.
    pub fn with_storage(self, storage: impl Storage + 'static) -> Self {
        Self { storage: Arc::new(storage), ..self }
    }

    /// Sets the network. Games that are given clones of one [`MemoryNetwork`] can reach each other.
    pub fn with_network(self, network: impl Network + 'static) -> Self {
        Self { network: Arc::new(network), ..self }
    }

    /// A way to feed and watch the devices from outside.
    pub fn probe(&self) -> Probe {
        self.probe.clone()
    }

    /// The devices, for a host that owns the loop. Each poll of the platform is one frame.
    pub fn devices(self) -> Devices {
        self.open(&WindowOptions::default())
    }

    fn open(self, options: &WindowOptions) -> Devices {
        let window = &mut self.probe.state().window;
        let scaled = options.size.map(|side| (side as f32 * window.pixel_ratio).round() as u32);
        window.size = self.size.unwrap_or(scaled);
        window.fullscreen = options.fullscreen;

        let gpu = HeadlessGpu { probe: self.probe(), capabilities: self.gpu };
        let mut devices = Devices::new(HeadlessPlatform(self.probe()), gpu);
        devices.storage = self.storage.clone();
        devices.network = Some(self.network.clone());
        match self.audio {
            Some(capabilities) => {
                devices.with_audio(HeadlessAudio { probe: self.probe(), capabilities })
            }
            None => devices,
        }
    }
}

impl Backend for Headless {
    fn run(self: Box<Self>, window: &WindowOptions, start: Start) -> Result<(), BackendError> {
        let (probe, frames) = (self.probe(), self.frames.unwrap_or(u64::MAX));
        probe.state().window.ticks_on_poll = false;
        let mut app = start(self.open(window));
        let mut earliest = Duration::ZERO;
        for _ in 0..frames {
            probe.state().window.tick(earliest);
            match app() {
                Next::Frame { not_before } => earliest = not_before,
                Next::Quit => break,
            }
        }
        Ok(())
    }
}
