//! The loop, and the devices that it hands to a game.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::{Audio, Gpu, MemoryStorage, Network, Platform, Storage, WindowOptions, Workers};

/// Everything through which a game meets the outside. The parts may come from different backends.
#[non_exhaustive]
pub struct Devices {
    /// The window, the clock and input.
    pub platform: Box<dyn Platform>,
    /// Drawing.
    pub gpu: Box<dyn Gpu>,
    /// Sound, if there is any.
    pub audio: Option<Box<dyn Audio>>,
    /// Assets and saved files.
    pub storage: Arc<dyn Storage>,
    /// The way to other machines, if there is one.
    pub network: Option<Arc<dyn Network>>,
    /// Where pure jobs run on a platform that has no threads.
    pub workers: Option<Arc<dyn Workers>>,
}

impl Devices {
    /// Devices with no sound, no network, no workers and an empty [`MemoryStorage`].
    pub fn new(platform: impl Platform + 'static, gpu: impl Gpu + 'static) -> Self {
        Self {
            platform: Box::new(platform),
            gpu: Box::new(gpu),
            audio: None,
            storage: Arc::new(MemoryStorage::new()),
            network: None,
            workers: None,
        }
    }

    /// Replaces the platform.
    pub fn with_platform(self, platform: impl Platform + 'static) -> Self {
        Self { platform: Box::new(platform), ..self }
    }

    /// Replaces the GPU.
    pub fn with_gpu(self, gpu: impl Gpu + 'static) -> Self {
        Self { gpu: Box::new(gpu), ..self }
    }

    /// Adds or replaces sound.
    pub fn with_audio(self, audio: impl Audio + 'static) -> Self {
        Self { audio: Some(Box::new(audio)), ..self }
    }

    /// Replaces the storage.
    pub fn with_storage(self, storage: impl Storage + 'static) -> Self {
        Self { storage: Arc::new(storage), ..self }
    }

    /// Adds or replaces the network.
    pub fn with_network(self, network: impl Network + 'static) -> Self {
        Self { network: Some(Arc::new(network)), ..self }
    }

    /// Adds or replaces the workers.
    pub fn with_workers(self, workers: impl Workers + 'static) -> Self {
        Self { workers: Some(Arc::new(workers)), ..self }
    }
}

impl fmt::Debug for Devices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Devices")
            .field("size", &self.platform.size())
            .field("gpu", &self.gpu.capabilities())
            .field("audio", &self.audio.as_ref().map(|audio| audio.capabilities()))
            .finish_non_exhaustive()
    }
}

/// Makes a game, once its devices exist.
pub type Start = Box<dyn FnOnce(Devices) -> App>;

/// Runs one frame. It is dropped when the loop ends, while the devices still work.
pub type App = Box<dyn FnMut() -> Next>;

/// What a game wants after a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// Another frame.
    Frame {
        /// The earliest time for it, on the clock of [`Platform::now`]. Zero means at once.
        not_before: Duration,
    },
    /// The end of the loop.
    Quit,
}

/// The owner of a loop.
pub trait Backend {
    /// Opens the devices, calls `start` with them, and calls what it returns once a frame until that
    /// answers [`Next::Quit`].
    ///
    /// In a browser this returns at once, and the frames follow.
    fn run(self: Box<Self>, window: &WindowOptions, start: Start) -> Result<(), BackendError>;
}

/// Why a backend could not start. The caller can fall back to another.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BackendError {
    /// There is nowhere to open a window.
    #[error("no display: {0}; run on a desktop, or use a backend that needs no window")]
    NoDisplay(String),
    /// There is no graphics driver, or it is too old.
    #[error("no usable graphics driver: {0}; install one, or use a backend that does not draw")]
    NoGpu(String),
    /// There is no sound device, or it refused the format.
    #[error("no usable sound device: {0}; run without sound")]
    NoAudio(String),
    /// The backend was built without the Cargo feature that this names.
    #[error("this build lacks the `{0}` feature; turn it on in Cargo.toml")]
    MissingFeature(&'static str),
    /// The backend can start once in a process, and already has.
    #[error("{0} has already been started in this process; reuse it, or start another process")]
    AlreadyStarted(String),
    /// An option cannot be honoured.
    #[error("invalid option: {0}")]
    InvalidOption(String),
}

/// The message, since this is the form in which `main` and `unwrap` show an error.
impl fmt::Debug for BackendError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
