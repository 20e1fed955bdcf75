//! A running game.

mod builder;
#[cfg(not(target_arch = "wasm32"))]
mod loading;
mod run;

use std::fmt;

use warpweft_backend_api::{Devices, DrawList, Pixels, PlatformEvent, Target};
use warpweft_ecs::World;

pub use builder::{EngineBuilder, NoAudio};

use crate::scene::Stack;
use crate::{Error, Services, Window, span};

/// A stack of scenes, the services that they share, and the devices that they play on.
///
/// Dropping it calls the `exit` of every scene that is left.
pub struct Engine {
    // Before the services, so that a world's handles go before what they refer to.
    stack: Stack,
    services: Services,
    /// Kept for its memory.
    events: Vec<PlatformEvent>,
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("is_running", &self.is_running()).finish_non_exhaustive()
    }
}

impl Engine {
    /// Starts to describe a game. `id` keeps its saves apart from other games', so it should never
    /// change. It is also the title, unless one is given.
    pub fn builder(id: &str) -> EngineBuilder {
        EngineBuilder::new(id)
    }

    /// Runs one frame, `seconds` after the last, for a host that owns the loop. Whatever fails in it
    /// is [reported](Services::report), and the rest goes on. Once the game has ended this does
    /// nothing.
    pub fn frame(&mut self, seconds: f32) {
        if let Err(error) = self.poll_and_play(seconds) {
            Stack::print(&error, &mut self.services);
        }
    }

    /// As [`frame`](Self::frame), on the caller's events. The platform is not asked for its own.
    pub fn frame_with(&mut self, seconds: f32, events: &[PlatformEvent]) {
        if let Err(error) = self.play(seconds, events) {
            Stack::print(&error, &mut self.services);
        }
    }

    fn poll_and_play(&mut self, seconds: f32) -> Result<(), Error> {
        if !self.is_running() {
            return Ok(());
        }
        let mut events = std::mem::take(&mut self.events);
        events.clear();
        self.services.attempt("platform", |services| {
            services.get_mut::<Devices>()?.platform.poll(&mut events);
            Ok(())
        });
        let outcome = self.play(seconds, &events);
        self.events = events;
        outcome
    }

    /// Fails if the game has ended because a scene could not start.
    fn play(&mut self, seconds: f32, events: &[PlatformEvent]) -> Result<(), Error> {
        let Self { stack, services, .. } = self;
        if stack.is_over(services) {
            return Ok(());
        }
        span!("frame");
        services.begin_frame(seconds, events);
        stack.run(services.get().is_ok_and(Window::is_visible), services);
        services.end_frame_after(|services| stack.rest(services));
        stack.change(services)
    }

    /// Whether the game goes on: it has a scene, and has neither quit nor been closed.
    pub fn is_running(&self) -> bool {
        !self.stack.is_over(&self.services)
    }

    /// The top scene's world. While the stack is empty, it is that of the scene that is loading.
    ///
    /// # Errors
    /// [`Error::NoScene`].
    pub fn world(&self) -> Result<&World, Error> {
        self.stack.world().ok_or(Error::NoScene)
    }

    /// The same, to change.
    ///
    /// # Errors
    /// [`Error::NoScene`].
    pub fn world_mut(&mut self) -> Result<&mut World, Error> {
        self.stack.world_mut().ok_or(Error::NoScene)
    }

    /// That scene's [overlay](crate::Setup::add_to_overlay), if it has one.
    pub fn overlay(&self) -> Option<&World> {
        self.stack.overlay()
    }

    /// Waits for the GPU, and fetches the picture of the last frame.
    ///
    /// # Errors
    /// [`Error::Gpu`] if the backend cannot read its screen.
    pub fn screenshot(&mut self) -> Result<Pixels, Error> {
        self.services.lend(|devices: &mut Devices, rest| {
            Ok(rest.get::<DrawList>()?.read_pixels(&mut *devices.gpu, Target::Screen)?)
        })?
    }

    /// What the scenes share.
    pub fn services(&self) -> &Services {
        &self.services
    }

    /// The same, to change.
    pub fn services_mut(&mut self) -> &mut Services {
        &mut self.services
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.stack.end(&mut self.services);
    }
}
