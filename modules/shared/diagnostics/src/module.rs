//! Watching an engine.

use std::time::Duration;

use warpweft_backend_api::{Devices, PlatformEvent};
use warpweft_ecs::SystemResult;
use warpweft_runtime::{Clock, Error, FrameStarted, Module, Scenes, Services, Setup, Window};

use crate::{BootStep, BootWatch, ContextState, FrameTimes, Recovery};

/// Gives an engine its [`Diagnostics`]. It adds nothing to the world.
///
/// Scenes share the service, so the module that is installed first gives the options.
#[derive(Clone, Debug, Default)]
pub struct DiagnosticsModule(Diagnostics);

/// The service that watches an engine. It goes by the platform's clock, or with no `Devices` by the
/// [`Clock`]'s real time.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Diagnostics {
    /// The time from each frame's start to the next. Frames that are frozen or not drawn are left out.
    pub frames: FrameTimes,
    /// Loading a scene is a step of it, and a game adds its own. One that stalls is reported as a
    /// failure. Its time stands still while nothing is drawn.
    pub boot: BootWatch,
    /// Nothing is drawn while it waits or has given up, which is reported as a failure.
    pub recovery: Recovery,
    /// When the last frame started, if it was drawn and not frozen.
    last_played: Option<Duration>,
    /// The scene whose loading is a step of `boot`.
    loading: Option<&'static str>,
    /// What the bus was last told.
    announced: ContextState,
}

impl DiagnosticsModule {
    /// Sets how frames are sampled.
    #[must_use]
    pub fn with_frames(self, frames: FrameTimes) -> Self {
        Self(Diagnostics { frames, ..self.0 })
    }

    /// Sets the boot watch.
    #[must_use]
    pub fn with_boot(self, boot: BootWatch) -> Self {
        Self(Diagnostics { boot, ..self.0 })
    }

    /// Sets how a lost context is recovered from.
    #[must_use]
    pub fn with_recovery(self, recovery: Recovery) -> Self {
        Self(Diagnostics { recovery, ..self.0 })
    }
}

impl Module for DiagnosticsModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.services().provide(|services| {
            services.on(watch);
            self.0.clone()
        });
        Ok(())
    }
}

fn watch(_: &FrameStarted, services: &mut Services) -> SystemResult {
    let now = match services.get::<Devices>() {
        Ok(devices) => devices.platform.now(),
        Err(_) => Duration::from_secs_f64(services.get::<Clock>()?.real_elapsed()),
    };
    recover(now, services)?;
    let time = sample(now, services)?;
    Ok(watch_boot(time, services)?)
}

fn recover(now: Duration, services: &mut Services) -> Result<(), Error> {
    let is_lost = services.get::<Window>()?.events().contains(&PlatformEvent::ContextLost);
    let Diagnostics { recovery, announced, .. } = services.get_mut()?;
    if is_lost {
        recovery.lose(now);
    }
    recovery.advance(now);
    let state = recovery.state();
    if std::mem::replace(announced, state) == state {
        return Ok(());
    }
    services.get_mut::<Window>()?.withhold_drawing(state != ContextState::Drawing);
    match state {
        ContextState::Drawing => {}
        ContextState::Waiting { delay } => {
            services.warn("gpu", format_args!("the context was lost; drawing again in {delay:?}"));
        }
        ContextState::GaveUp => {
            services.report("gpu", "the context keeps being lost, so nothing more is drawn");
        }
    }
    services.emit(&state);
    Ok(())
}

/// Returns how long the last frame took, or zero if the player did not play it all.
fn sample(now: Duration, services: &mut Services) -> Result<Duration, Error> {
    let window = services.get::<Window>()?;
    let is_played = window.is_visible() && !services.get::<Clock>()?.is_frozen();
    let was_away = window.events().iter().any(|it| matches!(it, PlatformEvent::Resumed { .. }));
    let Diagnostics { frames, last_played, .. } = services.get_mut()?;
    let last = std::mem::replace(last_played, is_played.then_some(now));
    let time = now.saturating_sub(last.filter(|_| is_played && !was_away).unwrap_or(now));
    frames.push(time);
    Ok(time)
}

fn watch_boot(time: Duration, services: &mut Services) -> Result<(), Error> {
    let (scene, awaited) =
        services.get().map_or((None, None), |scenes: &Scenes| (scenes.loading(), scenes.awaited()));
    let Diagnostics { boot, loading, .. } = services.get_mut()?;
    if *loading != scene {
        std::mem::replace(loading, scene).inspect(|loaded| _ = boot.finish(loaded));
        scene.inspect(|&scene| boot.begin(scene));
    }
    let mut stalls = Vec::new();
    boot.advance(time, |BootStep { name, .. }| {
        stalls.push(match (scene == Some(name), awaited) {
            (false, _) => format!("the step `{name}` has stalled"),
            (true, None) => format!("loading the scene `{name}` has stalled"),
            (true, Some(module)) => {
                format!("loading the scene `{name}` has stalled, waiting for `{module}`")
            }
        });
    });
    stalls.into_iter().for_each(|stall| services.report("boot", stall));
    Ok(())
}
