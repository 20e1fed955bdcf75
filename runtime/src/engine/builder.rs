use std::sync::Arc;

use warpweft_backend_api::{
    Audio, BackendError, Devices, DrawList, Network, SoundList, WindowOptions,
};
use warpweft_ecs::Threads;

use super::Engine;
use crate::module::AnyModule;
use crate::scene::Stack;
use crate::services::USUAL_EVENTS;
use crate::{Error, GameWorld, Jobs, Module, Scene, Scenes, Services, Settings, Window};

/// A game that has not started. See [`Engine::builder`].
#[must_use = "a game does nothing until it is started or run"]
pub struct EngineBuilder {
    window: WindowOptions,
    modules: Vec<AnyModule>,
    scenes: Vec<Box<dyn Scene>>,
    threads: Threads,
    jobs: Jobs,
    settings: Option<Settings>,
    audio: Option<Result<Box<dyn Audio>, BackendError>>,
    network: Option<Arc<dyn Network>>,
}

/// The service that stands in for a `SoundList` when the sound backend
/// [did not open](EngineBuilder::with_audio_or_silence). It holds the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NoAudio(pub BackendError);

/// The scene of a game that names none.
struct Main;

impl Scene for Main {
    fn name(&self) -> &'static str {
        "main"
    }
}

impl EngineBuilder {
    pub(super) fn new(id: &str) -> Self {
        Self {
            window: WindowOptions::default().with_id(id).with_title(id),
            modules: Vec::new(),
            scenes: Vec::new(),
            threads: Threads::default(),
            jobs: Jobs::default(),
            settings: None,
            audio: None,
            network: None,
        }
    }

    /// Adds a module to every scene. Modules are installed in the order in which they are added.
    pub fn with(mut self, module: impl Module) -> Self {
        self.modules.push(AnyModule::new(module));
        self
    }

    /// Pushes a scene at the start. A game that names none gets one, with its modules alone.
    pub fn with_scene(mut self, scene: impl Scene) -> Self {
        self.scenes.push(Box::new(scene));
        self
    }

    /// Changes the window's title, size, icon and so on.
    pub fn with_window(self, change: impl FnOnce(WindowOptions) -> WindowOptions) -> Self {
        Self { window: change(self.window), ..self }
    }

    /// How the game wants its window, for a host that opens one itself.
    pub fn window(&self) -> &WindowOptions {
        &self.window
    }

    /// Chooses the threads of every scene's systems.
    pub fn with_threads(self, threads: Threads) -> Self {
        Self { threads, ..self }
    }

    /// Chooses where jobs run.
    pub fn with_jobs(self, jobs: Jobs) -> Self {
        Self { jobs, ..self }
    }

    /// Starts with these settings, such as the player's saved ones, and not with the defaults and
    /// the platform's preferences.
    pub fn with_settings(self, settings: Settings) -> Self {
        Self { settings: Some(settings), ..self }
    }

    /// Plays sound through this, whichever backend draws.
    pub fn with_audio(self, audio: impl Audio + 'static) -> Self {
        self.with_audio_or_silence(Ok(audio))
    }

    /// The same, for a backend that may not have opened. The game then runs in silence, and the audio
    /// module gives the reason once.
    pub fn with_audio_or_silence(self, audio: Result<impl Audio + 'static, BackendError>) -> Self {
        Self { audio: Some(audio.map(|audio| Box::new(audio) as _)), ..self }
    }

    /// Reaches other machines through this, in place of any network that the backend has.
    pub fn with_network(self, network: impl Network + 'static) -> Self {
        Self { network: Some(Arc::new(network)), ..self }
    }

    /// Starts the game on some devices, for the caller to step with [`Engine::frame`]. Its scenes
    /// enter at once, unless they have something to wait for.
    ///
    /// # Errors
    /// [`Error::Scene`], if none of them can start. It is not also printed.
    pub fn start(self, devices: Devices) -> Result<Engine, Error> {
        let mut engine = self.assemble(devices);
        engine.stack.change(&mut engine.services)?;
        Ok(engine)
    }

    /// An engine whose first scenes have been asked for.
    pub(super) fn assemble(self, mut devices: Devices) -> Engine {
        let Self { modules, scenes: mut first, threads, jobs, settings, audio, network, .. } = self;
        let mut services = Services::new();
        let platform = &devices.platform;
        services.provide(|_| Window::default()).resize(platform.size(), platform.pixel_ratio());
        let reduced_motion = platform.prefers_reduced_motion().unwrap_or(false);
        services.insert(settings.unwrap_or(Settings { reduced_motion, ..Settings::default() }));
        services.insert(jobs);
        services.insert(GameWorld::default());
        services.insert(DrawList::new(devices.gpu.capabilities()));
        if let Some(audio) = audio {
            devices.audio = audio.map_err(|cause| services.insert(NoAudio(cause))).ok();
        }
        if let Some(audio) = &devices.audio {
            services.insert(SoundList::new(audio.capabilities()));
        }
        devices.network = network.or(devices.network);
        services.insert_pinned(devices);

        if first.is_empty() {
            first.push(Box::new(Main));
        }
        let scenes = services.provide(|_| Scenes::default());
        first.into_iter().for_each(|scene| scenes.push_boxed(scene));
        Engine {
            stack: Stack::new(modules, threads),
            services,
            events: Vec::with_capacity(USUAL_EVENTS),
        }
    }
}
