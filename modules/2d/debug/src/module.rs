//! The overlay's options, and installing it.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use warpweft_backend_api::Key;
use warpweft_diagnostics::DiagnosticsModule;
use warpweft_ecs::{Codecs, Component, SystemResult};
use warpweft_runtime::math::Vec2;
use warpweft_runtime::{EventsArrived, Module, Services, Setup};
use warpweft_stage::StageModule;

use crate::gizmos::{self, Gizmo};
use crate::hands::Keys;
use crate::history::Limits;
use crate::inspector::Locator;
use crate::{Debugger, run_overlay};

/// Gives an engine its [`Debugger`], and shows the overlay over a scene while that is on top. It
/// brings in the stage and diagnostics, unless they were added before it.
///
/// Scenes share the service, so the module that is installed first gives the options.
#[derive(Clone)]
pub struct DebugModule {
    pub(crate) keys: Keys,
    pub(crate) has_corner: bool,
    pub(crate) budget: Duration,
    pub(crate) history: Limits,
    pub(crate) codecs: Codecs,
    pub(crate) locators: Vec<Locator>,
    pub(crate) gizmos: Vec<Gizmo>,
}

impl Default for DebugModule {
    fn default() -> Self {
        Self {
            keys: Keys { open: Key::F3, pause: Key::F6, back: Key::F7, step: Key::F8 },
            has_corner: false,
            budget: Duration::from_secs(1) / 60,
            history: Limits { checkpoints: 300, bytes: 256 << 20 },
            codecs: Codecs::new(),
            locators: Vec::new(),
            gizmos: gizmos::BUILT_IN.to_vec(),
        }
    }
}

impl DebugModule {
    /// Sets the key that opens and closes the overlay. The default is F3.
    #[must_use]
    pub fn with_key(mut self, key: Key) -> Self {
        self.keys.open = key;
        self
    }

    /// Sets the keys that pause, go back and step while it is open. The defaults are F6, F7 and F8.
    #[must_use]
    pub fn with_time_keys(mut self, pause: Key, back: Key, step: Key) -> Self {
        self.keys = Keys { pause, back, step, ..self.keys };
        self
    }

    /// Sets whether a few figures and the game's [lines](Debugger::set_line) stay in a corner while
    /// the overlay is closed.
    #[must_use]
    pub fn with_corner(self, has_corner: bool) -> Self {
        Self { has_corner, ..self }
    }

    /// Sets the time that a frame should be within, of at least a millisecond. The default is a
    /// sixtieth of a second.
    #[must_use]
    pub fn with_budget(self, budget: Duration) -> Self {
        Self { budget: budget.max(Duration::from_millis(1)), ..self }
    }

    /// Sets the most checkpoints to keep, and the most bytes of components in them. The defaults are
    /// 300 and 256 MiB. With room for none, a game can be paused and stepped, and not taken back.
    #[must_use]
    pub fn with_history(self, checkpoints: usize, bytes: usize) -> Self {
        Self { history: Limits { checkpoints, bytes }, ..self }
    }

    /// Lets the inspector show and edit the components that have these codecs. It has those of
    /// transforms, the stage, physics and navigation already.
    #[must_use]
    pub fn with_codecs(self, codecs: Codecs) -> Self {
        Self { codecs, ..self }
    }

    /// Says where in the world an entity with a `C` is, so that it can be picked with no transform.
    #[must_use]
    pub fn with_position<C: Component>(mut self, position: fn(&C) -> Vec2) -> Self {
        self.locators.push(Arc::new(move |world, entity| world.get(entity).ok().map(position)));
        self
    }

    /// Offers to show the paths of agents over the resource `G`, which is their `NavModule`'s.
    #[cfg(feature = "nav")]
    #[must_use]
    pub fn with_paths<G: warpweft_nav::NavGrid + warpweft_ecs::Resource>(mut self) -> Self {
        self.gizmos.push(Gizmo::new("Paths", gizmos::paths::<G>));
        self
    }
}

impl Module for DebugModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.require::<StageModule>()?.require::<DiagnosticsModule>()?;
        let services = setup.services();
        if !services.has::<Debugger>() {
            services.insert(Debugger::new(self.clone())?);
            services.on(|_: &EventsArrived, all: &mut Services| all.lend(Debugger::take_events)?);
        }
        setup.at_rest(run_overlay);
        Ok(())
    }
}

impl fmt::Debug for DebugModule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DebugModule").field("key", &self.keys.open).finish_non_exhaustive()
    }
}
