//! Playing a game's demo script, and measuring its frames.

use std::thread::sleep;
use std::time::Duration;

use warpweft::backend::{Devices, DrawList, PlatformEvent};
use warpweft::diagnostics::slowest_systems;
use warpweft::runtime::{Engine, Error, Failures, Jobs};

use crate::measure::{Costs, Sample, Stopwatch};
use crate::report::Report;
use crate::{CountingAllocator, FRAME_SECONDS, Flags, Game, IS_IN_BROWSER};

pub(crate) struct Player<G> {
    game: G,
    pub(crate) engine: Engine,
    allocator: &'static CountingAllocator,
    frames: usize,
    samples: Vec<Sample>,
    max_draws: usize,
    /// Kept for its memory.
    events: Vec<PlatformEvent>,
}

impl<G: Game> Player<G> {
    pub(crate) fn new(
        game: G,
        engine: Engine,
        flags: &Flags,
        allocator: &'static CountingAllocator,
    ) -> Self {
        let frames = flags.frames() as usize;
        let samples = Vec::with_capacity(frames);
        Self { game, engine, allocator, frames, samples, max_draws: 0, events: Vec::new() }
    }

    /// Plays the next frame, and returns whether there are more.
    pub(crate) fn play_frame(&mut self) -> Result<bool, Error> {
        let start = Stopwatch::start(&self.engine);
        let Self { game, engine, events, .. } = self;
        // With the same jobs done before each frame, and no input but the script's, a run repeats.
        engine.services().get::<Jobs>()?.wait();
        events.clear();
        engine.services_mut().get_mut::<Devices>()?.platform.poll(events);
        events.retain(|event| {
            use PlatformEvent::{CloseRequested, ContextLost, Resized};
            matches!(event, Resized { .. } | CloseRequested | ContextLost)
        });
        game.script(self.samples.len() as u32, engine, events);

        self.samples.push(Sample::of(self.allocator, engine, |engine| {
            engine.frame_with(FRAME_SECONDS, events)
        }));
        self.max_draws = self.max_draws.max(engine.services().get::<DrawList>()?.stats().draws);
        // A browser paces its frames by itself.
        if game.needs_real_time() && !IS_IN_BROWSER {
            sleep(Duration::from_secs_f32(FRAME_SECONDS).saturating_sub(start.elapsed()));
        }
        Ok(engine.is_running() && self.samples.len() < self.frames)
    }

    pub(crate) fn report(&self, seed: u64, backend: &str) -> Result<Report, Error> {
        let world = self.engine.world()?;
        let slowest = slowest_systems::<3>(world).into_iter().flatten();
        Ok(Report {
            name: G::NAME,
            frames: self.samples.len(),
            seed,
            entities: world.len(),
            checksum: format!("{:016x}", self.game.checksum(&self.engine)?),
            errors: self.engine.services().get::<Failures>()?.total(),
            threads: world.threads().count(),
            backend: backend.into(),
            draw_calls: self.max_draws,
            slowest: slowest.map(|(name, time)| (name.into(), time)).collect(),
            counts: self.game.counts(&self.engine)?,
            costs: Costs::of(&self.samples),
        })
    }
}
