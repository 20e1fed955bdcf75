//! Installing assets.

use std::fmt;
use std::sync::Arc;

use warpweft_backend_api::{Devices, Storage};
use warpweft_ecs::SystemResult;
use warpweft_runtime::{Clock, FrameStarted, Jobs, Module, Services, Setup};

use crate::Assets;
use crate::sources::Sources;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Options {
    pub(crate) at_once: usize,
    pub(crate) linger: f32,
    max_bytes: u64,
    #[cfg(feature = "reload")]
    pub(crate) reload_interval: f32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            at_once: 6,
            linger: 1.0,
            max_bytes: crate::load::MOST_BYTES,
            #[cfg(feature = "reload")]
            reload_interval: 0.5,
        }
    }
}

/// Gives an engine its [`Assets`], and holds a scene back until what it asked for in its `load`
/// hook has loaded or failed. It adds nothing to the world.
///
/// Scenes share the service, so options that one sets last until another sets others.
#[derive(Clone, Default)]
pub struct AssetsModule {
    options: Options,
    storage: Option<Arc<dyn Storage>>,
    embedded: Vec<(&'static str, &'static [u8])>,
}

impl fmt::Debug for AssetsModule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AssetsModule").finish_non_exhaustive()
    }
}

impl AssetsModule {
    /// [Embeds](Assets::embed) a file, such as one from `include_bytes!`.
    #[must_use]
    pub fn with_embedded(mut self, path: &'static str, bytes: &'static [u8]) -> Self {
        self.embedded.push((path, bytes));
        self
    }

    /// Reads files from here, and not from the storage of the engine's devices.
    #[must_use]
    pub fn with_storage(self, storage: Arc<dyn Storage>) -> Self {
        Self { storage: Some(storage), ..self }
    }

    /// Sets how many files load at one time. The default is 6, and the least is 1.
    #[must_use]
    pub fn with_max_loads(mut self, count: usize) -> Self {
        self.options.at_once = count.max(1);
        self
    }

    /// Sets the most bytes that one asset may read from storage, in its own file and those that its
    /// loader reads. The default is 256 MiB.
    #[must_use]
    pub fn with_max_bytes(mut self, bytes: u64) -> Self {
        self.options.max_bytes = bytes;
        self
    }

    /// Sets the seconds for which an asset outlives its last handle, so that one scene can hand it
    /// to the next. The default is 1. With infinity nothing is freed.
    #[must_use]
    pub fn with_linger(mut self, seconds: f32) -> Self {
        self.options.linger = seconds.max(0.0);
        self
    }

    /// Sets the seconds between looks for changed files. The default is 0.5. With infinity there
    /// are none.
    #[cfg(feature = "reload")]
    #[must_use]
    pub fn with_reload_interval(mut self, seconds: f32) -> Self {
        self.options.reload_interval = seconds.max(0.0);
        self
    }
}

impl Module for AssetsModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        let services = setup.services();
        if !services.has::<Assets>() {
            let storage = services.get().ok().map(|devices: &Devices| devices.storage.clone());
            let jobs = services.get::<Jobs>()?.clone();
            services.insert(Assets::new(Sources::new(storage, jobs)));
            services.on(update);
        }

        let assets = services.get_mut::<Assets>()?;
        if self.options != Options::default() {
            assets.options = self.options;
        }
        assets.sources.max_bytes = assets.options.max_bytes;
        if let Some(storage) = &self.storage {
            assets.sources.storage = Some(storage.clone());
        }
        self.embedded.iter().for_each(|(path, bytes)| assets.embed(path, bytes));

        // The first question comes when the hook has ended. What the scene below asks for after
        // that could otherwise hold this one back for ever.
        let mut last = None;
        setup.wait_until(move |services| {
            services.get().map_or(true, |Assets { queue, .. }| {
                queue.has_passed(*last.get_or_insert(queue.latest()))
            })
        });
        Ok(())
    }
}

fn update(_: &FrameStarted, services: &mut Services) -> SystemResult {
    let seconds = services.get::<Clock>()?.real_delta();
    for failure in services.get_mut::<Assets>()?.update(seconds) {
        services.report("assets", failure);
    }
    Ok(())
}
