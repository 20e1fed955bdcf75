//! A client in an engine.

use std::fmt;
use std::marker::PhantomData;
use std::time::Duration;

use warpweft_backend_api::PlatformEvent;
use warpweft_ecs::SystemResult;
use warpweft_runtime::{Clock, FrameStarted, Module, Services, Setup, Window};

use crate::Rules;
use crate::client::Client;
use crate::movement::Movement;

/// Looks after a [`Client<R>`] that the game has put among the services, if there is one. It is
/// updated as each frame starts, whichever scene is on top, and probes when the app resumes. The game
/// gives it an input in each fixed step. Nothing is added to the world.
pub struct NetModule<R = Movement>(PhantomData<R>);

impl<R> fmt::Debug for NetModule<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NetModule").finish_non_exhaustive()
    }
}

impl<R> Default for NetModule<R> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<R: Rules> Module for NetModule<R> {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.services().provide(|services| {
            services.on(update::<R>);
            RealTime::<R>(Duration::ZERO, PhantomData)
        });
        Ok(())
    }
}

/// The engine's own clock leaves out stalls and time away, which a server does not.
struct RealTime<R>(Duration, PhantomData<R>);

fn update<R: Rules>(_: &FrameStarted, services: &mut Services) -> SystemResult {
    let away = services.get::<Window>()?.events().iter().find_map(|event| match event {
        PlatformEvent::Resumed { away } => Some(*away),
        _ => None,
    });
    let delta = Duration::try_from_secs_f32(services.get::<Clock>()?.uncapped_delta())?;
    let RealTime(time, _) = services.get_mut::<RealTime<R>>()?;
    *time += away.unwrap_or(delta);
    let now = *time;
    if let Ok(client) = services.get_mut::<Client<R>>() {
        if away.is_some() {
            client.probe();
        }
        client.update(now);
    }
    Ok(())
}
