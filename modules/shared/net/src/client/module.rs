//! A client in an engine.

use std::marker::PhantomData;
use std::time::Duration;

use warpweft_backend_api::PlatformEvent;
use warpweft_ecs::SystemResult;
use warpweft_runtime::{Clock, FrameStarted, Module, Services, Setup, Window};

use crate::{Client, Movement, Rules};

/// Looks after a [`Client<R>`] that the game has put among the services, if there is one. It is
/// updated as each frame starts, whichever scene is on top, and probes when the app resumes. The game
/// gives it an input in each fixed step. Nothing is added to the world.
pub struct NetModule<R = Movement>(PhantomData<R>);

impl<R> Default for NetModule<R> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<R: Rules> Module for NetModule<R> {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.services().provide(|services| {
            services.on(update::<R>);
            Self::default()
        });
        Ok(())
    }
}

fn update<R: Rules>(_: &FrameStarted, services: &mut Services) -> SystemResult {
    let now = Duration::from_secs_f64(services.get::<Clock>()?.real_elapsed());
    let events = services.get::<Window>()?.events();
    let was_away = events.iter().any(|event| matches!(event, PlatformEvent::Resumed { .. }));
    if let Ok(client) = services.get_mut::<Client<R>>() {
        if was_away {
            client.probe();
        }
        client.update(now);
    }
    Ok(())
}
