//! Diagnostics through their public API, on the headless backend and its clock.

mod boot;
mod frames;
mod recovery;
mod report;
mod worlds;

use std::time::Duration;

use warpweft_diagnostics::{Diagnostics, DiagnosticsModule};
use warpweft_ecs::prelude::*;
use warpweft_headless::{Headless, Probe};
use warpweft_runtime::{Engine, EngineBuilder, Failures, Setup, When};

const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// An engine on a clock that moves only when a test says.
struct Game {
    engine: Engine,
    probe: Probe,
}

impl Game {
    fn new() -> Self {
        Self::with(|game| game)
    }

    fn with(more: impl FnOnce(EngineBuilder) -> EngineBuilder) -> Self {
        let headless = Headless::new().with_frame_time(Duration::ZERO);
        let game = Engine::builder("test").with_threads(Threads::single());
        let game = more(game.with(DiagnosticsModule::default()));
        let mut game =
            Self { probe: headless.probe(), engine: game.start(headless.devices()).unwrap() };
        game.frame(0);
        game
    }

    /// Runs a frame that starts so many milliseconds after the last.
    fn frame(&mut self, milliseconds: u64) {
        self.probe.advance(ms(milliseconds));
        self.engine.frame(ms(milliseconds).as_secs_f32());
    }

    fn service<T: 'static>(&mut self) -> &mut T {
        self.engine.services_mut().get_mut().unwrap()
    }

    fn diagnostics(&mut self) -> &mut Diagnostics {
        self.service()
    }

    fn failures(&mut self) -> Vec<(String, u64)> {
        self.service::<Failures>().iter().map(|it| (it.to_string(), it.count())).collect()
    }
}
