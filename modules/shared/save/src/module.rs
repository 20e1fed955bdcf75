//! Installing slots and their autosaver.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use warpweft_backend_api::{Devices, PlatformEvent, Storage};
use warpweft_ecs::SystemResult;
use warpweft_runtime::{Clock, FrameEnded, Jobs, Module, Name, Services, Setup, Window};

use crate::{Autosaver, SaveError, SaveFormat, Slots};

/// Gives an engine the [`Slots<S, D>`] of a format, and if asked an [`Autosaver<S, D>`]. It adds nothing
/// to the world. A game adds one for each pair of types that it saves. Scenes share the services, so
/// the module that is installed first gives the options.
pub struct SaveModule<S, D> {
    format: SaveFormat<S, D>,
    storage: Option<Arc<dyn Storage>>,
    autosave: Option<Name>,
    interval: f32,
}

impl<S, D> fmt::Debug for SaveModule<S, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SaveModule").finish_non_exhaustive()
    }
}

impl<S, D> SaveModule<S, D> {
    /// Slots in the storage of the engine's devices, with no autosaver.
    pub fn new(format: SaveFormat<S, D>) -> Self {
        Self { format, storage: None, autosave: None, interval: 30.0 }
    }

    /// Keeps the slots here instead.
    #[must_use]
    pub fn with_storage(self, storage: Arc<dyn Storage>) -> Self {
        Self { storage: Some(storage), ..self }
    }

    /// Adds an autosaver that writes to this slot.
    #[must_use]
    pub fn with_autosave(self, slot: impl Into<Name>) -> Self {
        Self { autosave: Some(slot.into()), ..self }
    }

    /// Sets the least real seconds between the autosaver's writes. The default is 30.
    #[must_use]
    pub fn with_autosave_interval(self, seconds: f32) -> Self {
        Self { interval: seconds.max(0.0), ..self }
    }
}

impl<S, D> Module for SaveModule<S, D>
where
    S: Serialize + DeserializeOwned + Send + 'static,
    D: Serialize + DeserializeOwned + Send + 'static,
{
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        let services = setup.services();
        if let Ok(slots) = services.get::<Slots<S, D>>() {
            return match slots.format.group == self.format.group {
                true => Ok(()),
                false => Err(SaveError::InvalidName("these types are another group's").into()),
            };
        }
        let storage = match &self.storage {
            Some(storage) => storage,
            None => &services.get::<Devices>()?.storage,
        };
        let slots = Slots::new(self.format.clone(), storage.clone())?;
        if let Some(slot) = self.autosave.clone() {
            slots.files_of(&slot)?;
            let (jobs, slots) = (services.get::<Jobs>()?.clone(), slots.clone());
            let write = move |summary: &S, data: &D| slots.save(&slot, summary, data);
            services.insert(Autosaver::new(jobs, self.interval, write));
            services.on(autosave::<S, D>);
        }
        services.insert(slots);
        Ok(())
    }
}

fn autosave<S: Send + 'static, D: Send + 'static>(
    _: &FrameEnded,
    services: &mut Services,
) -> SystemResult {
    let (seconds, window) = (services.get::<Clock>()?.real_delta(), services.get::<Window>()?);
    // A phone or a browser may end a hidden game without another word.
    let may_be_last = window.is_quitting()
        || window.is_close_requested()
        || window.events().contains(&PlatformEvent::Hidden);
    let autosaver = services.get_mut::<Autosaver<S, D>>()?;
    if let Err(error) = if may_be_last { autosaver.flush() } else { autosaver.update(seconds) } {
        services.report("autosave", error);
    }
    Ok(())
}
